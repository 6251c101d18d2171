import type { Verifier } from "../core/config/verifiers.ts";
import { narrowCommand, type Selection } from "./narrowing/narrow.ts";
import { REPORTER_FAULT, reporterEnvironment, runningEveryTest } from "./reporters.ts";
import { scriptOf } from "./script.ts";

export interface PlanRequest {
  readonly verifier: Verifier;
  readonly root: string;
  readonly selection?: Selection;
  /** An empty folder for the reports. */
  readonly folder: string;
  /** The whole environment that the command would get otherwise. */
  readonly env: NodeJS.ProcessEnv;
}

/** How to run a verifier so that it reports each test. */
export interface RunPlan extends PlanRequest {
  readonly command: string;
  readonly isNarrowed: boolean;
  readonly addedEnv: Record<string, string>;
  /** Whether a failing run could not use `addedEnv`, in a container say, and has to run again without it. */
  rejectsAddedEnv(output: string): boolean;
}

export async function planRun(request: PlanRequest): Promise<RunPlan> {
  const { verifier, root, selection, folder, env } = request;
  const narrowed = selection && (await narrowCommand(verifier, root, selection));
  return {
    ...request,
    command: runningEveryTest(narrowed ?? verifier.run),
    isNarrowed: narrowed !== undefined,
    addedEnv: reporterEnvironment(folder, env, scriptOf(verifier, root)),
    rejectsAddedEnv: (output): boolean => REPORTER_FAULT.test(output.slice(-20_000)),
  };
}
