import { posix } from "node:path";
import type { Change, Tree } from "../../../core/tree.ts";
import { applyEdits } from "../../../core/tree.ts";
import { importsIn } from "../../../languages/imports.ts";
import { languageOf } from "../../../languages/registry.ts";
import { testsIn } from "../../../languages/test-file.ts";
import { relatedTests } from "../../affected/related.ts";
import type { ChangeReading } from "../reading.ts";
import type { ProbeRequest } from "../request.ts";
import { type TestRef, wholeFile } from "../results.ts";
import { declarationsIn } from "./gone.ts";

/** The old tests of a file whose text changed, or the whole file if the code around them did. */
export function affectedInFile({ change: { before, after }, askedForGreen }: ProbeRequest, path: string): TestRef[] {
  if (!before.has(path)) return [];
  const [old, now] = [readTestFile(before, path), readTestFile(after, path)];
  const isImportKept = (one: string): boolean => now.imports.includes(one);
  if (askedForGreen || old.frame !== now.frame || !old.imports.every(isImportKept)) return [wholeFile(path)];
  return [...old.tests].flatMap(([text, test]) => (now.tests.has(text) ? [] : test));
}

/** The old test files that use a changed helper, fixture or snapshot. Undefined where any test may. */
export function affectedBySupport(request: ProbeRequest, reading: ChangeReading, path: string): TestRef[] | undefined {
  const { before, after } = request.change;
  const { sides, languages } = reading;
  const language = languages.of(path);
  const reachesAll = (text = ""): boolean => language?.reachesOtherTests?.test(text) === true;
  const gained = language && before.has(path) && !request.askedForGreen ? gainedCode(request.change, path) : undefined;
  if (gained !== undefined && !reachesAll(gained) && !sides.isRunnerConfig(path)) return [];
  if (!sides.isTestSide(path) || sides.isSetUp(path) || reachesAll(after.read(path))) return undefined;
  if (!before.has(path)) return [];

  const ofSnapshot = request.deferred.filter((one) => one.path === path && one.loss === "snapshot");
  const known = ofSnapshot.flatMap(({ testFiles = [] }) => testFiles);
  if (known.length > 0) return known.map(wholeFile);
  // Data is read by its own name, or by that of a folder around it.
  const names = path
    .split("/")
    .slice(-3)
    .filter((name) => name === posix.basename(path) || !/^(?:tests?|spec|src)$/.test(name));
  const users = language ? [path] : before.search(names).filter((file) => languages.of(file));
  const files = users.some(sides.isSetUp) ? [] : relatedTests(before, users.filter(sides.isTestSide));
  return files.length > 0 ? files.map(wholeFile) : undefined;
}

/** The new declarations of a file, if it gained nothing else but imports and no old file uses their names. */
function gainedCode({ before, after }: Change, path: string): string | undefined {
  const old = new Set(declarationsIn(before, path).map(({ qualifiedName }) => qualifiedName));
  const added = declarationsIn(after, path).filter(
    (one) => !old.has(one.qualifiedName) && one.node.range().start.column === 0,
  );
  const rest = added.reduce((text, { node }) => text.replace(node.text(), ""), after.read(path) ?? "");
  const [was, now] = [readTestFile(before, path), readTestFile(applyEdits(after, new Map([[path, rest]])), path)];
  if (was.frame !== now.frame || !was.imports.every((one) => now.imports.includes(one))) return undefined;
  return before.search(added.map(({ name }) => name)).some(languageOf)
    ? undefined
    : added.map(({ node }) => node.text()).join("\n");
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
