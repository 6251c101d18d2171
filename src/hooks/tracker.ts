import {
  type Activity,
  activityFile,
  activityStore,
  NO_ACTIVITY,
  type ToolRun,
  type Touch,
} from "../repo/baseline/activity.ts";
import { isAgentsChange } from "../repo/baseline/authorship.ts";
import type { Copies } from "../repo/baseline/copies.ts";
import { advance, pinToHead, pinToWorkingTree } from "../repo/baseline/pin.ts";
import { baselineStore } from "../repo/baseline/record.ts";
import { type Survey, surveyWorktree } from "../repo/baseline/survey.ts";
import { withLock } from "../repo/lock.ts";
import { removeOldDrafts } from "../repo/state.ts";
import { isRunning, turnOf, union, withTurn } from "../state/turns.ts";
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

/** Looks at the worktree and stores what it finds. The first look pins the baseline. */
export function track(
  hook: HookContext,
  prepare: (activity: Activity) => Activity = (same): Activity => same,
): Tracked {
  const { repo, copies, event } = hook;
  return withLock(activityFile(repo), () => {
    const stored = activityStore(repo).read();
    const activity = prepare(stored ?? NO_ACTIVITY);
    const baseline = baselineStore(repo).read();
    if (baseline) {
      // Without the record of which tools ran, nothing can be put down to the user.
      const author = stored && !isUnwitnessedStop(event, stored) ? undefined : "agent";
      const survey = surveyWorktree(repo, baseline, activity, copies, author);
      return store(hook, survey, activity, survey.baseline.last.historyMark === baseline.last?.historyMark);
    }
    const isHandover = (event.type === "session-start" || event.type === "prompt") && !hook.hasLostState && !stored;
    const survey = isHandover ? pinToWorkingTree(repo, copies) : pinToHead(repo, copies);
    if (!survey.baseline.commit) {
      hook.notices.add(
        "This repository has no commit yet, so the baseline is its files as they are now. Earlier changes went unchecked.",
      );
    }
    return store(hook, survey, activity, false);
  });
}

/** A turn of which neither the prompt nor a tool was reported ran without those hooks. */
function isUnwitnessedStop({ type, sessionId }: HookEvent, activity: Activity): boolean {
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
    const survey = { ...advance(repo, seen, kept, copies), movedByAgent: [] };
    const tracked = store(hook, survey, kept.length > 0 ? activity : { ...activity, open: [], settled: [] }, false);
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
    ...creditTurns(repo, earlier, survey, event.sessionId),
    touched: touchesOf(survey, isSameBaseline ? earlier.touched : [], copies),
    needsSurvey: survey.merges.length + survey.unmerged.length + survey.stashed.length > 0,
    runs: earlier.runs.filter((run) => isRunning(run) && Date.now() - run.start < MAX_RUN_MS),
    surveyedAt: survey.baseline.last.time,
  };
  copies.flush();
  baselineStore(repo).write(survey.baseline);
  activityStore(repo).write(activity);
  return { survey, activity };
}

function touchesOf(survey: Survey, earlier: Activity["touched"], copies: Copies): Activity["touched"] {
  const [known, marks] = [new Map(earlier), new Map(survey.baseline.last.marks)];
  let budget = MAX_NEW_COPIES;
  return survey.change.paths.map((path): [string, Touch] => {
    let original = known.get(path)?.original;
    if (original === undefined && budget-- > 0) original = copies.of(survey.change.before, path);
    return [path, { original, mark: marks.get(path) ?? "" }];
  });
}

/** Puts each change down to the sessions whose tools were running, or else to the session at hand. */
function creditTurns(repo: HookContext["repo"], activity: Activity, survey: Survey, current: string): Activity {
  const sessions = union(activity.runs.map(({ sessionId }) => sessionId));
  const runsOf = (session: string): ToolRun[] => activity.runs.filter(({ sessionId }) => sessionId === session);
  let credited = activity;
  for (const session of sessions.length > 0 ? sessions : [current]) {
    const isOwn = (path: string): boolean =>
      sessions.length < 2 || isAgentsChange(repo, path, runsOf(session), activity.surveyedAt);
    const paths = survey.movedByAgent.filter(isOwn);
    if (paths.length === 0) continue;
    credited = withTurn(credited, session, ({ changedPaths, isLive, activeAt }) => ({
      changedPaths: union(changedPaths, paths),
      hasNews: true,
      isLive,
      activeAt,
    }));
  }
  return credited;
}
