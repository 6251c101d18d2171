import { groupBy } from "../core/groups.ts";
import { growthOf } from "../core/tree.ts";
import {
  type Activity,
  activityFile,
  activityStore,
  type Doubt,
  NO_ACTIVITY,
  type Touch,
} from "../repo/baseline/activity.ts";
import { measureClockSkew } from "../repo/baseline/authorship.ts";
import { advance, pinToHead, pinToWorkingTree } from "../repo/baseline/pin.ts";
import { baselineStore } from "../repo/baseline/record.ts";
import { type Survey, surveyWorktree } from "../repo/baseline/survey.ts";
import { withLock } from "../repo/lock.ts";
import { removeOldDrafts } from "../repo/state.ts";
import { isLive, isRunning, turnOf, union, withTurn } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import type { HookEvent } from "./events.ts";

/** Past this many in one survey, a changed file's baseline is fetched from git when an edit needs it. */
const MAX_NEW_COPIES = 100;
/** A run that nothing has ended by then lost its client. */
const MAX_RUN_MS = 60 * 60 * 1000;

export interface Tracked {
  readonly survey: Survey;
  readonly activity: Activity;
}

/** Surveys the worktree, and stores what changed and who changed it. The first survey pins the baseline. */
export function track(
  hook: HookContext,
  prepare: (activity: Activity) => Activity = (same): Activity => same,
): Tracked {
  const { repo, copies, event } = hook;
  return withLock(activityFile(repo), () => {
    const stored = activityStore(repo).read();
    const activity = { ...prepare(stored ?? NO_ACTIVITY), clockSkewMs: measureClockSkew(repo) };
    const baseline = baselineStore(repo).read();
    if (baseline) {
      // Without the record of which tools ran, nothing can be put down to the user, or taken as verified.
      const author = stored && !isOnlyHook(event, stored) ? undefined : "agent";
      const survey = surveyWorktree(repo, baseline, activity, copies, author);
      const doubt = stored && doubtOfUsersEdits(event, stored);
      if (doubt) hook.takenForUsers.push(survey.takenIn);
      hook.doubt ??= doubt;
      const credited = stored ? survey : { ...survey, movedByAgent: survey.change.paths };
      return store(hook, credited, activity, survey.baseline.last.historyMark === baseline.last?.historyMark);
    }
    const isBeforeAgentsWork =
      event.type === "session-start" || event.type === "prompt" || (event.type === "before-tool" && repo.isAway);
    const isHandover = isBeforeAgentsWork && !hook.hasLostState && !stored;
    const survey = isHandover ? pinToWorkingTree(repo, copies) : pinToHead(repo, copies);
    if (!survey.baseline.commit) {
      hook.notices.add(
        "This repository has no commit yet, so the baseline is its files as they are now. Earlier changes went unchecked.",
      );
    }
    return store(hook, survey, activity, false);
  });
}

/** Whether the agent could have written something of which no hook was told. */
function doubtOfUsersEdits({ type }: HookEvent, { turns, runs }: Activity): Doubt | undefined {
  const wasCutOff = type === "prompt" && runs.some(({ paths, end, isBackground }) => !paths && !end && !isBackground);
  if (wasCutOff || turns.some(({ hasDetachedProcess }) => hasDetachedProcess)) return "real";
  return turns.some(isLive) ? "slight" : undefined;
}

/** If neither a turn's prompt nor any of its tools was reported, only the Stop hook is running. */
function isOnlyHook({ type, sessionId }: HookEvent, activity: Activity): boolean {
  const turn = turnOf(activity, sessionId);
  return type === "stop" && !turn?.prompt && !turn?.toolCount;
}

/** Moves the baseline up to the working tree, except for `kept`, unless someone has worked there since `seen`. */
export function advanceBaseline(hook: HookContext, seen: Survey, kept: readonly string[]): Tracked | undefined {
  const { repo, copies } = hook;
  return withLock(activityFile(repo), () => {
    const activity = activityStore(repo).read() ?? NO_ACTIVITY;
    if (activity.runs.length > 0 || baselineStore(repo).read()?.last?.time !== seen.baseline.last.time)
      return undefined;
    const survey = { ...advance(repo, seen, kept, copies), movedByAgent: [], authors: new Map() };
    const tracked = store(hook, survey, activity, false);
    copies.prune([
      ...survey.baseline.files.map(([, entry]) => entry),
      ...tracked.activity.touched.map(([, touch]) => touch.original),
    ]);
    removeOldDrafts(repo);
    return tracked;
  });
}

/** The baseline is written first: if the rest is lost, the runs that remain force another survey. */
function store(hook: HookContext, survey: Survey, earlier: Activity, isSameBaseline: boolean): Tracked {
  const { repo, copies, event } = hook;
  hook.submodules = survey.submodules;
  const activity: Activity = {
    ...creditTurns(earlier, survey, event.sessionId),
    touched: touchesOf(hook, survey, earlier, isSameBaseline),
    needsSurvey: survey.merges.length + survey.unmerged.length + survey.stashed.length > 0,
    runs: earlier.runs.filter((run) => isRunning(run) && Date.now() - run.start < MAX_RUN_MS),
    surveyedAt: survey.baseline.last.time,
  };
  copies.flush();
  baselineStore(repo).write(survey.baseline);
  activityStore(repo).write(activity);
  return { survey, activity };
}

function touchesOf(
  { copies, event }: HookContext,
  { change, baseline, authors, movedByUser }: Survey,
  earlier: Activity,
  isSameBaseline: boolean,
): Activity["touched"] {
  const [known, marks] = [new Map(earlier.touched), new Map(baseline.last.marks)];
  const editedByUser = new Set(movedByUser);
  let budget = MAX_NEW_COPIES;
  return change.paths.map((path): [string, Touch] => {
    const touch = known.get(path);
    const mark = marks.get(path) ?? "";
    let original = isSameBaseline ? touch?.original : undefined;
    if (original === undefined && touch?.mark !== mark && budget-- > 0) original = copies.of(change.before, path);
    const growth = isSameBaseline && touch?.mark === mark ? touch.growth : growthOf(change, path);
    if (!authors.has(path)) {
      const doubt = editedByUser.has(path) ? "real" : touch ? touch.doubt : "slight";
      return [path, { original, mark, growth, sessions: touch?.sessions, doubt }];
    }
    const author = authors.get(path);
    const sessions = union(touch?.sessions ?? [], [author?.sessionId ?? event.sessionId]);
    const doubts = [author ? author.doubt : "real", touch?.doubt] as const;
    const doubt = doubts.includes("real") ? "real" : doubts.find(Boolean);
    return [path, { original, mark, growth, sessions, doubt }];
  });
}

/** Adds each change to the turn of the session that made it, or else to the turn at hand. */
function creditTurns(activity: Activity, { movedByAgent, authors }: Survey, current: string): Activity {
  let credited = activity;
  for (const [session, paths] of groupBy(movedByAgent, (path) => authors.get(path)?.sessionId ?? current)) {
    credited = withTurn(credited, session, ({ changedPaths, unjudgedPaths = [], isLive, isUnchecked, activeAt }) => ({
      changedPaths: union(changedPaths, paths),
      unjudgedPaths: union(unjudgedPaths, paths),
      isLive,
      // A background command wrote this after its turn had ended.
      isUnchecked: isUnchecked || !isLive,
      activeAt,
    }));
  }
  return credited;
}
