import type { Verifier } from "../core/config/verifiers.ts";
import { lastCommandOf } from "../shell/last-command.ts";
import { type Invocation, invocationsOf } from "./invocations.ts";
import { runnersOf } from "./match.ts";
import { narrowCommand, type Selection } from "./narrowing/narrow.ts";
import { type AddedEnvironment, reportingEnvironment, settingsText } from "./reports/environment.ts";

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
export interface RunPlan extends PlanRequest, AddedEnvironment {
  readonly command: string;
  readonly isNarrowed: boolean;
  /** The programs that `command` starts. */
  readonly invocations: readonly Invocation[];
  /** Their commands and configs, as one text. */
  readonly settings: string;
}

export async function planRun(request: PlanRequest): Promise<RunPlan> {
  const { verifier, root, selection, folder, env } = request;
  const narrowed = selection && (await narrowCommand(verifier, root, selection));
  const command = goingOnAfterFailure(narrowed ?? verifier.run);
  // A narrowed command may hold a script's text in place of its name.
  const invocations = invocationsOf(
    { ...verifier, run: narrowed && verifier.runFiles ? command : goingOnAfterFailure(verifier.run) },
    root,
  );
  const settings = settingsText(invocations, root);
  const added = await reportingEnvironment(folder, env, settings);
  return { ...request, ...added, command, isNarrowed: narrowed !== undefined, invocations, settings };
}

/** A runner that stops at the first failure would let an old red hide a new one. The exit code stays the same. */
function goingOnAfterFailure(line: string): string {
  const last = lastCommandOf(line);
  const stopping = last && runnersOf(last.command).find((match) => match.runner.stopsAtFirstFailure?.test(match.line));
  if (!last || !stopping?.runner.keepGoingFlag) return line;
  const count = stopping.args.length;
  return [last.without(count), stopping.runner.keepGoingFlag, ...last.typedWords(count)].join(" ");
}
