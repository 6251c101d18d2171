import type { TestResult } from "../../runners/results.ts";
import type { RunOptions, VerifierRun } from "../run/types.ts";

import { essenceOf, steadyText } from "../triage/error-text.ts";

/** Runs the verifier in question, with some options changed. */
export type Runner = (changed: Partial<RunOptions>) => Promise<VerifierRun>;

interface Reruns {
  readonly run: Runner;
  /** The variables that switch the probes on. */
  readonly env: Readonly<Record<string, string>>;
  readonly previous: VerifierRun | undefined;
}

/** The result that a measured run would have had without its probes. Only a new red costs another run. */
export async function settleRed(measured: VerifierRun, { run, env, previous }: Reruns): Promise<VerifierRun> {
  if (measured.fault === "deadline" || measured.isGreen || (previous && failsAsBefore(measured, previous)))
    return measured;
  const rerun = (tests: readonly TestResult[] | undefined, probes?: Reruns["env"]): Promise<VerifierRun> =>
    run({ tests: measured.hasUnnamedFailure ? undefined : tests, logFile: undefined, ...(probes && { env: probes }) });

  const alone = await rerun(failedIn(measured));
  // Alone, a test that another one pollutes would pass.
  const plain = !repeats(measured, alone) && alone.isNarrowed && !measured.isNarrowed ? await rerun(undefined) : alone;
  if (plain.fault === "deadline") return measured;
  const confirmed = { ...measured, tests: withMessagesOf(plain, measured.tests), plainRerun: plain };
  if (repeats(measured, plain)) return confirmed;

  // What passes with the probes the second time is flaky, and a run without them would have shown that too.
  const healed = failedIn(measured).filter(({ id }) => !failedIn(plain).some((test) => test.id === id));
  const again = measured.timedOut ? measured : await rerun(healed, env);
  const failsAgain =
    healed.length > 0 ? failedIn(again).some(({ id }) => healed.some((test) => test.id === id)) : false;
  return failsAgain || again.hasUnnamedFailure ? { ...plain, logFile: measured.logFile } : confirmed;
}

/** Whether `other` has every failure of `run`. */
function repeats(run: VerifierRun, other: VerifierRun): boolean {
  const failed = new Set(failedIn(other).map(({ id }) => id));
  return (
    run.fault === other.fault &&
    (!run.hasUnnamedFailure || other.hasUnnamedFailure) &&
    run.diagnostics.length <= other.diagnostics.length &&
    failedIn(run).every(({ id }) => failed.has(id))
  );
}

/** A test that was fixed since may now fail because of the probes, so the errors have to be the same too. */
function failsAsBefore(run: VerifierRun, previous: VerifierRun): boolean {
  const errorsOf = (one: VerifierRun): string[] => [
    ...failedIn(one).map(({ id, message = "" }) => id + steadyText(essenceOf(message).join("\n"))),
    ...(one.hasUnnamedFailure ? [steadyText(essenceOf(one.output, true).join("\n"))] : []),
  ];
  const known = new Set(errorsOf(previous));
  return repeats(run, previous) && errorsOf(run).every((error) => known.has(error));
}

function failedIn({ tests }: VerifierRun): TestResult[] {
  return tests.filter(({ status }) => status === "failed");
}

/** Probes shift the columns in a stack. */
function withMessagesOf(plain: VerifierRun, tests: readonly TestResult[]): TestResult[] {
  const failed = new Map(failedIn(plain).map((test) => [test.id, test]));
  return tests.map((test) => (test.status === "failed" && failed.get(test.id)) || test);
}
