import { statSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import type { Tree } from "../../core/tree.ts";
import type { Repo } from "../locate.ts";
import { statePath } from "../state.ts";
import type { Activity, Doubt, ToolRun } from "./activity.ts";
import { changeTimeOf, fingerprintOf } from "./marks.ts";

/** File times come from a coarser clock than ours, and on some file systems in whole seconds. */
const CLOCK_LAG_MS = 12;
const WHOLE_SECONDS_LAG_MS = 2000;
/** The difference between two clocks is measured no better than this. */
const SKEW_ERROR_MS = 100;
/** The user is unlikely to have saved a file within so short a command. */
const BRIEF_RUN_MS = 1500;

/** The session whose agent changed a file. */
export interface Author {
  readonly sessionId: string;
  /** Set unless its tool call named the file: only the time then speaks for it, and the user may have saved just then. */
  readonly doubt?: Doubt;
}

/** Who changed `path` since the last survey. Undefined for the user. */
export function authorOf(repo: Repo, path: string, activity: Activity, working: Tree): Author | undefined {
  const writer =
    activity.runs.findLast(({ paths }) => paths?.includes(path)) ??
    activity.turns.find(({ isLive, refusedEdits = [] }) => isLive && holdsAny(working, path, refusedEdits));
  if (writer) return { sessionId: writer.sessionId };

  const running = runningAtChange(repo, path, activity);
  const naming = running.findLast(({ names }) => names?.includes(posix.basename(path)));
  if (naming) return { sessionId: naming.sessionId };
  // Of commands that overlap, the one that started last is the shorter, and so the likelier to have written just then.
  const run = running.toSorted((one, other) => one.start - other.start).at(-1);
  if (!run) return undefined;
  const isBrief = running.length === 1 && (run.end ?? Date.now()) - run.start < BRIEF_RUN_MS;
  return { sessionId: run.sessionId, doubt: isBrief ? "slight" : "real" };
}

/** Whether the file holds one of the texts that `edits` give for it. */
export function holdsAny(tree: Tree, path: string, edits: NonNullable<ToolRun["judged"]>): boolean {
  return edits.some(([edited, fingerprint]) => edited === path && fingerprint === fingerprintOf(tree, path));
}

/** How far the file system's clock is ahead of ours, as on NFS or in a virtual machine's shared folder. */
export function measureClockSkew(repo: Repo): number {
  const probe = statePath(repo, "clock");
  const before = Date.now();
  writeFileSync(probe, "\n");
  const [time, after] = [statSync(probe).ctimeMs, Date.now()];
  return time >= before - lagOf(time) && time <= after + 1 ? 0 : Math.round(time - (before + after) / 2);
}

/** The commands that could write anywhere and were running when `path` changed. */
function runningAtChange(repo: Repo, path: string, { runs, surveyedAt, clockSkewMs = 0 }: Activity): ToolRun[] {
  const commands = runs.filter(({ paths }) => !paths);
  if (commands.length === 0) return [];
  const stamp = changeTimeOf(repo, path);
  const [time, lag] = [stamp - clockSkewMs, lagOf(stamp)];
  const error = clockSkewMs === 0 ? 1 : lag + SKEW_ERROR_MS;
  // An impossible time tells nothing: the file came with a moved folder, or lies on a disk with yet another clock.
  if (time < surveyedAt - lag - error || time > Date.now() + error) return commands;
  return commands.filter(({ start, end = Infinity }) => time >= start - Math.max(lag, error) && time <= end + error);
}

function lagOf(fileTime: number): number {
  return fileTime % 1000 === 0 ? WHOLE_SECONDS_LAG_MS : CLOCK_LAG_MS;
}
