import { once } from "../../../core/lazy.ts";
import { testsIn } from "../../../languages/test-file.ts";
import { type CopyRun, filesOf, NO_EDITS } from "../copy-runner.ts";
import { hasPassed, isAsGoodAs, isResultOf, outcomeOf, refOf, type TestRef } from "../results.ts";
import type { Uses } from "./gone.ts";
import type { Judgement } from "./outcomes.ts";
import type { OldRed, Replay } from "./reds.ts";
import { haveSameSubject } from "./subject.ts";

function baselineRun({ reading, plan }: Replay, reds: readonly OldRed[]): CopyRun {
  const tests = plan.select(reds.map(({ test }) => test));
  return { step: "the old tests on the old source", edits: reading.baseline, tests };
}

/** Gives each red its verdict. One that only followed a change of interface, with no finding, gets none. */
export async function judgeReds(replay: Replay, reds: readonly OldRed[]): Promise<(OldRed & Judgement)[]> {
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
function successorsOf({ request, reading, current }: Replay, { test, findings }: OldRed): TestRef[] {
  const forms = findings.flatMap(({ id }) => reading.oldForms.get(id) ?? []);
  const edited = reading.changedTests.filter(
    (one) =>
      (one.was && isResultOf(test, refOf(one.was))) || forms.some((form) => haveSameSubject(request.change, form, one)),
  );
  // A row from a data file is named after its values, so its successor has another id.
  const rows = [...current.tests.values()].filter((result) => isResultOf(result, test));
  return [test, ...rows, ...edited.map(refOf)].filter((one) => hasPassed(current, one));
}

/** The agent is held only once the copy itself, the order of the tests and chance have been ruled out. */
export async function confirm(
  replay: Replay,
  judged: readonly (OldRed & Judgement)[],
): Promise<(OldRed & Judgement)[]> {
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
