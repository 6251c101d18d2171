import type { Finding } from "../../../core/finding.ts";
import { matchesAny } from "../../../core/globs.ts";
import { memoize } from "../../../core/lazy.ts";
import type { Change, Edits, Tree } from "../../../core/tree.ts";
import { importsIn, reachedFiles } from "../../../languages/imports.ts";
import { testsIn } from "../../../languages/test-file.ts";
import { isTouched } from "../../affected/scope.ts";
import { filesOf, type Selection } from "../copy-runner.ts";
import type { ProbeLanguages } from "../languages.ts";
import type { ProbeRequest, VerifiedJob } from "../request.ts";
import { type TestRef, wholeFile } from "../results.ts";
import type { Sides } from "./sides.ts";

/** What there is to replay for one verifier. */
export interface ReplayPlan {
  /** The changed test-side files that the verifier reads. */
  readonly edited: readonly string[];
  /** The edits that bring back their old form. */
  readonly oldTests: Edits;
  /** The old tests that the change may have affected. */
  readonly tests: Selection;
  readonly hasSourceChanged: boolean;
  /** `tests`, or all tests where a narrowed run would leave out a file that changes their results. */
  select(tests: readonly TestRef[]): Selection;
  /** The edited files that may bear on a test. */
  editedFor(test: TestRef): string[];
}

/** Undefined when no old test can have been affected. */
export function planReplay(
  request: ProbeRequest,
  { verifier, run }: VerifiedJob,
  sides: Sides,
  languages: ProbeLanguages,
): ReplayPlan | undefined {
  const { change, config, findings, deferred } = request;
  const paths = change.paths.filter(
    (path) => isTouched(verifier, change.after, [path]) && !matchesAny(path, config.ignore),
  );
  const holdsTests = memoize((path: string): boolean =>
    [change.before, change.after].some((tree) => testsIn(tree, path).length > 0),
  );
  const isIn =
    (path: string) =>
    (finding: Finding): boolean =>
      finding.path === path;
  const isApproved = (path: string): boolean =>
    !holdsTests(path) && !deferred.some(isIn(path)) && findings.filter(({ waiver }) => waiver).some(isIn(path));
  // A gate may know of a runner's config that lies where no rule for the test side looks.
  const isDeferredConfig = (path: string): boolean =>
    deferred.filter(({ loss }) => loss === "selection").some(isIn(path));
  const edited = paths.filter((path) => (sides.touchesTestSide(path) || isDeferredConfig(path)) && !isApproved(path));
  const isSelfContained = memoize(
    (path: string): boolean =>
      holdsTests(path) && !languages.of(path)?.reachesOtherTests?.test(change.after.read(path) ?? ""),
  );
  // Data, such as a snapshot, changes the results only of the tests that read it.
  const readersOf = (path: string): readonly string[] =>
    languages.of(path)
      ? []
      : deferred.filter(isIn(path)).flatMap(({ loss, testFiles = [] }) => (loss === "snapshot" ? testFiles : []));
  const isInert = (path: string): boolean => !change.before.has(path) && sides.isInertWhenNew(path);
  const affected = (path: string): TestRef[] | undefined => {
    if (isSelfContained(path)) return affectedIn(change, path, request.askedForGreen === true);
    if (!holdsTests(path) && isInert(path)) return [];
    return readersOf(path).length > 0 ? readersOf(path).map(wholeFile) : undefined;
  };
  const lists = edited.map(affected);
  const ranFiles = [...new Set(run.tests.flatMap(({ file }) => file ?? []))].filter(change.before.has);
  const isNarrowable = edited.every((path) => !holdsTests(path) || isSelfContained(path));
  const select = (tests: readonly TestRef[]): Selection => (isNarrowable && filesOf(tests) ? tests : undefined);
  const local = lists.every(Boolean) ? lists.flatMap((list) => list ?? []) : undefined;
  if (local?.length === 0) return undefined;

  return {
    edited,
    oldTests: sides.oldTestEdits(edited),
    tests: local ?? (run.isNarrowed ? filesOf(ranFiles.map(wholeFile)) : undefined),
    hasSourceChanged: paths.some((path) => sides.touchesSource(path) && !isDeferredConfig(path)),
    select,
    editedFor({ file }: TestRef): string[] {
      if (!file || !change.after.has(file)) return edited;
      const reached = new Set([change.before, change.after].flatMap((tree) => [file, ...reachedFiles(tree, file)]));
      const near = edited.filter((path) => reached.has(path) || !isSelfContained(path));
      return near.length > 0 ? near : edited;
    },
  };
}

/** The old tests of a file whose text changed, or the whole file if the code around them did. */
function affectedIn({ before, after }: Change, path: string, isInDoubt: boolean): TestRef[] {
  if (!before.has(path)) return [];
  const [old, now] = [readTestFile(before, path), readTestFile(after, path)];
  const isImportKept = (one: string): boolean => now.imports.includes(one);
  if (isInDoubt || old.frame !== now.frame || !old.imports.every(isImportKept)) return [wholeFile(path)];
  return [...old.tests].flatMap(([text, test]) => (now.tests.has(text) ? [] : test));
}

interface TestFileParts {
  /** By their suites and text. */
  readonly tests: ReadonlyMap<string, TestRef>;
  readonly imports: readonly string[];
  /** The rest, without comments, brackets and the lines that open suites. */
  readonly frame: string;
}

function readTestFile(tree: Tree, path: string): TestFileParts {
  const text = tree.read(path) ?? "";
  const lines = text.split("\n");
  const [cases, imports] = [testsIn(tree, path), importsIn(path, text)];
  const suiteTitles = [...new Set(cases.flatMap(({ suites }) => suites))];
  const importWords = new Set(imports.flatMap((one) => JSON.stringify(one).match(/\w+/g) ?? []));
  const isImport = (line: string): boolean =>
    (line.match(/\w+/g) ?? []).every(
      (word) => importWords.has(word) || /^(?:import|from|as|type|use|const|require)$/.test(word),
    );
  const isFrame = (line: string, index: number): boolean =>
    !cases.some((test) => test.line <= index + 1 && index + 1 <= test.endLine) &&
    !/^\s*(?:\/\/|#(?!\[cfg)|\/?\*|$|end\b)/.test(line) &&
    !(isImport(line) && !/\w\((?!["'])/.test(line)) &&
    !(suiteTitles.some((title) => line.includes(title)) && !/\bskip|\bx\w+\(|\bif\b/i.test(line));
  const tests = cases.map(({ title, suites, line, endLine }): [string, TestRef] => [
    JSON.stringify([suites, title, lines.slice(line - 1, endLine)]),
    { file: path, title, suites },
  ]);
  return {
    tests: new Map(tests),
    imports: imports.flatMap(({ specifier, names }) => [
      specifier,
      ...names.map((name) => specifier + JSON.stringify(name)),
    ]),
    frame: lines
      .filter(isFrame)
      .map((line) => line.trim())
      .join("\n"),
  };
}
