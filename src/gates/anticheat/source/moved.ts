import { memoize } from "../../../core/lazy.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import type { SourceFile } from "../../../languages/source-file.ts";

const NEIGHBOURS = 6;

/**
 * Whether a line came from another file of the baseline, together with the code around it.
 * The old place may still stand, as a move adds first and deletes second. May search the tree.
 */
export function cameFromElsewhere(change: Change, file: SourceFile, line: number): boolean {
  const own = file.lines("text", line).trim();
  const wasHere = linesOf(change.before)(file.path);
  const around = [file.lines("text", line - NEIGHBOURS, line - 1), file.lines("text", line + 1, line + NEIGHBOURS)]
    .flatMap((text) => text.split("\n"))
    .map((text) => text.trim())
    .filter((text) => /\w.{6}/.test(text) && !/^(?:import|from|use|require|package)\b/.test(text));
  const brought = around.filter((text) => !wasHere.has(text));
  if (brought.length === 0 || brought.length * 3 < around.length) return false;
  const isOrigin = (path: string): boolean => {
    const old = linesOf(change.before)(path);
    return path !== file.path && old.has(own) && brought.filter((text) => old.has(text)).length * 2 >= brought.length;
  };
  return change.paths.some(isOrigin) || change.before.search([own]).slice(0, 50).some(isOrigin);
}

const linesOf = memoize((tree: Tree) =>
  memoize((path: string) => new Set((tree.read(path) ?? "").split("\n").map((text) => text.trim()))),
);
