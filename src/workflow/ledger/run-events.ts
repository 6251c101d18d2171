// What the hooks and commands tell a declared run. Without a run, none of the ledger's code is loaded.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "../../repo/locate.ts";
import { WORK_FOLDER } from "../../repo/state.ts";
import { declaredRun, type Ending } from "../../state/declared-run.ts";
import type { Round } from "./ledger.ts";

/** What else the agent's commands leave for the hooks, run or no run. */
const OTHER_PENDING = ["attestations.json", "checkpoints"];

/** For the hooks: takes over what the agent's commands left, and checkpoints. Gives a line for the agent, if any. */
export async function syncDeclaredRun(repo: Repo): Promise<string | undefined> {
  const isPending = OTHER_PENDING.some((name) => existsSync(join(repo.root, WORK_FOLDER, name)));
  if (!isPending && !declaredRun(repo)) return undefined;
  return (await import("./declared-run-sync.ts")).adoptWork(repo);
}

/** Adds a measured round to the ledger. Only Stop's is written under the git directory. */
export async function recordRound(repo: Repo, round: Omit<Round, "kind" | "id" | "time">): Promise<void> {
  const run = declaredRun(repo);
  if (run) await (await import("./declared-run-sync.ts")).noteRound(repo, run, round);
}

/** Only for the Stop hook, with a state that it measured itself, and for a person. */
export async function endDeclaredRun(repo: Repo, state: Ending): Promise<void> {
  if (declaredRun(repo)) await (await import("./declared-run-sync.ts")).closeRun(repo, state);
}
