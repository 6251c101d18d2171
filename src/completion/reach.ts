import type { Tree } from "../core/tree.ts";
import { reachedFiles } from "../languages/imports.ts";

/** Whether `file` is one of `paths`, or imports one, directly or not. */
export function reachesAny(tree: Tree, file: string, paths: readonly string[]): boolean {
  return paths.length > 0 && (paths.includes(file) || reachedFiles(tree, file).some((path) => paths.includes(path)));
}
