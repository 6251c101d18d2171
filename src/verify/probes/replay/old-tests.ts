import { type Finding, isBlocking } from "../../../core/finding.ts";
import { once } from "../../../core/lazy.ts";
import type { Edits } from "../../../core/tree.ts";
import type { ChangedTest, TestSummary } from "../../../gates/anticheat/tests/fates.ts";
import { testsIn } from "../../../languages/test-file.ts";
import type { Failure } from "../../triage/failures.ts";
import { type CopyRun, type CopyRunner, filesOf, NO_EDITS } from "../copy-runner.ts";
import type { ProbeRequest } from "../request.ts";
import {
  hasPassed,
  isAsGoodAs,
  isResultOf,
  liesIn,
  outcomeOf,
  type RunResults,
  refOf,
  type TestRef,
} from "../results.ts";
import type { Uses } from "./gone.ts";
import type { InterfaceReader } from "./interface.ts";
import type { Judgement } from "./outcomes.ts";
import type { ReplayPlan } from "./plan.ts";

/** What replay knows of the change before it runs anything. */
export interface ChangeReading {
  /** The baseline's test behind each deferred finding that has one, by the finding's id. */
  readonly oldForms: ReadonlyMap<string, TestSummary>;
  readonly changedTests: readonly ChangedTest[];
  readonly interface: InterfaceReader;
  readonly baseline: Edits;
  readonly oldSource: Edits;
  readonly restoring: () => Edits;
  goneOf(uses: Uses, failure?: Failure): string | undefined;
}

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

export interface Replayed {
  /** By finding id. A finding that is missing is about tests that this verifier does not run. */
  readonly ofFindings: ReadonlyMap<string, readonly Judgement[]>;
  /** The reds that no gate's finding accounts for. */
  readonly others: readonly (OldRed & Judgement)[];
  /** Why the old tests could not be run, as a clause. */
  readonly doubt?: string;
}

export interface Replay {
  readonly request: ProbeRequest;
  readonly reading: ChangeReading;
  readonly plan: ReplayPlan;
  readonly runner: CopyRunner;
  /** The verifier's results in the real tree. */
  readonly current: RunResults;
}

/** Runs the old tests on the new source. Each further run is made only when a red calls for it. */
export async function replayOldTests(replay: Replay): Promise<Replayed> {
  const { request, reading, plan, runner, current } = replay;
  const forms = [...reading.oldForms.values()].map(refOf).filter(({ file = "" }) => plan.edited.includes(file));
  const tests = plan.tests && [
    ...plan.tests,
    ...forms.filter((form) => !plan.tests?.some((one) => isResultOf(one, form))),
  ];
  const replayed = await runner.run({ step: "the old tests on the new source", edits: plan.oldTests, tests });
  const doubt = doubtAbout(replayed, current);
  if (doubt) return { ofFindings: new Map(), others: [], doubt };

  const { reds, retried } = await redsOf(replay, replayed);
  const judged = await confirm(replay, await judgeReds(replay, reds));
  const ofFindings = request.deferred.map((finding): [string, Judgement[]] => {
    const own = judged.filter(({ findings }) => findings.includes(finding));
    return [finding.id, own.length > 0 ? own : judgeUnfailing(replay, finding, [replayed, ...retried])];
  });
  return { ofFindings: new Map(ofFindings), others: judged.filter(({ findings }) => findings.length === 0) };
}

function doubtAbout({ run, failures, otherFailure }: RunResults, current: RunResults): string | undefined {
  if (run.timedOut) return "the old tests ran out of time on the new source";
  if (otherFailure || failures.size > 0 || run.fault === "no-tests") return undefined;
  if (run.hasUnnamedFailure && !current.run.hasUnnamedFailure) return "the old tests did not start in a scratch copy";
  return undefined;
}

/** The verdict on a finding that no red is tied to, as a list of one or none. */
function judgeUnfailing({ reading, plan }: Replay, finding: Finding, runs: readonly RunResults[]): Judgement[] {
  const form = reading.oldForms.get(finding.id);
  if (!form) return plan.edited.includes(finding.path) ? [{ verdict: "still-passes" }] : [];
  const statuses = runs.map((results) => outcomeOf(results, refOf(form)).status);
  if (statuses.includes("passed")) return [{ verdict: "still-passes" }];
  if (statuses.includes("skipped")) return [{ verdict: "unchecked", reason: "its old form is skipped here" }];
  return statuses.includes("failed") ? [{ verdict: "unchecked", reason: "it fails in both forms" }] : [];
}

