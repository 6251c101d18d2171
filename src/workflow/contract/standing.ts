import { isAbsolute } from "node:path";
import { UserError } from "../../core/errors.ts";
import type { Tree } from "../../core/tree.ts";
import type { HeldContract } from "../../state/declared-run.ts";
import { breachesOf, criteriaChanges } from "./attestation.ts";
import { parseContract } from "./parse.ts";
import { readPins } from "./pins.ts";
import type { Attestation, Contract } from "./schema.ts";
import { textIn, type Workspace } from "./workspace.ts";

/** A version of a contract that carries an attestation. */
export interface Attested {
  readonly text: string;
  readonly contract: Contract;
  readonly attestation: Attestation;
  readonly isByPerson?: boolean;
}

/** Where earlier versions of a contract can be found. */
export interface History {
  /** The baseline, or the revision that a gate starts from. */
  readonly before?: Tree;
  readonly held?: HeldContract;
}

/**
 * The attested version that the file at `path` has to match: a person's latest, else the declared run's, else the
 * baseline's, else the agent's first. The file's own attestation comes last, because the agent can rewrite it.
 */
export function standingVersion(workspace: Workspace, path: string, { before, held }: History): Attested | undefined {
  const pin = workspace.repo && readPins(workspace.repo).find((candidate) => candidate.path === path);
  const [own, kept] = [attestedVersion(textIn(workspace, path)), attestedVersion(pin?.text)];
  const pinned = kept && { ...kept, isByPerson: pin?.isByPerson };
  if (held) {
    const isPersonsLatest = pin?.isByPerson && (pin.time >= held.since || pin.text === held.text);
    return isPersonsLatest ? pinned : attestedVersion(held.text);
  }
  const inBaseline = isAbsolute(path) ? undefined : attestedVersion(before?.read(path));
  // After a pull or a branch switch the baseline holds a contract that this worktree's pin knows nothing of.
  const isUnmoved = own?.attestation.hash === inBaseline?.attestation.hash;
  return (pin?.isByPerson && !isUnmoved ? undefined : inBaseline) ?? pinned ?? own;
}

/** How the contract on disk and the files that it seals depart from the standing version, each as a clause. */
export function departuresFrom(standing: Attested, workspace: Workspace, current: Contract | undefined): string[] {
  if (!current) return ["the file is gone, or is no longer a valid contract"];
  const breaches = breachesOf(workspace, current, standing.attestation);
  const changes = criteriaChanges(standing.contract, current);
  const [was, now] = [standing.attestation.hash, current.attestation?.hash];
  // Where the attested text is at hand, it tells more than the digests, and covers what red-green-mode's hash leaves out.
  const told =
    changes.length > 0 ? [...changes, ...breaches.filter((breach) => !/^(?:a )?criterion/.test(breach))] : breaches;
  if (was === now) return told;
  return [...told, now ? "it was attested again, and not by a person" : "its attestation was removed"];
}

export function attestedVersion(text: string | undefined): Attested | undefined {
  const contract = text === undefined ? undefined : validContract(text);
  return text && contract?.attestation?.hash ? { text, contract, attestation: contract.attestation } : undefined;
}

function validContract(text: string): Contract | undefined {
  try {
    return parseContract("contract", text);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
