import { readFileSync } from "node:fs";
import type { Repo } from "../locate.ts";
import { openStore, type Store, statePath } from "../state.ts";
import type { Fingerprint } from "./marks.ts";
import type { ByPath, Entry } from "./record.ts";

const VERSION = 1;

/** `slight` rules out an undo command that would discard the file's text. The user is told of a `real` one too. */
export type Doubt = "slight" | "real";

/** A file that may differ from the baseline. */
export interface Touch {
  /** The baseline's content, where it is at hand without git. */
  readonly original?: Entry;
  /** `original` was taken from disk just before an edit, so it may hold a change of the user's. */
  readonly isCaptured?: boolean;
  /** The file's size, times and inode (`markOf`) when a hook last saw it. */
  readonly mark: string;
  /** Its size less the baseline's, which tells without a read where tests may have moved from. */
  readonly growth?: number;
  /** The sessions that changed it. */
  readonly sessions?: readonly string[];
  /** Set where some of its change may be the user's. */
  readonly doubt?: Doubt;
}

/** The time during which one of the agent's tools could write. */
export interface ToolRun {
  readonly id: string;
  readonly sessionId: string;
  readonly agentId?: string;
  readonly start: number;
  readonly end?: number;
  /** The only files that it can write; undefined for any. */
  readonly paths?: readonly string[];
  /** What `paths` will hold, where that was judged before the tool and needs no second look. */
  readonly judged?: ByPath<Fingerprint>;
  /** The hook after it has work to do even then. */
  readonly needsAfterHook?: boolean;
  /** The last parts of the paths that its command names. */
  readonly names?: readonly string[];
  /** It goes on after the client reports it done. */
  readonly isBackground?: boolean;
  /** It serves or watches until it is stopped, and writes only as it starts. */
  readonly isServer?: boolean;
}

export interface Turn {
  readonly id: string;
  readonly sessionId: string;
  readonly prompt: string;
  readonly startedAt: number;
  readonly activeAt: number;
  readonly isLive: boolean;
  /** It ended without a Stop that verified it, so the next turn inherits what it changed. */
  readonly isUnchecked: boolean;
  readonly changedPaths: readonly string[];
  readonly attemptedPaths: readonly string[];
  readonly toolCount: number;
  /** Files that it changed and that no hook has judged since. */
  readonly unjudgedPaths?: readonly string[];
  /** What its refused edits would have written. Should a file come to hold that in this turn, the agent did it. */
  readonly refusedEdits?: ByPath<Fingerprint>;
  /** It started a process that the client does not track, which may write at any later time. */
  readonly hasDetachedProcess?: boolean;
  readonly subagents: readonly string[];
}

/** What the agents have been doing in one worktree. Every edit reads and writes it, so it stays small. */
export interface Activity {
  readonly touched: ByPath<Touch>;
  /** A merge or a stash is under way, so `touched` alone cannot tell the baseline. */
  readonly needsSurvey: boolean;
  readonly surveyedAt: number;
  /** How far the file system's clock was ahead of ours at the last survey. */
  readonly clockSkewMs?: number;
  /** The tools that ran since the last survey, or still do. */
  readonly runs: readonly ToolRun[];
  readonly turns: readonly Turn[];
}

export const NO_ACTIVITY: Activity = {
  touched: [],
  needsSurvey: true,
  surveyedAt: 0,
  runs: [],
  turns: [],
};

export function activityFile(repo: Repo): string {
  return statePath(repo, "activity.json");
}

/** Reads the record past its store, which would set a corrupt one aside before a hook could report that. */
export function peekActivity(repo: Repo): Activity | undefined {
  try {
    const stored = JSON.parse(readFileSync(activityFile(repo), "utf8"));
    return stored.version === VERSION && isActivity(stored) ? stored : undefined;
  } catch {
    return undefined;
  }
}

export function activityStore(repo: Repo): Store<Activity> {
  return openStore(activityFile(repo), VERSION, isActivity);
}

function isActivity({ touched, runs, turns }: Activity): boolean {
  return [touched, runs, turns].every(Array.isArray);
}
