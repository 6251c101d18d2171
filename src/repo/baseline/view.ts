import { once } from "../../core/lazy.ts";
import { type Change, replacePaths, type Tree } from "../../core/tree.ts";
import type { Repo } from "../locate.ts";
import { workingTree } from "../trees.ts";
import type { Activity } from "./activity.ts";
import type { Copies } from "./copies.ts";
import type { HiddenFile } from "./hidden.ts";
import { baselineStore, type Merge } from "./record.ts";
import { baselineTree } from "./tree.ts";

/** The agent's work in a worktree, with all that is needed to judge it fairly. */
export interface WorktreeView {
  readonly change: Change;
  readonly merges: readonly Merge[];
  /** Files that git counts as in conflict. */
  readonly unmerged: readonly string[];
  /** Changed paths whose baseline content may only be lying in a stash. */
  readonly stashed: readonly string[];
  readonly hidden: readonly HiddenFile[];
}

export function plainView(change: Change): WorktreeView {
  return { change, merges: [], unmerged: [], stashed: [], hidden: [] };
}

/** The view from what the hooks remember, which takes no child. Its paths may include some that no longer differ. */
export function rememberedView(repo: Repo, activity: Activity, copies: Copies): WorktreeView {
  const working = workingTree(repo);
  const touched = new Map(activity.touched);
  const withoutCopy = once(() => {
    const baseline = baselineStore(repo).read();
    const paths = activity.touched.flatMap(([path, { original }]) => (original === undefined ? [path] : []));
    return baseline?.last && baselineTree(repo, baseline.files, baseline.last.incoming, copies, working, paths);
  });
  const before = replacePaths(working, touched.keys(), (path) => {
    const original = touched.get(path)?.original;
    return original === undefined ? withoutCopy()?.bytes(path) : copies.read(original, path, working);
  });
  return plainView({ before, after: working, paths: [...touched.keys()] });
}

/** Whether a file in conflict still holds git's markers. It is judged once they are gone. */
export function isInConflict(path: string, unmerged: readonly string[], tree: Tree): boolean {
  return unmerged.includes(path) && /^<{7}(?: |$)/m.test(tree.read(path) ?? "");
}
