import { posix } from "node:path";
import { groupBy } from "./groups.ts";
import { memoize } from "./lazy.ts";
import type { Tree } from "./tree.ts";

/** The folders that hold `path`, the nearest first. The root is `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." || folder === path ? ["."] : [folder, ...foldersAbove(folder)];
}

/** The nearest file called `name` in a folder above `path`. */
export function nearestFile(tree: Tree, path: string, name: string): string | undefined {
  return nearestFrom(tree)(name)(posix.dirname(path));
}

/** The same, in a folder or above it. It is kept, as each import of each file asks for its manifest. */
export const nearestFrom = memoize((tree: Tree) =>
  memoize((name: string) =>
    memoize((start: string): string | undefined =>
      [start, ...(start === "." ? [] : foldersAbove(start))]
        .map((folder) => posix.join(folder, name))
        .find((file) => tree.has(file)),
    ),
  ),
);

/** The first of `candidates` that is a file inside the repository, as a list of one or none. */
export function firstFile(tree: Tree, candidates: readonly string[]): string[] {
  for (const candidate of candidates) {
    // One import is tried at dozens of paths, and few of them need normalising.
    const isPlain = !/(?:^|\/)\.*(?:\/|$)/.test(candidate);
    const path = isPlain ? candidate : posix.normalize(candidate);
    if ((isPlain || !/^(?:\.\.(?:\/|$)|\/)/.test(path)) && tree.has(path)) return [path];
  }
  return [];
}

/** The files directly in `folder`. Lists the tree. */
export function filesIn(tree: Tree, folder: string): readonly string[] {
  return byFolder(tree).get(folder) ?? [];
}

/** The files called `name`, wherever they are. Lists the tree. */
export function filesNamed(tree: Tree, name: string): readonly string[] {
  return byName(tree).get(name) ?? [];
}

const byFolder = memoize((tree: Tree) => groupBy(tree.list(), posix.dirname));
const byName = memoize((tree: Tree) => groupBy(tree.list(), posix.basename));
