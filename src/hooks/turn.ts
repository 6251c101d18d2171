import type { Config } from "../core/config/schema.ts";
import { type Finding, isTracked } from "../core/finding.ts";
import { oneLine, plural } from "../core/text.ts";
import { type Change, replacePaths } from "../core/tree.ts";
import type { Activity, ToolRun, Turn } from "../repo/baseline/activity.ts";
import { forgetUsers, setStatus } from "../state/findings.ts";
import { endRuns, isLive, newTurn, otherLiveTurns, turnOf, union, unverifiedTurns, withTurn } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import type { PromptEvent, StopEvent } from "./events.ts";
import { prepareForEdits } from "./preparation.ts";
import { ownFindings, pathsOfOthers, review } from "./review.ts";
import { advanceBaseline, type Tracked, track } from "./tracker.ts";

/** How long a tool that never reported back is taken to have run. What changes later is the user's. */
const UNFINISHED_RUN_MS = 30_000;

export interface StartedTurn {
  readonly turn: Turn;
  readonly config: Config;
  /** The changed files that did not join the baseline. */
  readonly kept: readonly string[];
}

/**
 * Starts a turn. The user hands the tree over, so the baseline moves up to it, except for the files that `keep` names
 * and for work that no Stop has verified. The new turn answers for that work.
 */
export async function startTurn(
  hook: HookContext,
  { sessionId, prompt }: PromptEvent,
  keep: (findings: readonly Finding[], change: Change) => Promise<readonly string[]> | readonly string[],
): Promise<StartedTurn> {
  const tracked = track(hook, (activity) => withInterruptedRunsEnded(activity, sessionId));
  const { survey, activity } = tracked;
  const { findings, config } = await review(hook, tracked, "stop");
  const unverified = tellOfUnverifiedWork(hook, tracked);
  const wanted = union(await keep(findings, survey.change), unverified, [...hook.deadline.left]);

  const isAlone = !hasSubagents(turnOf(activity, sessionId)) && otherLiveTurns(activity, sessionId).length === 0;
  const advanced = isAlone ? advanceBaseline(hook, survey, wanted) : undefined;
  if (advanced && wanted.length === 0) forgetUsers(hook.repo);
  else if (advanced && advanced.survey.change.paths.length < survey.change.paths.length)
    await excuseSideEffects(hook, advanced, findings);

  const started = hook.updateActivity((current) => withNewTurn(hook, current, prompt, unverified));
  await prepareForEdits(hook, config);
  return { turn: turnOf(started, sessionId) as Turn, config, kept: (advanced?.survey ?? survey).change.paths };
}

/** For a prompt that the client wrote to carry on a turn. */
export function continueTurn(hook: HookContext): void {
  track(hook, (activity) => withTurn(activity, hook.event.sessionId));
}

/** Tells the user of the files that turns changed which were interrupted before Stop, and returns them. */
export function tellOfUnverifiedWork(hook: HookContext, { survey, activity }: Tracked): string[] {
  const changed = new Set(survey.change.paths);
  const turns = unverifiedTurns(activity, hook.event.sessionId);
  const paths = union(...turns.map(({ changedPaths }) => changedPaths.filter((path) => changed.has(path))));
  if (paths.length > 0) {
    const files = paths.length === 1 ? oneLine(paths.join()) : plural(paths.length, "file");
    hook.userNotices.add(`the agent's earlier change to ${files} is not verified yet. The next Stop checks it.`);
  }
  return paths;
}

/** One session's work, as Stop must verify it. */
export interface TurnReview {
  readonly turn: Turn;
  readonly config: Config;
  /** The baseline → the working tree. Files that only another session changed are in both as they are now. */
  readonly change: Change;
  /** This session's, notes too. */
  readonly findings: readonly Finding[];
  /** The files that only another session changed. */
  readonly othersPaths: readonly string[];
  /** The files that the gates had no time for. */
  readonly unjudgedPaths: readonly string[];
}

