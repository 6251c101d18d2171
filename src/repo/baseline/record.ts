import type { Repo } from "../locate.ts";
import { openStore, type Store, statePath } from "../state.ts";

/** A file's content: the name of its copy, its size and time where no copy is kept, or null for no file. */
export type Entry = string | { readonly size: number; readonly modifiedMs: number } | null;

/** Pairs rather than an object, because a path can be `constructor`. */
export type ByPath<T> = readonly (readonly [path: string, value: T])[];

/** A merge, pull or switch in which both sides changed `paths`. */
export interface Merge {
  /** Undefined for unrelated histories. */
  readonly base?: string;
  readonly theirs: string;
  readonly paths: readonly string[];
}

/** What pulls, merges, rebases and switches have brought in since the baseline was pinned. */
export interface Incoming {
  /** The commit that stands in for the pinned one. */
  readonly commit?: string;
  /** Files that take their content from another commit. */
  readonly taken: ByPath<string>;
  readonly merges: readonly Merge[];
}

/** What the last survey of the worktree found, so that the next reads only what has changed since. */
export interface LastSurvey {
  readonly time: number;
  readonly historyMark: string;
  readonly incoming: Incoming;
  readonly indexMark: string;
  readonly flagged: readonly string[];
  readonly hasNewExcludes: boolean;
  readonly marks: ByPath<string>;
  readonly changed: readonly string[];
}

/** The tree as the user last handed it over. */
export interface Baseline {
  /** Undefined before the first commit. */
  readonly commit?: string;
  /** The files that differ from that commit. */
  readonly files: ByPath<Entry>;
  readonly reflogLength: number;
  readonly stashMark: string;
  /** The text of git's `info/exclude`. */
  readonly excludes: string;
  /** The files that the user marked assume-unchanged or skip-worktree. */
  readonly flagged: readonly string[];
  readonly last?: LastSurvey;
}

/** The part of a baseline that says what it holds, and since when. */
export type Pin = Pick<Baseline, "commit" | "files" | "reflogLength">;

export function baselineStore(repo: Repo): Store<Baseline> {
  return openStore<Baseline>(statePath(repo, "baseline.json"), 1, ({ files, flagged }) =>
    [files, flagged].every(Array.isArray),
  );
}
