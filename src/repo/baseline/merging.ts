import { type Change, changeOver } from "../../core/tree.ts";
import { resolveCommit } from "../git.ts";
import type { Repo } from "../locate.ts";
import { Copies } from "./copies.ts";
import { isMerging } from "./history.ts";
import { findIncoming } from "./incoming.ts";
import { baselineTree } from "./tree.ts";
import { plainView, type WorktreeView } from "./view.ts";

/** A change from HEAD, less what the other side of a merge under way has done. */
export function withoutOtherSide(repo: Repo, change: Change): WorktreeView {
  const head = isMerging(repo) ? resolveCommit(repo, "HEAD") : undefined;
  if (!head) return plainView(change);
  const copies = new Copies(repo);
  const incoming = findIncoming(repo, { commit: head, files: [], reflogLength: Infinity }, head, copies, change.after);
  // A file that the resolution leaves as HEAD has it may have dropped what the other side added.
  const paths = [...new Set([...change.paths, ...incoming.taken.map(([path]) => path)])];
  const before = baselineTree(repo, [], incoming, copies, change.after, paths);
  return { ...plainView(changeOver(before, change.after, paths)), merges: incoming.merges };
}
