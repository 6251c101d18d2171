import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "../../repo/files.ts";
import type { Repo } from "../../repo/locate.ts";
import { openStore, type Store, statePath, WORK_FOLDER, workPath } from "../../repo/state.ts";
import { workingTree } from "../../repo/trees.ts";

/** A contract's text as it was attested. It is kept apart from the contract, which the agent can rewrite. */
export interface Pin {
  readonly path: string;
  readonly text: string;
  readonly time: string;
  readonly isByPerson: boolean;
}

const FILE = "attestations.json";
const PENDING_PINS = `${WORK_FOLDER}/${FILE}`;

/** Every pin, oldest first. One that the hooks hold hides one that the agent's command left for them. */
export function readPins(repo: Repo): Pin[] {
  return withFirstOnly(trustedStore(repo).read()?.pins ?? [], pendingPins(repo));
}

/** A person's attestation replaces the pin. An agent's waits in the work folder until a hook adopts it. */
export function savePin(repo: Repo, pin: Pin): void {
  const replacing = (pins: readonly Pin[]): Pin[] => [...pins.filter(({ path }) => path !== pin.path), pin];
  if (pin.isByPerson) trustedStore(repo).update((stored) => ({ pins: replacing(stored?.pins ?? []) }));
  else writeAtomic(workPath(repo, FILE), JSON.stringify({ version: 1, pins: replacing(pendingPins(repo)) }));
}

/** For the hooks: keeps the agent's first attestation of each contract, and no later one. */
export function adoptPendingPins(repo: Repo): void {
  const pending = pendingPins(repo);
  if (pending.length === 0) return;
  trustedStore(repo).update((stored) => ({ pins: withFirstOnly(stored?.pins ?? [], pending) }));
  rmSync(join(repo.root, PENDING_PINS), { force: true });
}

function withFirstOnly(held: readonly Pin[], offered: readonly Pin[]): Pin[] {
  return [...held, ...offered.filter(({ path }) => !held.some((pin) => pin.path === path))];
}

function trustedStore(repo: Repo): Store<{ pins: readonly Pin[] }> {
  return openStore(statePath(repo, FILE), 1, ({ pins }) => Array.isArray(pins));
}

/** The agent can write this file, so nothing in it may crash a hook or speak for a person. */
function pendingPins(repo: Repo): Pin[] {
  try {
    const { pins } = JSON.parse(workingTree(repo).read(PENDING_PINS) ?? "") as { pins: Pin[] };
    return pins
      .filter(({ path, text, time }) => [path, text, time].every((value) => typeof value === "string"))
      .map(({ path, text, time }) => ({ path, text, time, isByPerson: false }));
  } catch {
    return [];
  }
}
