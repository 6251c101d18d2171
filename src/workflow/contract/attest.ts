import type { RunTerms } from "../../state/declared-run.ts";
import { createAttestation } from "./attestation.ts";
import { editContract } from "./edit.ts";
import { savePin } from "./pins.ts";
import type { Attestation, Contract } from "./schema.ts";
import { departuresFrom, type History, standingVersion } from "./standing.ts";
import { prdGaps } from "./warnings.ts";
import type { Workspace } from "./workspace.ts";

export type Attesting =
  | {
      readonly outcome: "attested" | "unchanged";
      readonly attestation: Attestation;
      readonly changes: readonly string[];
    }
  | { readonly outcome: "refused"; readonly reason: string; readonly changes: readonly string[] };

/** Attests a contract in its own file, and pins that version. Only a person can replace an attestation. */
export function attestContract(
  { workspace, path, history, run }: { workspace: Workspace; path: string; history: History; run?: RunTerms },
  contract: Contract,
  isByPerson: boolean,
): Attesting {
  const standing = standingVersion(workspace, path, history);
  const changes = standing ? departuresFrom(standing, workspace, contract) : [];
  if (standing && !isByPerson) {
    if (changes.length === 0) return { outcome: "unchanged", attestation: standing.attestation, changes };
    const reason =
      "It was attested before, and attesting again needs a person. Undo the change, or tell the user why it is " +
      "right and ask them to run this in their own terminal. A new task gets a new contract file.";
    return { outcome: "refused", reason, changes };
  }
  if (contract.items.length === 0) return { outcome: "refused", reason: "It has no criterion.", changes: [] };
  // Afterwards only a person could close the gap.
  const gaps = isByPerson ? [] : prdGaps(workspace, { ...contract, prd: run?.prd?.path ?? contract.prd });
  if (gaps.length > 0) return { outcome: "refused", reason: "It does not cover its PRD yet.", changes: gaps };

  const attestation = createAttestation(workspace, contract);
  const text = editContract(workspace, path, [[["attestation"], attestation]]);
  if (workspace.repo) savePin(workspace.repo, { path, text, time: new Date().toISOString(), isByPerson });
  return { outcome: "attested", attestation, changes };
}
