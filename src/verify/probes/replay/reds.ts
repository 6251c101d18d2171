import { type Finding, isBlocking } from "../../../core/finding.ts";
import type { Failure } from "../../triage/failures.ts";
import type { CopyRunner } from "../copy-runner.ts";
import type { ChangeReading } from "../reading.ts";
import type { ProbeRequest } from "../request.ts";
import { hasPassed, isResultOf, liesIn, outcomeOf, type RunResults, refOf, type TestRef } from "../results.ts";
import type { ReplayPlan } from "./plan.ts";

/** An old test that does not pass on the new source. */
export interface OldRed {
  readonly test: TestRef;
  readonly failure: Failure;
  /** Its file did not load, so it did not run. */
  readonly isBroken: boolean;
  /** The deferred findings that took something from it. */
  readonly findings: readonly Finding[];
  /** The changed test-side files that it may use. */
  readonly edited: readonly string[];
}

/** One verifier's replay. */
export interface Replay {
  readonly request: ProbeRequest;
  readonly reading: ChangeReading;
  readonly plan: ReplayPlan;
  readonly runner: CopyRunner;
  /** The verifier's results in the real tree. */
  readonly current: RunResults;
}

/** The old tests that fail on the new source, and that nobody has been asked about. */
export async function redsOf(replay: Replay, replayed: RunResults): Promise<{ reds: OldRed[]; retried: RunResults[] }> {
  const { request, reading, plan, runner, current } = replay;
  const redOf = (test: TestRef, failure: Failure, isBroken: boolean): OldRed => {
    const findings = request.deferred.filter((finding) => isAbout(replay, finding, test));
    return { test, failure, isBroken, findings, edited: plan.editedFor(test) };
  };
  const isSettled = ({ test, findings }: OldRed): boolean =>
    findings.length === 0 &&
    request.findings.some(
      (one) => (one.waiver || isBlocking(one)) && one.test !== undefined && isAbout(replay, one, test),
    );
  const failing = (results: RunResults): OldRed[] =>
    [...results.failures]
      .filter(([id]) => !current.failures.has(id))
      .map(([id, failure]) => redOf(results.tests.get(id) as TestRef, failure, failure.isWholeFile === true));
  const reds = failing(replayed).filter(
    (red) => !isSettled(red) && (red.findings.length > 0 || isReplaced(replay, red.test)),
  );

  const unloaded = [...new Set(reading.oldForms.values())].flatMap((form) => {
    const { status, failure } = outcomeOf(replayed, refOf(form));
    // A file that does not load in its new form either is as red as it was, so the edit hides nothing.
    const isHidden = status === "broken" && outcomeOf(current, refOf(form)).status !== "broken";
    return isHidden && plan.edited.includes(form.path) ? [{ form, red: redOf(refOf(form), failure, true) }] : [];
  });
  const bystanders = unloaded.filter(({ form }) => !reading.goneOf(form)).map(({ red }) => red);
  if (bystanders.length === 0 || reading.restoring().size === 0)
    return { reds: [...reds, ...unloaded.map(({ red }) => red)], retried: [] };

  const edits = new Map([...reading.restoring(), ...plan.oldTests]);
  const tests = plan.select(bystanders.map(({ test }) => test));
  const retry = await runner.run({ step: "the old tests, with what was deleted put back", edits, tests });
  const stillRed = unloaded.flatMap(({ red }): OldRed[] => {
    const { status, failure } = bystanders.includes(red) ? outcomeOf(retry, red.test) : { status: "broken", ...red };
    return failure ? [{ ...red, failure, isBroken: status === "broken" }] : [];
  });
  return { reds: [...reds, ...stillRed], retried: [retry] };
}

/** Whether a finding is about a test: its own, or one that uses the helper, snapshot or config that it names. */
function isAbout({ reading, plan, current }: Replay, finding: Finding, test: TestRef): boolean {
  if (current.run.runners.length === 0) return plan.edited.includes(finding.path);
  const form = reading.oldForms.get(finding.id);
  if (form) return isResultOf(test, refOf(form));
  const { path, testFiles, test: title, suites = [] } = finding;
  if (title !== undefined && isResultOf(test, { file: testFiles?.[0] ?? path, title, suites })) return true;
  if (finding.waiver || (finding.loss === undefined && title !== undefined)) return false;
  // A config hides a test by leaving it out.
  if (finding.loss === "selection") return !hasPassed(current, test);
  const isUser =
    testFiles?.length && test.file
      ? testFiles.some((file) => file === test.file || liesIn({ ...test, file }, test))
      : true;
  return isUser && plan.editedFor(test).includes(path);
}

/** Whether the real run covered what stands in an old test's place, and was green there. */
function isReplaced({ request, current }: Replay, test: TestRef): boolean {
  const { status } = outcomeOf(current, test);
  if (status !== "absent") return status === "passed" || status === "skipped";
  if (test.isWholeFile && test.file && !request.change.after.has(test.file)) return false;
  const { isCutShort, isNarrowed } = current.run;
  return !isCutShort && (!isNarrowed || [...current.tests.values()].some(({ file }) => file === test.file));
}
