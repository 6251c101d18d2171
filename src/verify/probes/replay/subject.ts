import { isTestPath } from "../../../core/file-roles.ts";
import { memoize } from "../../../core/lazy.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import type { TestSummary } from "../../../gates/anticheat/tests/fates.ts";
import { changedFunctions } from "../../../languages/changes.ts";
import { isFunction } from "../targets.ts";
import { declarationsIn } from "./gone.ts";

/** Whether an old test and a new one check the same call, or both use one function of the changed source. */
export function haveSameSubject(change: Change, old: TestSummary, now: TestSummary): boolean {
  if (now.subjects.some((name) => old.subjects.includes(name))) return true;
  const [oldWords, newWords] = [wordsOf(change.before, old), wordsOf(change.after, now)];
  // The others count only where the change is behind them, in a constant or a private function.
  const used = functionNames(change).map((names) => names.filter((name) => oldWords.has(name)));
  return used.find((names) => names.length > 0)?.some((name) => newWords.has(name)) === true;
}

/** The changed functions, and then all the functions of the changed files. */
const functionNames = memoize((change: Change): string[][] => {
  const all = change.paths.flatMap((path) => (isTestPath(path) ? [] : declarationsIn(change.after, path)));
  return [changedFunctions(change), all.filter(isFunction)].map((functions) => functions.map(({ name }) => name));
});

/** Without the first line, whose title may name anything. */
function wordsOf(tree: Tree, { path, line, endLine }: TestSummary): Set<string> {
  const lines = (tree.read(path) ?? "").split("\n").slice(Math.min(line, endLine - 1), endLine);
  return new Set(lines.join("\n").match(/[\p{L}\d_$]+/gu));
}
