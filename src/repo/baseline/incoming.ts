import { differs, type Tree } from "../../core/tree.ts";
import type { Repo } from "../locate.ts";
import { pathsBetween } from "../status.ts";
import { commitTree } from "../trees.ts";
import type { Copies } from "./copies.ts";
import { arrivalsSince } from "./history.ts";
import type { Incoming, Merge, Pin } from "./record.ts";
import { baselineTree } from "./tree.ts";

/** Applies each arrival to the baseline by whole files: one that only they changed takes their content. */
export function findIncoming(
  repo: Repo,
  baseline: Pin,
  head: string | undefined,
  copies: Copies,
  working: Tree,
): Incoming {
  const recorded = new Set(baseline.files.map(([path]) => path));
  const taken = new Map<string, string>();
  const merges: Merge[] = [];
  let commit = baseline.commit;

  for (const { isSwitch, base, theirs } of arrivalsSince(repo, baseline, head)) {
    const theirPaths = pathsBetween(repo, base, theirs);
    const ourPaths = new Set([...recorded, ...taken.keys(), ...pathsBetween(repo, base, commit)]);
    const shared = theirPaths.filter((path) => ourPaths.has(path));
    const ours = baselineTree(repo, baseline.files, { commit, taken: [...taken], merges }, copies, working, shared);
    const ancestor = commitTree(repo, base, shared);
    const contested = new Set(shared.filter((path) => differs(ours, ancestor, path)));
    if (contested.size > 0) merges.push({ base, theirs, paths: [...contested] });
    for (const path of isSwitch ? shared : theirPaths) if (!contested.has(path)) taken.set(path, theirs);
    if (isSwitch) commit = theirs;
  }
  return { commit, taken: [...taken], merges };
}
