import { existsSync, rmSync } from "node:fs";
import type { Repo } from "../repo/locate.ts";
import { openStore, statePath } from "../repo/state.ts";

const FILE = "paused.json";

/** While paused, Stop runs no verifier. The edit gates stay on. */
export function setPaused(repo: Repo, paused: boolean): void {
  if (paused) openStore(statePath(repo, FILE), 1).write({ since: new Date().toISOString() });
  else rmSync(statePath(repo, FILE), { force: true });
}

export function isPaused(repo: Repo): boolean {
  return existsSync(statePath(repo, FILE));
}
