import {
  type Activity,
  activityStore,
  NO_ACTIVITY,
  peekActivity,
  type ToolRun,
  type Turn,
} from "../repo/baseline/activity.ts";
import type { Repo } from "../repo/locate.ts";

const MAX_TURNS = 8;
const MAX_PROMPT_CHARACTERS = 6000;
/** A turn that has been silent this long was interrupted or crashed, which no client reports. */
const SILENCE_MS = 15 * 60 * 1000;

export function newTurn(sessionId: string, prompt: string, earlier?: Turn): Turn {
  const now = Date.now();
  const half = MAX_PROMPT_CHARACTERS / 2;
  return {
    id: `${now.toString(36)}-${process.pid.toString(36)}`,
    sessionId,
    prompt: prompt.length > MAX_PROMPT_CHARACTERS ? `${prompt.slice(0, half)}\n${prompt.slice(-half)}` : prompt,
    startedAt: now,
    activeAt: now,
    isLive: true,
    isUnchecked: false,
    changedPaths: [],
    attemptedPaths: [],
    toolCount: earlier?.toolCount ?? 0,
    subagents: earlier?.isUnchecked ? earlier.subagents : [],
  };
}

export function turnOf(activity: Activity | undefined, sessionId: string): Turn | undefined {
  return activity?.turns.find((turn) => turn.sessionId === sessionId);
}

/** Changes the session's turn, starting one if no prompt was seen, and marks it as active now. */
export function withTurn(
  activity: Activity,
  sessionId: string,
  change: (turn: Turn) => Partial<Turn> = (): object => ({}),
): Activity {
  const turn = turnOf(activity, sessionId) ?? newTurn(sessionId, "");
  const others = activity.turns.filter((other) => other.sessionId !== sessionId);
  const kept = others.filter((other, index) => isLive(other) || index >= others.length - MAX_TURNS);
  return { ...activity, turns: [...kept, { ...turn, isLive: true, activeAt: Date.now(), ...change(turn) }] };
}

export function isLive(turn: Turn): boolean {
  return (turn.isLive || turn.subagents.length > 0) && Date.now() - turn.activeAt < SILENCE_MS;
}

export function otherLiveTurns(activity: Activity, sessionId: string): Turn[] {
  return activity.turns.filter((turn) => turn.sessionId !== sessionId && isLive(turn));
}

/** The turns that are over for `sessionId`, as it is their session or theirs has gone silent, and that no Stop verified. */
export function unverifiedTurns(activity: Activity, sessionId: string): Turn[] {
  const isOver = (turn: Turn): boolean => turn.sessionId === sessionId || !isLive(turn);
  return activity.turns.filter((turn) => isOver(turn) && (turn.isLive || turn.isUnchecked));
}

/** The id of the run that stands for a subagent until one of its own tools is reported. */
export function subagentRunId(agentId: string): string {
  return `subagent ${agentId}`;
}

/** Once one of a subagent's tools is reported, its tools tell what it writes. */
export function withoutSubagentRun(activity: Activity, agentId: string | undefined): Activity {
  return agentId ? { ...activity, runs: activity.runs.filter(({ id }) => id !== subagentRunId(agentId)) } : activity;
}

export function noteReportingSubagent(repo: Repo, agentId: string): void {
  if (peekActivity(repo)?.runs.some(({ id }) => id === subagentRunId(agentId)))
    activityStore(repo).update((activity = NO_ACTIVITY) => withoutSubagentRun(activity, agentId));
}

export function isRunning(run: ToolRun): boolean {
  return run.end === undefined || run.end > Date.now();
}

/** Ends the runs that `endOf` gives a time for. */
export function endRuns(activity: Activity, endOf: (run: ToolRun) => number | undefined): Activity {
  return { ...activity, runs: activity.runs.map((run) => (run.end === undefined ? { ...run, end: endOf(run) } : run)) };
}

export function union(...lists: (readonly string[])[]): string[] {
  return [...new Set(lists.flat())];
}
