import { existsSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent } from "../files.ts";
import { git, resolveCommit } from "../git.ts";
import type { Repo } from "../locate.ts";
import type { Pin } from "./record.ts";

/** Work from elsewhere: a switch replaces the tree, and a merge adds what happened from `base` to `theirs`. */
export interface Arrival {
  readonly isSwitch: boolean;
  readonly base?: string;
  readonly theirs: string;
}

interface Move {
  readonly from?: string;
  readonly to: string;
  readonly action: string;
}

const MAKES_COMMIT = /^(?:commit|cherry-pick|revert|am)\b|^(?:merge|pull)\b.*: Merge made by/;
const REBASE_STEP = /^(?:rebase|pull)\b[^:]*\((\w+)\):/;

export function reflogLength(repo: Repo, head: string | undefined): number {
  return head ? Number(git(repo, ["rev-list", "--walk-reflogs", "--count", "HEAD", "--"], { accept: [128] })) : 0;
}

/** Changes whenever `arrivalsSince` may. */
export function historyMark(repo: Repo, head: string | undefined): string {
  return [head, ...mergeHeads(repo), isRebasing(repo) && `rebasing ${resolveCommit(repo, "REBASE_HEAD")}`].join();
}

/**
 * What HEAD holds of commits that were not made here since the baseline was pinned. It is derived afresh from
 * the reflog each time, so an aborted merge or a switch back leaves no trace, and a detour launders nothing.
 */
export function arrivalsSince(repo: Repo, baseline: Pin, head: string | undefined): Arrival[] {
  const pinned = baseline.commit;
  if (!head) return [];
  if (isRebasing(repo)) return arrivalsInRebase(repo, pinned, head);
  const merging = mergeHeads(repo);
  if (head === pinned && merging.length === 0) return [];

  const moves = movesSince(repo, baseline, head);
  const [first, ...others] = foreignTips([head, ...merging], ownCommits(repo, moves));
  const arrivals: Arrival[] = [];
  const isSwitch = first !== undefined && first !== pinned && isSwitchTarget(repo, first, pinned, moves);
  if (isSwitch) arrivals.push({ isSwitch, base: pinned, theirs: first });
  const ours = [isSwitch ? first : pinned].filter((commit) => commit !== undefined);
  for (const theirs of others) {
    const base = ours.length > 0 ? mergeBase(repo, theirs, ours) : undefined;
    if (base !== theirs) arrivals.push({ isSwitch: false, base, theirs });
    ours.push(theirs);
  }
  return arrivals;
}

/** Later commits are not replayed yet, so the tree counts as switched, with the commit in hand merged into it. */
function arrivalsInRebase(repo: Repo, pinned: string | undefined, head: string): Arrival[] {
  const picked = resolveCommit(repo, "REBASE_HEAD");
  const arrivals: Arrival[] = [{ isSwitch: true, base: pinned, theirs: head }];
  return picked
    ? [...arrivals, { isSwitch: false, base: resolveCommit(repo, `${picked}^`), theirs: picked }]
    : arrivals;
}

/** Oldest first. */
function movesSince(repo: Repo, baseline: Pin, head: string): Move[] {
  const count = reflogLength(repo, head) - baseline.reflogLength;
  if (count <= 0) return [];
  const format = ["--walk-reflogs", "--no-show-signature", `--max-count=${count}`, "--format=%H %gs"];
  let from = baseline.commit;
  return git(repo, ["log", ...format, "HEAD", "--"])
    .split("\n")
    .reverse()
    .map((line) => {
      const space = line.indexOf(" ");
      const move = { from, to: line.slice(0, space), action: line.slice(space + 1) };
      from = move.to;
      return move;
    });
}

/** The commits made here, each with the commits that it builds on. A rebase counts as a merge of its two ends. */
function ownCommits(repo: Repo, moves: readonly Move[]): Map<string, string[]> {
  const own = new Map<string, string[]>();
  let rebase: Move | undefined;
  for (const move of moves) {
    const step = REBASE_STEP.exec(move.action)?.[1];
    const from = move.from ? [move.from] : [];
    if (step === "start") rebase = move;
    else if (step === "finish" || step === "abort") {
      const isRewritten = step === "finish" && move.to !== rebase?.to && move.to !== rebase?.from;
      if (rebase?.from && isRewritten) own.set(move.to, [rebase.from, rebase.to]);
      rebase = undefined;
    } else if (!step && MAKES_COMMIT.test(move.action) && move.to !== move.from) {
      const isMerge = /^(?:commit \(merge\)|merge|pull)/.test(move.action);
      own.set(move.to, isMerge ? git(repo, ["rev-parse", `${move.to}^@`]).split("\n") : from);
    }
  }
  return own;
}

/** The nearest commits below `heads` that were not made here, first parents first. */
function foreignTips(heads: readonly string[], own: ReadonlyMap<string, string[]>): string[] {
  const visited = new Set<string>();
  const visit = (commit: string): string[] => {
    if (visited.has(commit)) return [];
    visited.add(commit);
    return own.get(commit)?.flatMap(visit) ?? [commit];
  };
  return heads.flatMap(visit);
}

/** A reset into the baseline's own past drops work rather than bringing any in. */
function isSwitchTarget(repo: Repo, tip: string, pinned: string | undefined, moves: readonly Move[]): boolean {
  const actions = moves.filter(({ to }) => to === tip).map(({ action }) => action);
  if (actions.some((action) => action.startsWith("checkout:"))) return true;
  return actions.length > 0 && (!pinned || mergeBase(repo, tip, [pinned]) !== tip);
}

function mergeBase(repo: Repo, commit: string, others: readonly string[]): string | undefined {
  return git(repo, ["merge-base", commit, ...others], { accept: [1] }) || undefined;
}

export function isMerging(repo: Repo): boolean {
  return mergeHeads(repo).length > 0;
}

/** Unlike other refs, these lie in a plain file under reftable too. */
function mergeHeads(repo: Repo): string[] {
  return readIfPresent(join(repo.gitDir, "MERGE_HEAD"))?.split("\n").filter(Boolean) ?? [];
}

function isRebasing(repo: Repo): boolean {
  return ["rebase-merge", "rebase-apply/rebasing"].some((name) => existsSync(join(repo.gitDir, name)));
}
