import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isForeign, isTestPath } from "../../core/file-roles.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import { LANGUAGES, languageOf } from "../../languages/registry.ts";
import type { ScratchCopy } from "../../repo/scratch/copy.ts";
import { isCode } from "../affected/scope.ts";
import { loadLanguages } from "./languages.ts";

/** A syntax error in every language. */
export const BROKEN_SOURCE = ")]} broken by truegreen, to prove that this copy is the one under test\n";
const PACKAGE_FILES = Object.values(LANGUAGES).flatMap(({ packageFiles = {} }) => Object.keys(packageFiles));

/**
 * Proves that a run in the copy reads the copy's versions of the changed source: breaks them, and asks
 * `resultChanges` to run again and compare. Where no test loads them, the rest of their packages stands in.
 * False means that nothing can be concluded from this copy. The copy is left as it was.
 */
export async function proveIsolation(
  copy: ScratchCopy,
  change: { readonly paths: readonly string[]; readonly after: Tree },
  resultChanges: () => Promise<boolean>,
): Promise<boolean> {
  const languages = await loadLanguages();
  // Breaking a build script stops the runner wherever the source comes from.
  const isBreakable = (path: string): boolean =>
    isSource(path) && !languages.of(path)?.tooling?.test(path) && existsSync(join(copy.root, path));
  const changed = change.paths.filter(isBreakable);
  // The copy and the real tree then hold the same source.
  if (changed.length === 0) return true;
  if (await whileBroken(copy, changed, resultChanges)) return true;

  const packageOf = memoize((folder: string): string =>
    folder === "." || PACKAGE_FILES.some((name) => change.after.has(`${folder}/${name}`))
      ? folder
      : packageOf(posix.dirname(folder)),
  );
  const unitOf = (path: string): string => `${languageOf(path)} ${packageOf(posix.dirname(path))}`;
  const units = new Set(changed.map(unitOf));
  const mates = change.after.list().filter((path) => units.has(unitOf(path)) && isBreakable(path));
  return mates.some((path) => !changed.includes(path)) && (await whileBroken(copy, mates, resultChanges));
}

/** Runs `work` while none of `paths` can be compiled or loaded. */
export async function whileBroken<T>(copy: ScratchCopy, paths: readonly string[], work: () => Promise<T>): Promise<T> {
  const undo = copy.apply(new Map(paths.map((path) => [path, BROKEN_SOURCE])));
  try {
    return await work();
  } finally {
    copy.apply(undo);
  }
}

/** The project's own code, as opposed to its tests, tooling and data. */
export function isSource(path: string): boolean {
  return languageOf(path) !== undefined && !isTestPath(path) && !isForeign(path) && isCode(path);
}
