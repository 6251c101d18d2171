import { memoize, once } from "../../core/lazy.ts";
import { type Change, differs, replacePaths, type Tree } from "../../core/tree.ts";
import type { Repo } from "../locate.ts";
import { WORK_FOLDER } from "../state.ts";
import { pathsBetween, readStatus } from "../status.ts";
import { commitTree, workingTree } from "../trees.ts";
import type { Activity } from "./activity.ts";
import { type Author, authorOf } from "./authorship.ts";
import { filesWithCaptures } from "./captures.ts";
import { findConcealment } from "./concealment.ts";
import type { Copies } from "./copies.ts";
import { historyMark } from "./history.ts";
import { findIncoming } from "./incoming.ts";
import { markOf, stashMark } from "./marks.ts";
import type { Baseline, LastSurvey } from "./record.ts";
import { baselineTree } from "./tree.ts";
import { isInConflict, type WorktreeView } from "./view.ts";
import { WATCHED } from "./watched.ts";

export interface Survey extends WorktreeView {
  /** The baseline with the user's edits taken in, ready to be stored. */
  readonly baseline: Baseline & { readonly last: LastSurvey };
  /** Submodules with changes. Each has a baseline of its own. */
  readonly submodules: readonly string[];
  /** What the agent has changed since the last survey, other than through an edit that was judged. */
  readonly movedByAgent: readonly string[];
  /** Who made each of those changes, where the record of running tools tells. */
  readonly authors: ReadonlyMap<string, Author | undefined>;
  /** The user's edits that this survey took into the baseline: the old baseline → the new. */
  readonly takenIn: Change;
  /** Files with changes of the agent's that the user has changed too since then. */
  readonly movedByUser: readonly string[];
}

/**
 * Compares the worktree with the baseline, and writes nothing. `author` names who made every change;
 * without it, a change is the agent's when one of its tools was running at the time.
 */
export function surveyWorktree(
  repo: Repo,
  pinned: Baseline,
  activity: Activity,
  copies: Copies,
  author?: "agent" | "user",
): Survey {
  const time = Date.now();
  const { last } = pinned;
  const { head, dirty, unmerged, submodules } = readStatus(repo);
  const working = workingTree(repo);
  const files = filesWithCaptures(repo, pinned, activity, copies, working);
  const history = historyMark(repo, head);
  const isSameHistory = last?.historyMark === history;
  const incoming = isSameHistory
    ? last.incoming
    : findIncoming(repo, { ...pinned, files: [...files] }, head, copies, working);
  const baselineOver = (paths: readonly string[]): Tree =>
    baselineTree(repo, [...files], incoming, copies, working, paths);

  const [lastMarks, wasChanged] = [new Map(last?.marks), new Set(last?.changed)];
  const judgedMarks = new Map(activity.touched.map(([path, { mark }]) => [path, mark]));
  const isKnown = (path: string): boolean => wasChanged.has(path) || judgedMarks.has(path);
  const listed = [
    ...dirty,
    ...(isSameHistory ? [] : pathsBetween(repo, incoming.commit, head)),
    ...incoming.taken.map(([path]) => path),
    ...incoming.merges.flatMap(({ paths }) => paths),
    ...files.keys(),
    ...lastMarks.keys(),
    ...WATCHED,
  ].filter((path) => !path.startsWith(`${WORK_FOLDER}/`));
  const mayBeAgents = author ? author === "agent" : activity.runs.some(({ paths }) => !paths);
  const concealment = findConcealment(repo, pinned, { mayBeAgents, listed, isKnown, working, baselineOver });
  const marks = new Map([...new Set([...listed, ...concealment.unlisted])].map((path) => [path, markOf(repo, path)]));

  // Only the files whose mark has changed since the last survey are read.
  const hasMoved = (path: string): boolean => marks.get(path) !== lastMarks.get(path);
  const isStale = (path: string): boolean => !isSameHistory || hasMoved(path);
  const unsure = [...marks.keys()].filter((path) => isStale(path) && !copies.isOnDisk(files.get(path), path));
  const before = baselineOver([...new Set([...unsure, ...wasChanged])]);
  const isListedByGit = once(() => new Set([...dirty, ...concealment.unlisted]));
  const atHead = commitTree(
    repo,
    head,
    unsure.filter((path) => marks.get(path) === "gone"),
  );
  const isLeftOutOfCheckout = (path: string): boolean =>
    !working.has(path) && !isListedByGit().has(path) && atHead.has(path);
  const authorFor = memoize((path: string) => authorOf(repo, path, activity, working));
  const isAgents = (path: string): boolean => (author ? author === "agent" : authorFor(path) !== undefined);

  // The user's edit joins the baseline, unless the file also holds work of the agent's.
  const changed = [...wasChanged].filter((path) => !isStale(path));
  const moved = { byAgent: [] as string[], byUser: [] as string[], takenIn: new Set<string>() };
  for (const path of unsure) {
    const isUnseen = hasMoved(path) && judgedMarks.get(path) !== marks.get(path);
    const isChanged = differs(before, working, path) && !isLeftOutOfCheckout(path);
    if (isUnseen && (isChanged || isKnown(path)) && isAgents(path)) moved.byAgent.push(path);
    else if (isUnseen && isKnown(path)) moved.byUser.push(path);
    else if (isUnseen && isChanged && !isInConflict(path, unmerged, working)) moved.takenIn.add(path);
    if (isChanged && !moved.takenIn.has(path)) changed.push(path);
  }
  for (const path of moved.takenIn) files.set(path, copies.ofWorkingFile(working, path));

  const pinnedFiles = new Map(pinned.files);
  const takenIn = [...files].flatMap(([path, entry]) => (entry === pinnedFiles.get(path) ? [] : [path]));

  changed.sort();
  const taken = incoming.taken.filter(([path]) => !moved.takenIn.has(path));
  const mayBeStashed = (path: string): boolean => files.has(path) && !isListedByGit().has(path);
  return {
    change: { before: replacePaths(working, changed, before.bytes), after: working, paths: changed },
    merges: incoming.merges,
    unmerged,
    stashed: stashMark(repo) === pinned.stashMark ? [] : changed.filter(mayBeStashed),
    hidden: concealment.byAgent,
    baseline: {
      ...pinned,
      ...concealment.baseline,
      files: [...files],
      last: {
        ...concealment.last,
        time,
        historyMark: history,
        incoming: { ...incoming, taken },
        marks: [...marks],
        changed,
      },
    },
    submodules,
    movedByAgent: moved.byAgent,
    authors: new Map(moved.byAgent.map((path) => [path, authorFor(path)])),
    movedByUser: moved.byUser,
    takenIn: {
      before: baselineTree(repo, pinned.files, incoming, copies, working, takenIn),
      after: baselineOver(takenIn),
      paths: takenIn,
    },
  };
}