/** Judges the whole change at Stop. Gives undefined while a subagent is running, and the next Stop then does it. */
export async function reviewTurn(hook: HookContext, event: StopEvent): Promise<TurnReview | undefined> {
  const { sessionId, background } = event;
  const stored = turnOf(hook.readActivity(), sessionId);
  if (background ? background.hasAgent : stored && stored.subagents.length > 0 && isLive(stored)) {
    hook.updateActivity((activity) => withTurn(activity, sessionId, () => ({ isLive: false, isUnchecked: true })));
    return undefined;
  }

  const isOver = (run: ToolRun): boolean => run.sessionId === sessionId && !(run.isBackground && background?.hasShell);
  const tracked = track(hook, (activity) =>
    withTurn(
      endRuns(activity, (run) => (isOver(run) ? Date.now() : undefined)),
      sessionId,
    ),
  );
  const { survey, activity } = tracked;
  const reviewed = await review(hook, tracked, "stop");
  const turn = turnOf(activity, sessionId) as Turn;
  const rivals = activity.turns.filter((other) => other !== turn && (isLive(other) || other.activeAt > turn.startedAt));
  const others = pathsOfOthers(activity, sessionId, rivals);
  const findings = ownFindings(reviewed, sessionId);
  // A finding that this session is held to needs its file in the change.
  for (const { path } of findings.filter(isTracked)) others.delete(path);
  const { before, after } = survey.change;
  const paths = survey.change.paths.filter((path) => !others.has(path));
  return {
    turn,
    config: reviewed.config,
    change: others.size > 0 ? { before: replacePaths(after, paths, before.bytes), after, paths } : survey.change,
    findings,
    othersPaths: [...others],
    unjudgedPaths: [...hook.deadline.left],
  };
}

/** Records that Stop has answered. A turn that it holds goes on. */
export function endTurn(hook: HookContext, { isHeld }: { readonly isHeld: boolean }): void {
  const unjudgedPaths = [...hook.deadline.left];
  const ending = { isLive: isHeld, isUnchecked: unjudgedPaths.length > 0, subagents: [], unjudgedPaths };
  hook.attempt("The turn's end was not recorded.", () =>
    hook.updateActivity((activity) => withTurn(activity, hook.event.sessionId, () => ending)),
  );
}

/** The session's next turn, which takes over from every turn that no Stop verified. */
function withNewTurn(hook: HookContext, activity: Activity, prompt: string, changedPaths: readonly string[]): Activity {
  const { sessionId } = hook.event;
  const adopted = unverifiedTurns(activity, sessionId);
  const turns = activity.turns.map((turn) => {
    if (turn.sessionId === sessionId || isLive(turn)) return turn;
    return { ...turn, isLive: false, isUnchecked: false, hasDetachedProcess: false, unjudgedPaths: [] };
  });
  const touched = activity.touched.map(([path, touch]) => {
    const sessions = changedPaths.includes(path) ? union(touch.sessions ?? [], [sessionId]) : touch.sessions;
    return [path, { ...touch, sessions }] as const;
  });
  return withTurn({ ...activity, turns, touched }, sessionId, (earlier) => ({
    ...newTurn(sessionId, prompt, earlier),
    changedPaths,
    attemptedPaths: union(...adopted.map(({ attemptedPaths }) => attemptedPaths)),
    unjudgedPaths: [...hook.deadline.left],
    refusedEdits: [],
    hasDetachedProcess: false,
  }));
}

/**
 * A file that stays out of the baseline may have relied on one that joined it, as when a test moved from the first
 * to the second. The findings that appear for that reason are not the agent's.
 */
async function excuseSideEffects(hook: HookContext, advanced: Tracked, earlier: readonly Finding[]): Promise<void> {
  const known = new Set(earlier.filter(isTracked).map(({ id }) => id));
  const { findings } = await review(hook, advanced, "stop");
  const effects = findings.filter((finding) => isTracked(finding) && !known.has(finding.id));
  setStatus(hook.repo, effects, "users");
}

/** Whether a turn's Stop was put off for subagents that are still at work. */
function hasSubagents(turn: Turn | undefined): boolean {
  return turn?.isUnchecked === true && turn.subagents.length > 0 && isLive(turn);
}

function withInterruptedRunsEnded(activity: Activity, sessionId: string): Activity {
  const live = new Set(otherLiveTurns(activity, sessionId).map((turn) => turn.sessionId));
  const own = turnOf(activity, sessionId);
  const subagents = own?.isUnchecked ? own.subagents : [];
  const isOver = (run: ToolRun): boolean =>
    !live.has(run.sessionId) && !run.isBackground && !subagents.includes(run.agentId ?? "");
  // An edit that never reported back is the agent's only if its files hold what it would have written.
  const unfinished = activity.runs.filter((run) => run.paths && isOver(run));
  const turns = activity.turns.map((turn) => {
    const texts = unfinished.flatMap((run) => (run.sessionId === turn.sessionId && run.judged) || []);
    return { ...turn, refusedEdits: [...(turn.refusedEdits ?? []), ...texts] };
  });
  const runs = activity.runs.filter((run) => !unfinished.includes(run));
  return endRuns({ ...activity, turns, runs }, (run) =>
    isOver(run) ? Math.min(Date.now(), run.start + UNFINISHED_RUN_MS) : undefined,
  );
}
