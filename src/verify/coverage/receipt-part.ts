import { posix } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import { isDiscoveredTest, subjectStem } from "../../core/file-roles.ts";
import { once } from "../../core/lazy.ts";
import type { ReceiptItem, ReceiptPart } from "../../core/receipt.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { reachedFiles } from "../../languages/imports.ts";
import { parseSource } from "../../languages/parse.ts";
import { packageOf } from "../affected/workspace.ts";
import type { VerifierRun } from "../run/types.ts";
import { type ChangedFile, changedCode } from "./changed-code.ts";
import { testsReachingNothing } from "./idle-tests.ts";
import type { FileResult } from "./run-coverage.ts";

/** What all the runs together did with one changed file. */
interface FileTotal {
  readonly file: ChangedFile;
  readonly results: readonly FileResult[];
  readonly isLoaded: boolean;
}

/** What the runs of one verification ran of the change, and what they left unrun. */
export function coverageReceipt(change: Change, config: Config, runs: readonly VerifierRun[]): ReceiptPart {
  const tree = change.after;
  const all = runs.flatMap(({ coverage, isNarrowed }) =>
    (coverage?.files ?? []).map((file) => ({ ...file, isComplete: file.isComplete && !isNarrowed })),
  );
  const testFiles = once(() => {
    const named = new Set(runs.flatMap(({ tests }) => tests.flatMap(({ file }) => file ?? [])));
    // Some runners name only the tests that fail.
    return runs.every(({ listsEveryTest, coverage }) => listsEveryTest || !coverage)
      ? [...named]
      : tree.list().filter(isDiscoveredTest);
  });
  const totals = changedCode(change, config).map((file): FileTotal => {
    const results = all.filter(({ path }) => path === file.path);
    return { file, results, isLoaded: results.some(({ isLoaded }) => isLoaded) };
  });
  const measured = totals.filter(
    ({ file, results, isLoaded }) =>
      results.length > 0 &&
      results.every(({ isComplete }) => isComplete) &&
      (isLoaded || isSurelyUnloaded(tree, file.path, testFiles())),
  );
  const notes = totals
    .filter((total) => !measured.includes(total))
    .map(({ file }): ReceiptItem => ({ kind: "note", path: file.path, detail: "its coverage was not measured" }));

  const counted = measured.map((total) => ({ runnable: runnableLines(tree, total), ran: linesOf(total, "ran") }));
  const changedLines = counted.reduce((sum, { runnable }) => sum + runnable.length, 0);
  const changedLinesRun = counted.reduce((sum, { ran }) => sum + ran.length, 0);
  return {
    items: [...measured.flatMap((total) => unrunIn(tree, total)), ...testsReachingNothing(change), ...notes],
    counts: changedLines > 0 ? { changedLines, changedLinesRun } : undefined,
  };
}

/** A file that a test imports, yet that was not seen to load, is mocked or runs from a copy. */
function isSurelyUnloaded(tree: Tree, path: string, testFiles: readonly string[]): boolean {
  const home = packageOf(tree, path);
  if (!testFiles.some((test) => packageOf(tree, test) === home)) return false;
  // Following every test's imports is slow, and a new file is seldom named anywhere.
  const names = [subjectStem(path), posix.basename(path, posix.extname(path)), posix.basename(posix.dirname(path))];
  if (tree.search(names).every((other) => other === path)) return true;
  return !testFiles.some((test) => reachedFiles(tree, test).includes(path));
}

function unrunIn(tree: Tree, total: FileTotal): ReceiptItem[] {
  const { file, results, isLoaded } = total;
  const { path } = file;
  if (file.isNew && !isLoaded) {
    return file.functions.length + runnableLines(tree, total).length > 0 ? [{ kind: "file-not-loaded", path }] : [];
  }
  const unrun = file.functions.filter(({ line }) =>
    results.every(
      ({ functions }) =>
        functions.some((one) => one.line === line) && !functions.some((one) => one.line === line && one.isEntered),
    ),
  );
  return unrun
    .filter((inner) => !unrun.some((outer) => outer.line < inner.line && inner.endLine <= outer.endLine))
    .map(({ name, line, endLine }) => ({ kind: "function-not-run", path, line, endLine, function: name }));
}

function linesOf({ file, results }: FileTotal, which: "ran" | "runnable"): number[] {
  const lines = new Set(results.flatMap((result) => result[which]));
  return file.lines.filter((line) => lines.has(line));
}

/** Of a file that was not loaded, no probe says which lines can run, so its statements do. */
function runnableLines(tree: Tree, total: FileTotal): number[] {
  if (total.isLoaded) return linesOf(total, "runnable");
  const { path, lines } = total.file;
  const root = parseSource(path, tree.read(path) ?? "");
  const nodes = root ? [root] : [];
  const starts = new Set<number>();
  for (const node of nodes) {
    const isStatement = /(?<!(?:import|export|import_from))_statement$|(?:lexical|var|variable)_declaration$/;
    if (isStatement.test(String(node.kind())) && !/^[rb]?["']/.test(node.text()))
      starts.add(node.range().start.line + 1);
    for (const child of node.children()) nodes.push(child);
  }
  return lines.filter((line) => starts.has(line));
}
