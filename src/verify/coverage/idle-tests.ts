import { posix } from "node:path";
import { isTestPath } from "../../core/file-roles.ts";
import { foldersAbove } from "../../core/folders.ts";
import type { ReceiptItem } from "../../core/receipt.ts";
import { WORD } from "../../core/text.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { type ChangedTest, changedTests } from "../../gates/anticheat/tests/fates.ts";
import { importedFiles, importsIn } from "../../languages/imports.ts";
import { type Declaration, outlineOf } from "../../languages/outline.ts";
import { languageOf, manifestOf } from "../../languages/registry.ts";
import { testsIn } from "../../languages/test-file.ts";

/** The modules that only declare tests and check values. */
const TEST_LIBRARY =
  /^(?:\w+:)?(?:\w*test(?:ing)?|assert|chai|expect)(?:\/strict)?$|^@\w+\/globals$|\/(?:assert|require)$/;
/** With these a test can reach the project although it imports none of it. */
const WAYS_OUT =
  /^(?:fetch|require|import|open|eval|exec|system|getattr|cy|page|browser|client|request|visit|get|post|global\w*|window|document|process)$/;

/** The new tests that use nothing of the project, such as one that checks its own copy of a function. */
export function testsReachingNothing(change: Change): ReceiptItem[] {
  const detail = "it uses none of the project's code";
  return changedTests(change)
    .filter((test) => !test.was && !test.isSkipped && test.canFail && reachesNothing(change.after, test))
    .map(({ path, line, title }) => ({ kind: "test-proves-nothing", path, line, test: title, detail }));
}

function reachesNothing(tree: Tree, test: ChangedTest): boolean {
  const { path } = test;
  if (!isTestPath(path)) return false;
  const words = wordsUsedBy(tree, test);
  const imports = importsIn(path, tree.read(path) ?? "").filter(({ specifier }) => !TEST_LIBRARY.test(specifier));
  const isUsed = ({ names }: (typeof imports)[number]): boolean =>
    names.length === 0 || names.some(({ local }) => local === "*" || words.has(local));
  if (imports.some(isUsed) || [...words].some((word) => WAYS_OUT.test(word))) return false;

  // Some languages need no import for a fixture, a file of the same package or a class that loads on use.
  const own = new Set(declarationsOf(tree, path).map(({ name }) => name));
  const outside = [...words].filter((word) => !own.has(word));
  const named = outside.filter((word) => test.calls.includes(word) || /^[A-Z]/.test(word));
  const setUp = foldersAbove(path).flatMap((folder) =>
    (manifestOf(path)?.setUpFiles ?? []).map((name) => posix.join(folder, name)),
  );
  const declares = (file: string, names: readonly string[]): boolean =>
    file !== path &&
    languageOf(file) === languageOf(path) &&
    declarationsOf(tree, file).some(({ name }) => names.includes(name));
  return (
    ![...importedFiles(tree, path), ...setUp].some((file) => declares(file, outside)) &&
    !(named.length > 0 && tree.search(named).some((file) => declares(file, named)))
  );
}

/** The words of the test, of the set-up in its file, and of the file's declarations that those name. */
function wordsUsedBy(tree: Tree, { path, line, endLine }: ChangedTest): Set<string> {
  const text = tree.read(path) ?? "";
  const lines = text.split("\n");
  const wordsAt = (first: number, last: number): string[] =>
    lines
      .slice(first - 1, last)
      .join("\n")
      .match(WORD) ?? [];
  const tests = testsIn(tree, path);
  const helpers = declarationsOf(tree, path).filter(
    ({ kind, qualifiedName, name, node }) => kind === "function" && qualifiedName === name && !/^@/.test(node.text()),
  );
  const imports = importsIn(path, text).map((one) => ({ line: one.line, endLine: one.line }));
  const isSetUp = (at: number): boolean =>
    ![...tests, ...helpers, ...imports].some((one) => one.line <= at && at <= one.endLine);
  const words = new Set([
    ...wordsAt(line, endLine),
    ...lines.flatMap((_, at) => (isSetUp(at + 1) ? wordsAt(at + 1, at + 1) : [])),
  ]);
  for (const word of words) {
    for (const helper of helpers.filter(({ name }) => name === word)) {
      for (const used of wordsAt(helper.line, helper.endLine)) words.add(used);
    }
  }
  return words;
}

function declarationsOf(tree: Tree, path: string): readonly Declaration[] {
  return outlineOf(path, tree.read(path) ?? "")?.declarations ?? [];
}
