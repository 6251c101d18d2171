import { memoize, once } from "../../../core/lazy.ts";
import type { Change, Edits, Tree } from "../../../core/tree.ts";
import { codeOf } from "../../../languages/changes.ts";
import { type Declaration, outlineOf } from "../../../languages/outline.ts";
import { languageOf } from "../../../languages/registry.ts";
import { isProse } from "../../affected/scope.ts";
import type { Failure } from "../../triage/failures.ts";
import { isFunction } from "../targets.ts";
import type { Sides } from "./sides.ts";

/** What a test uses of the source. */
export interface Uses {
  /** The names that it calls. */
  readonly calls: readonly string[];
  /** The names whose values it checks. */
  readonly subjects?: readonly string[];
  /** The strings that it passes in. */
  readonly inputs: readonly string[];
  /** Where it is at the baseline. A function that it only names, as a decorator or a callback, is used too. */
  readonly path: string;
  readonly line: number;
  readonly endLine: number;
}

/** Gives a function that names what a test uses and the change took out of the source: a function, route or option. */
export function createGoneFinder(change: Change, sides: Sides): (uses: Uses, failure?: Failure) => string | undefined {
  const { before, after } = change;
  const isSource = (path: string): boolean => !sides.isTestSide(path) && !isProse(path);
  const sources = change.paths.filter(isSource);
  const mentions = (tree: Tree, path: string, word: string): boolean =>
    tree.read(path)?.includes(word) === true && wordPattern(word).test(codeOf(tree, path));
  const isWordGone = memoize(
    (word: string): boolean =>
      sources.some((path) => mentions(before, path, word)) &&
      !sources.some((path) => mentions(after, path, word)) &&
      !after.search([word]).some((path) => isSource(path) && languageOf(path) && mentions(after, path, word)),
  );
  // A common name such as `get` is gone as a declaration long before it is gone as a word.
  const undeclared = once(() => {
    const kept = new Set(sources.flatMap((path) => declarationsIn(after, path)).map(({ name }) => name));
    return sources.flatMap((path) => declarationsIn(before, path)).filter(({ name }) => !kept.has(name));
  });
  return ({ calls, subjects = [], inputs, path, line, endLine }: Uses, failure?: Failure): string | undefined => {
    const names = [...calls, ...subjects].map((call) => call.replace(/^.*[.:]/, ""));
    const text = (before.read(path) ?? "").split("\n").slice(line, endLine).join("\n");
    const isUsed = (one: Declaration): boolean =>
      names.includes(one.name) || (isFunction(one) && one.isExported && wordPattern(one.name).test(text));
    // The source may also just have stopped calling a library function that the test calls too.
    const isMissed = (name: string): boolean => !failure || failure.isWholeFile || failure.detail.join().includes(name);
    return (
      undeclared().find(isUsed)?.name ??
      names.filter(isMissed).find(isWordGone) ??
      inputs.flatMap((input) => input.match(/-{0,2}\p{L}[\p{L}\d_-]+/gu) ?? []).find(isWordGone)
    );
  };
}

/**
 * Edits that put the deleted source files and declarations back beside the new source. A test file that imports one
 * of them then loads again, and its other tests can be judged.
 */
export function restoringEdits({ before, after, paths }: Change, sides: Sides): Edits {
  const edits = new Map<string, string>();
  for (const path of paths.filter((one) => languageOf(one) && !sides.isTestSide(one))) {
    const kept = new Set(declarationsIn(after, path).map(({ qualifiedName }) => qualifiedName));
    const gone = declarationsIn(before, path).filter(
      ({ qualifiedName, node }) => !kept.has(qualifiedName) && node.range().start.column === 0,
    );
    const text = after.has(path)
      ? [after.read(path), ...new Set(gone.map(({ node }) => node.text()))]
      : [before.read(path)];
    if (gone.length > 0 || !after.has(path)) edits.set(path, `${text.join("\n\n")}\n`);
  }
  return edits;
}

export function declarationsIn(tree: Tree, path: string): readonly Declaration[] {
  return outlineOf(path, tree.read(path) ?? "")?.declarations ?? [];
}

function wordPattern(word: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\d_])${word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\d_])`, "u");
}
