import type { Finding } from "../core/finding.ts";
import { once } from "../core/lazy.ts";
import { mustFix, type Red, type VerifyContext } from "./assessment.ts";
import { type BaselineResult, baselineOf } from "./baseline-run.ts";
import type { Measurement } from "./measure.ts";
import { missingTests } from "./missing-tests.ts";
import { assignOwners } from "./ownership.ts";
import type { Selection } from "./reruns.ts";
import { isNewTest } from "./task-scope.ts";

/** What one verifier's result means for the task. */
export interface Triage {
  readonly reds: readonly Red[];
  readonly redsBefore?: number;
  /** For tests that ran at the baseline and no longer do, before policy. */
  readonly findings: readonly Finding[];
  /** Why the verifier left part of its work undone, through no fault of the change. */
  readonly obstacle?: string;
}

/** Compares a verifier's result with the baseline's. With `countsOldReds`, the baseline is run whole. */
export async function triage(
  context: VerifyContext,
  measurement: Measurement,
  countsOldReds: boolean,
): Promise<Triage> {
  const { run, verifier, failures } = measurement;
  if (run.fault === "deadline")
    return { reds: [], findings: [], obstacle: `${verifier.name} did not end before the deadline` };
  const whole = once(() => baselineOf(context, measurement));
  const runBaseline = (selection?: Selection): Promise<BaselineResult> =>
    selection && !countsOldReds ? baselineOf(context, measurement, selection) : whole();

  // Where every red is the task's, the baseline can only tell whether the environment is at fault.
  const inQuestion = failures.filter(
    (failure) => (!context.scope.all || failure.environment) && (countsOldReds || !isNewTest(failure, context.change)),
  );
  const testFiles = measurement.failingWith?.filter(context.change.before.has);
  const tests = failures.filter((failure) => !isNewTest(failure, context.change));
  const selection = testFiles ? { testFiles } : tests.every(({ source }) => source === "test") ? { tests } : undefined;
  const baseline: BaselineResult =
    inQuestion.length > 0 ? await runBaseline(selection) : { doubt: "the baseline was not run" };
  const reds = assignOwners(context, measurement, baseline);
  const redsBefore = baseline.run && !baseline.isPartial ? baseline.failures.length : undefined;
  if (reds.some(mustFix)) return { reds, redsBefore, findings: [] };
  const isPartial = run.isCutShort && failures.length > 0 && !reds.some(({ source }) => source === "run");
  const obstacle = isPartial ? `${verifier.name} stopped at an old failure, so later tests did not run` : undefined;
  return { reds, redsBefore, obstacle, findings: await missingTests(context, measurement, runBaseline) };
}
