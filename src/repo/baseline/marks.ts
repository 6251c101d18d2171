import { lstatSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { shortHash } from "../../core/hash.ts";
import type { Tree } from "../../core/tree.ts";
import { git } from "../git.ts";
import { commonDir, type Repo } from "../locate.ts";
import { statFile } from "../trees.ts";

/** Changes whenever the file does, and costs no read. */
export function markOf(repo: Repo, path: string): string {
  return markFrom(statFile(repo, path));
}

/** Stands for a file's text, whatever its line ends. Null for no file. */
export type Fingerprint = string | null;

export function fingerprintOf(tree: Tree, path: string): Fingerprint {
  if (!tree.has(path)) return null;
  const text = tree.read(path) ?? "\0";
  return `${text.length}:${shortHash(text)}`;
}

export function indexMark(repo: Repo): string {
  return markFrom(lstatSync(join(repo.gitDir, "index"), { throwIfNoEntry: false }));
}

/** Changes when a stash is pushed, and changes back when it is popped. */
export function stashMark(repo: Repo): string {
  // A reftable keeps its reflogs in binary tables, which only git reads.
  if (lstatSync(join(commonDir(repo), "reftable"), { throwIfNoEntry: false }))
    return git(repo, ["for-each-ref", "--format=%(objectname)", "refs/stash"]) || "0";
  return String(lstatSync(join(commonDir(repo), "logs", "refs", "stash"), { throwIfNoEntry: false })?.size ?? 0);
}

/** When a file last changed. For one that is gone, that is when the nearest folder left did. */
export function changeTimeOf(repo: Repo, path: string): number {
  for (let file = join(repo.root, path); ; file = dirname(file)) {
    try {
      return lstatSync(file).ctimeMs;
    } catch (error) {
      if (file === dirname(file)) throw error;
    }
  }
}

function markFrom(stats: Stats | undefined): string {
  return stats ? `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}` : "gone";
}
