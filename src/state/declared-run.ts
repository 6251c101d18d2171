import type { Repo } from "../repo/locate.ts";
import { openStore, type Store, statePath, WORK_FOLDER } from "../repo/state.ts";
import { workingTree } from "../repo/trees.ts";

const COMPLETION_STATES = [
  "FULL_GREEN",
  "TASK_GREEN_WITH_BASELINE_RED",
  "BLOCKED_BY_INFRA",
  "STOPPED_NO_PROGRESS",
] as const;
export type Ending = (typeof COMPLETION_STATES)[number] | "ENDED_BY_PERSON";

/** The attested text that a declared run is held to, and when the hooks took it. */
export interface HeldContract {
  readonly text: string;
  readonly since: string;
}

/** What a declared run adds: its contract, and the PRD as it stood at the start. */
export interface RunTerms {
  readonly contract?: { readonly path: string; readonly held?: HeldContract };
  readonly prd?: { readonly path: string; readonly text: string };
}

/** A task that Stop holds the agent to, turn after turn. */
export interface DeclaredRun extends RunTerms {
  readonly id: string;
  readonly task: string;
  readonly startedAt: string;
  /** Its verifiers. They run beside the config's, never in their place. */
  readonly commands: readonly string[];
  /** The digests of the scripts that those run, by path. */
  readonly scripts: Readonly<Record<string, string>>;
  /** The tests that must be seen to pass. With none, every red is the task's. */
  readonly targets: readonly string[];
  /** As the agent's own command measured it: good for a report, and no excuse for a red. */
  readonly baseline: { readonly redCount: number; readonly reds: readonly string[] };
  readonly end?: { readonly state: Ending; readonly time: string };
}

/** Where `ledger init` leaves a run for the hooks to adopt. */
export const PENDING_RUN = `${WORK_FOLDER}/run.json`;

/** The run that is under way. One that the hooks have not adopted yet counts too, as it can only ask for more. */
export function declaredRun(repo: Repo): DeclaredRun | undefined {
  const run = latestRun(repo);
  return run?.end ? undefined : run;
}

/** The run that is under way, or else the last one that ended. */
export function latestRun(repo: Repo): DeclaredRun | undefined {
  const adopted = runStore(repo).read();
  return adopted && !adopted.end ? adopted : (pendingRun(repo) ?? adopted);
}

export function runStore(repo: Repo): Store<DeclaredRun> {
  return openStore(statePath(repo, "run.json"), 1, isRun);
}

/** The agent can write this file, so only what adds to its duties is taken from it, and nothing may crash a hook. */
export function pendingRun(repo: Repo): DeclaredRun | undefined {
  try {
    const run = JSON.parse(workingTree(repo).read(PENDING_RUN) ?? "null") as DeclaredRun | null;
    if (!run || !isRun(run)) return undefined;
    const { id, task, startedAt, commands, scripts, targets, baseline, prd } = run;
    const contract = run.contract ? { path: run.contract.path } : undefined;
    return { id, task, startedAt, commands, scripts, targets, baseline, prd: prd || undefined, contract };
  } catch {
    return undefined;
  }
}

function isRun({ id, task, startedAt, commands, scripts, targets, baseline, contract, prd }: DeclaredRun): boolean {
  const areTexts = (values: unknown): boolean =>
    Array.isArray(values) && values.every((one) => typeof one === "string");
  const files = [...(contract ? [contract.path] : []), ...(prd ? [prd.path, prd.text] : [])];
  return (
    [[id, task, startedAt], commands, targets, baseline?.reds, files].every(areTexts) &&
    scripts instanceof Object &&
    !Number.isNaN(Date.parse(startedAt)) &&
    commands.every((command) => /\S/.test(command) && !command.includes("\0")) &&
    Number.isInteger(baseline.redCount)
  );
}
