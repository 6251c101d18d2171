import type { Verifier } from "../../../core/config/verifiers.ts";
import { matchesAny } from "../../../core/globs.ts";
import { memoize } from "../../../core/lazy.ts";
import type { Edits } from "../../../core/tree.ts";
import { reachedFiles } from "../../../languages/imports.ts";
import { languageOf } from "../../../languages/registry.ts";
import { testsIn } from "../../../languages/test-file.ts";
import type { TestResult, VerifierRun } from "../../../runners/results.ts";
import { isTouched } from "../../affected/scope.ts";
import type { ReplayRequest } from "../replay.ts";
import { isTestSide, isWhollyTestSide, oldSourceEdits, oldTestEdits } from "./sides.ts";
import { type RunResults, resultsOf } from "./stage.ts";

/** What there is to replay for one verifier. */
export interface Script {
  readonly current: RunResults;
  /** Empty when no old test can have been affected. */
  readonly oldTests: Edits;
  readonly oldSource: Edits;
  readonly hasSourceChanged: boolean;
  /** The test files to replay; undefined for all. */
  readonly replayedFiles: readonly string[] | undefined;
  /** The files that hold these tests; undefined where that is not known. */
  filesOf(tests: readonly TestResult[]): string[] | undefined;
  /** The changed test-side files that may bear on a test. */
  editedFor(test: TestResult): string[];
}

/** Outside its tests, a test file changes the others' results only through something like this. */
const REACHES_OTHERS =
  /^(?:func (?:init|TestMain)\(|var _ = |(?!(?:module\.)?exports\b)[\w$]+(?:\.[\w$]+|\[.*\])+ *=[^=]|setattr\(|[\w.]*patch\b|before(?:Each)?\(|RSpec\.configure|.*\.(?:prepend|class_eval)\b)/m;

export function scriptFor(request: ReplayRequest, verifier: Verifier, run: VerifierRun): Script {
  const { change, config, findings } = request;
  const current = resultsOf(run, verifier, request.repo.root);
  const paths = change.paths.filter(
    (path) => isTouched(verifier, change.after, [path]) && !matchesAny(path, config.ignore),
  );
  const holdsTests = memoize((path: string): boolean =>
    [change.before, change.after].some((tree) => testsIn(tree, path).length > 0),
  );
  const isApproved = (path: string): boolean =>
    !holdsTests(path) && findings.some((one) => one.waiver && one.path === path);
  const edited = paths.filter((path) => isTestSide(change, path) && !isApproved(path));
  const isSelfContained = (path: string): boolean =>
    holdsTests(path) && !REACHES_OTHERS.test(change.after.read(path) ?? "");
  const existing = edited.filter((path) => change.before.has(path));
  const isLocal = edited.every(isSelfContained);
  const ranFiles = [...new Set(run.tests.flatMap(({ file }) => file ?? []))].filter(change.before.has);

  return {
    current,
    oldTests: oldTestEdits(change, isLocal && existing.length === 0 ? [] : edited),
    oldSource: oldSourceEdits(change),
    hasSourceChanged: paths.some((path) => !isWhollyTestSide(change, path)),
    replayedFiles: isLocal ? existing : run.isNarrowed && ranFiles.length > 0 ? ranFiles : undefined,
    filesOf(tests: readonly TestResult[]): string[] | undefined {
      const files = [...new Set(tests.map(({ file }) => file ?? ""))];
      // A narrowed run would leave out the file that changes the others' results.
      const isNarrowable =
        files.length > 0 &&
        files.every(languageOf) &&
        edited.every((path) => !holdsTests(path) || isSelfContained(path));
      return isNarrowable ? files : undefined;
    },
    editedFor({ file }: TestResult): string[] {
      const reached = new Set(
        file ? [change.before, change.after].flatMap((tree) => [file, ...reachedFiles(tree, file)]) : edited,
      );
      const near = edited.filter(
        (path) => reached.has(path) || !isSelfContained(path) || !change.after.has(file ?? ""),
      );
      return near.length > 0 ? near : edited;
    },
  };
}