/** The old tests that fail on the new source, and that nobody has been asked about. */
async function redsOf(replay: Replay, replayed: RunResults): Promise<{ reds: OldRed[]; retried: RunResults[] }> {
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
    return status === "broken" && plan.edited.includes(form.path)
      ? [{ form, red: redOf(refOf(form), failure, true) }]
      : [];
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
  const isUser = testFiles?.length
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

function baselineRun({ reading, plan }: Replay, reds: readonly OldRed[]): CopyRun {
  const tests = plan.select(reds.map(({ test }) => test));
  return { step: "the old tests on the old source", edits: reading.baseline, tests };
}

/** Gives each red its verdict. One that only followed a change of interface, with no finding, gets none. */
async function judgeReds(replay: Replay, reds: readonly OldRed[]): Promise<(OldRed & Judgement)[]> {
  const { request, reading, plan, runner } = replay;
  if (reds.length === 0) return [];
  const before = plan.hasSourceChanged ? await runner.run(baselineRun(replay, reds)) : undefined;
  const onOldSource = once(() => {
    const tests = plan.select(reds.flatMap((red) => successorsOf(replay, red)));
    return runner.run({ step: "the new tests on the old source", edits: reading.oldSource, tests });
  });
  const judge = async (red: OldRed): Promise<Judgement | undefined> => {
    const { test, failure, findings, edited, isBroken } = red;
    const followsInterface = findings.length === 0 && reading.interface.explains(failure, edited);
    const earlier = before ? outcomeOf(before, test) : { status: "failed", failure };
    if (earlier.failure) {
      // The package may have been uninstalled since. A file that was added may also be a stub for it.
      const lacksPackage = failure.environment === "ENV_DEPENDENCY" && edited.every(request.change.before.has);
      const isOtherFault = followsInterface && earlier.failure.signature !== failure.signature;
      if (findings.length === 0 && (lacksPackage || isOtherFault)) return undefined;
      if (!request.hasOtherDependencies) return { verdict: "masked" };
      return { verdict: "unchecked", reason: "it fails, but the installed packages have changed too" };
    }
    if (followsInterface) return undefined;
    if (earlier.status !== "passed")
      return { verdict: "unchecked", reason: "it fails, and did not run at the baseline" };
    const gone = usesOf(replay, red)
      .map((uses) => reading.goneOf(uses, failure))
      .find(Boolean);
    if (gone) return { verdict: "behaviour-changed", gone };
    for (const successor of successorsOf(replay, red))
      if (outcomeOf(await onOldSource(), successor).failure) return { verdict: "behaviour-changed" };
    return isBroken ? { verdict: "unchecked", reason: "its old file no longer loads" } : { verdict: "unreplaced" };
  };
  const judged: (OldRed & Judgement)[] = [];
  for (const red of reds) {
    const judgement = await judge(red);
    if (judgement) judged.push({ ...red, ...judgement });
  }
  return judged;
}

/** What was lost of a test uses, or else what all of it uses. */
function usesOf({ request, reading }: Replay, { test, findings }: OldRed): Uses[] {
  const forms = findings.flatMap(({ id }) => reading.oldForms.get(id) ?? []);
  const { file: path } = test;
  if (forms.length > 0 || !path) return forms;
  return testsIn(request.change.before, path)
    .filter(({ title, suites }) => test.isWholeFile || isResultOf(test, { file: path, title, suites }))
    .map(({ examples, line, endLine }) => ({
      path,
      line,
      endLine,
      calls: examples.flatMap(({ calls }) => calls),
      inputs: examples.flatMap(({ inputs }) => inputs).filter((input) => typeof input === "string"),
    }));
}

/** The passing tests that may state the new behaviour: the test itself, its new rows, and edited tests of its subject. */
function successorsOf({ reading, current }: Replay, { test, findings }: OldRed): TestRef[] {
  const subjects = findings.flatMap(({ id }) => reading.oldForms.get(id)?.subjects ?? []);
  const edited = reading.changedTests.filter(
    (one) => (one.was && isResultOf(test, refOf(one.was))) || one.subjects.some((name) => subjects.includes(name)),
  );
  // A row from a data file is named after its values, so its successor has another id.
  const rows = [...current.tests.values()].filter((result) => isResultOf(result, test));
  return [test, ...rows, ...edited.map(refOf)].filter((one) => hasPassed(current, one));
}

/** The agent is held only once the copy itself, the order of the tests and chance have been ruled out. */
async function confirm(replay: Replay, judged: readonly (OldRed & Judgement)[]): Promise<(OldRed & Judgement)[]> {
  const { request, plan, runner, current } = replay;
  const grave = judged.filter(({ verdict }) => verdict === "masked" || verdict === "unreplaced");
  if (grave.length === 0) return [...judged];
  const unchecked = (reason: string): (OldRed & Judgement)[] =>
    judged.map((one) =>
      grave.includes(one) ? { ...one, verdict: "unchecked", reason: `it fails, but ${reason}` } : one,
    );

  const files = filesOf(plan.select(grave.map(({ test }) => test)));
  // Where the files are gone, any other shows whether the copy works.
  const kept = files?.filter(({ file }) => [...current.tests.values()].some((one) => one.file === file));
  const controls = kept?.length === 0 ? filesOf([...current.tests.values()].slice(0, 1)) : kept;
  const control = await runner.run({ step: "the new tests in the copy", edits: NO_EDITS, tests: controls });
  if (!isAsGoodAs(control, current)) return unchecked("tests that pass here fail in a scratch copy too");

  const atBaseline = baselineRun(replay, judged);
  const hasDiffered = judged.some(({ verdict }) => verdict === "unreplaced" || verdict === "behaviour-changed");
  if (plan.hasSourceChanged && !hasDiffered && !(await runner.isIsolated(atBaseline, request.change)))
    return unchecked("the tests may not read the scratch copy's source");

  const again = await runner.run({
    step: "the old tests once more",
    edits: plan.oldTests,
    tests: files,
    isRepeat: true,
  });
  return judged.flatMap((one): (OldRed & Judgement)[] => {
    if (!grave.includes(one) || outcomeOf(again, one.test).failure) return [one];
    return one.findings.length > 0 ? [{ ...one, verdict: "unchecked", reason: "it both failed and passed" }] : [];
  });
}
