import { isBlocking } from "../../../core/finding.ts";
import { once } from "../../../core/lazy.ts";
import { oneLine } from "../../../core/text.ts";
import { baselineEdits } from "../../../repo/scratch/copy.ts";
import type { TestResult } from "../../../runners/results.ts";
import type { ReplayRequest, ReplayResult } from "../replay.ts";
import { findingsOn, type Suspect, suspectFinding } from "./findings.ts";
import { isBrokenReference, readInterface } from "./interface.ts";
import type { Script } from "./script.ts";
import { failureOf, hasPassed, type RunResults, type Stage } from "./stage.ts";

type Red = Omit<Suspect, "fate">;
type Outcome = Pick<ReplayResult, "findings" | "unknown">;

/** Runs the old tests on the new source. Each further run is made only when a red calls for it. */
export async function replayOldTests(request: ReplayRequest, script: Script, stage: Stage): Promise<Outcome> {
  const replayed = await stage.run("the baseline's tests on the new source", script.oldTests, script.replayedFiles);
  const reds = redsOf(request, script, replayed);
  if (reds.length === 0) {
    const hangs = replayed.run.timedOut && !script.current.run.timedOut;
    return { findings: [], unknown: hangs ? ["the baseline's tests ran out of time on the new source"] : [] };
  }
  const [baseline, files] = [baselineEdits(request.change), script.filesOf(reds.map(({ test }) => test))];
  const before = script.hasSourceChanged
    ? await stage.run("the baseline's tests on its own source", baseline, files)
    : replayed;
  const suspects = await sortOut(request, script, stage, reds, before);
  const outcomeOf = (asks: readonly Suspect[], doubt?: string): Outcome => ({
    findings: suspects
      .filter((one) => one.fate === "restated" || asks.includes(one))
      .map((one) => suspectFinding(request, one)),
    unknown: doubt ? [`"${oneLine(reds[0]?.test.title ?? "")}" fails as the baseline has it, but ${doubt}`] : [],
  });

  // A person is asked only once other packages, the copy itself and chance have been ruled out.
  const asks = suspects.filter(({ fate }) => fate !== "restated");
  if (asks.length === 0) return outcomeOf([]);
  const isAnyMasked = asks.some(({ fate }) => fate === "masked");
  if (isAnyMasked && request.hasOtherDependencies) return outcomeOf([], "the installed packages have changed too");
  const control = await stage.run(
    "the new tests in the copy",
    new Map(),
    script.filesOf(asks.flatMap(({ test, successors }) => (successors.length > 0 ? successors : [test]))),
  );
  const sound = asks.filter(({ test, successors }) =>
    successors.length > 0
      ? successors.every((one) => hasPassed(control, one))
      : !hasNewFailure(control, script.current, test),
  );
  if (sound.length === 0) return outcomeOf([], 'a scratch copy lacks something that it needs. See "copyIgnored"');
  const needsProof = isAnyMasked && script.hasSourceChanged && !reds.some(({ test }) => hasPassed(before, test));
  if (needsProof && !(await stage.isIsolated(before, baseline, files)))
    return outcomeOf([], "the scratch copy may not be what it tests");
  const again = await stage.run(
    "the baseline's tests once more",
    script.oldTests,
    script.filesOf(sound.map(({ test }) => test)),
  );
  return outcomeOf(sound.filter(({ test }) => failureOf(again, test)));
}

/** Drops the reds that an interface change or a gate's finding accounts for, and says what became of the rest. */
async function sortOut(
  request: ReplayRequest,
  script: Script,
  stage: Stage,
  reds: readonly Red[],
  before: RunResults,
): Promise<Suspect[]> {
  const reader = readInterface(request.change);
  const files = script.filesOf(reds.flatMap(({ successors }) => successors));
  const runOnOldSource = once(() => stage.run("the new tests on the baseline's source", script.oldSource, files));
  const suspects: Suspect[] = [];
  for (const red of reds) {
    const { test, failure, successors, edited } = red;
    const followsInterface = isBrokenReference(failure) || reader.explains(failure, edited);
    const earlier = failureOf(before, test);
    if (earlier) {
      // The package may have been uninstalled since. A file that was added may also be a stub for it.
      const lacksPackage = failure.environment === "ENV_DEPENDENCY" && edited.every(request.change.before.has);
      if (!lacksPackage && (earlier.signature === failure.signature || !followsInterface))
        suspects.push({ ...red, fate: "masked" });
    } else if (hasPassed(before, test) && !followsInterface && findingsOn(request, test).length === 0) {
      const onOldSource = successors.length > 0 ? await runOnOldSource() : undefined;
      const isHidden = successors.every((successor) => onOldSource && hasPassed(onOldSource, successor));
      suspects.push({ ...red, fate: isHidden ? "hidden" : "restated" });
    }
  }
  return suspects;
}

/** For a row that is gone, the rest of its file shows whether the copy works. */
function hasNewFailure(control: RunResults, current: RunResults, { file }: TestResult): boolean {
  return [...control.failures].some(([id, failure]) => failure.file === file && !current.failures.has(id));
}

function redsOf(request: ReplayRequest, script: Script, replayed: RunResults): Red[] {
  const { current } = script;
  // Another runner's tests cannot be matched with these.
  if (replayed.run.runners.join() !== current.run.runners.join()) return [];
  const fresh = [...current.tests.values()].filter(({ id }) => !replayed.tests.has(id));
  return [...replayed.failures].flatMap(([id, failure]): Red[] => {
    const test = replayed.tests.get(id) as TestResult;
    const isSettled = findingsOn(request, test).some(
      (finding) => finding.waiver || finding.kind === "test-removed" || (isBlocking(finding) && !finding.awaitsCode),
    );
    const isGone = test.file !== undefined && !test.isWholeFile && !request.change.after.has(test.file);
    const isKept = current.tests.has(id) || (hasPassed(current, test) && !isGone);
    const heirs = fresh.filter(({ file, title }) => file === test.file || title === test.title);
    const successors = isKept ? [current.tests.get(id) ?? test] : heirs.length === 0 && isGone ? fresh : heirs;
    const isGreenNow = successors.every((successor) => hasPassed(current, successor));
    // A narrowed run may have left its file out.
    const isCovered =
      successors.length > 0 ||
      (!current.run.isCutShort &&
        (!current.run.isNarrowed || [...current.tests.values()].some(({ file }) => file === test.file)));
    const isFileGone = test.isWholeFile && successors.length === 0;
    return isSettled || !isGreenNow || !isCovered || isFileGone
      ? []
      : [{ test, failure, successors, edited: script.editedFor(test) }];
  });
}
