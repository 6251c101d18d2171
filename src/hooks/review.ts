import { type Finding, isTracked } from "../core/finding.ts";
import type { GateContext } from "../core/gate.ts";
import { differs, type Tree } from "../core/tree.ts";
import type { Judgement } from "../gates/baseline-config.ts";
import { judgeView } from "../gates/view.ts";
import type { Activity } from "../repo/baseline/activity.ts";
import type { WorktreeView } from "../repo/baseline/view.ts";
import { knownIds, recordReview, usersIds } from "../state/findings.ts";
import { otherLiveTurns, turnOf, union } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import { dependsOnOtherFiles, pathsThatMayExplain, pathsToJudge, type Step } from "./scope.ts";
import type { Tracked } from "./tracker.ts";

export interface Review extends Judgement {
  readonly activity: Activity;
}

/** Judges the whole change. What an earlier hook had no time for goes first. */
export async function review(hook: HookContext, tracked: Tracked, moment: GateContext["moment"]): Promise<Review> {
  const { survey, activity } = tracked;
  const changed = new Set(survey.change.paths);
  const waiting = activity.turns.flatMap(({ unjudgedPaths = [] }) => unjudgedPaths.filter((path) => changed.has(path)));
  const change = { ...survey.change, paths: union(waiting, survey.change.paths) };
  const judgement = await judgeView(hook.repo, { ...survey, change }, hook.judgeOptions(moment), usersIds(hook.repo));
  hook.config = judgement.config;
  return record(hook, tracked, judgement, hook.deadline.left.size > 0 ? change.paths : undefined);
}

/** Judges just `paths`, so that a long turn does not slow each step. */
export async function reviewPaths(hook: HookContext, tracked: Tracked, paths: readonly string[]): Promise<Review> {
  const { survey, activity } = tracked;
  if (activity.needsSurvey) return review(hook, tracked, "tool");
  const step = { paths, baseline: survey.change.before, after: survey.change.after, touched: activity.touched };
  const { config, findings, judgedPaths } = await judgeStep(hook, survey, step, "tool");
  const isElsewhere = ({ path }: Finding): boolean => !paths.includes(path) && judgedPaths.includes(path);
  const known = knownIds(hook.repo);
  // A file that was only taken along may have its own explanation in one that was not.
  if (findings.some((finding) => isElsewhere(finding) && isTracked(finding) && !known.has(finding.id)))
    return review(hook, tracked, "tool");
  const reviewed = record(hook, tracked, { config, findings }, judgedPaths);
  return { ...reviewed, findings: reviewed.findings.filter((finding) => !isElsewhere(finding)) };
}

export interface StepJudgement extends Judgement {
  /** The step's files, and those that were taken along. */
  readonly judgedPaths: readonly string[];
}

interface PathOptions extends Pick<GateContext, "previous"> {
  /** Judged even where they equal the baseline. */
  readonly always?: readonly string[];
}

interface StepOptions extends PathOptions {
  /** Findings for which no other file needs reading. */
  readonly isSettled?: (finding: Finding) => boolean;
}

/** Judges a step's own files. Only if that finds something are the files read that might make it good. */
export async function judgeStep(
  hook: HookContext,
  view: WorktreeView,
  step: Step,
  moment: "edit" | "tool",
  { always, previous, isSettled }: StepOptions = {},
): Promise<StepJudgement> {
  const near = pathsToJudge(step);
  const first = await judgePaths(hook, view, step.after, near, moment, { always, previous });
  const unexplained = first.findings.filter((finding) => dependsOnOtherFiles(finding) && !isSettled?.(finding));
  const wider = unexplained.length > 0 ? union(near, pathsThatMayExplain(step, unexplained)) : near;
  const judgement =
    wider.length > near.length ? await judgePaths(hook, view, step.after, wider, moment, { always }) : first;
  return { ...judgement, judgedPaths: wider };
}

/** Judges those of `paths` in which `after` differs from the baseline. */
export async function judgePaths(
  hook: HookContext,
  view: WorktreeView,
  after: Tree,
  paths: readonly string[],
  moment: "edit" | "tool",
  { always = [], previous }: PathOptions = {},
): Promise<Judgement> {
  const { before } = view.change;
  const change = {
    before,
    after,
    paths: paths.filter((path) => always.includes(path) || differs(before, after, path)),
  };
  const options = { ...hook.judgeOptions(moment), previous };
  const judgement = await judgeView(hook.repo, { ...view, change }, options, usersIds(hook.repo));
  hook.config = judgement.config;
  return judgement;
}

/**
 * Leaves out what lies in files that only another session at work has changed: that session answers for them.
 * One that has been silent all through this turn may have been cleared or killed, and then answers for nothing.
 */
export function ownFindings({ findings, activity }: Review, sessionId: string): Finding[] {
  const startedAt = turnOf(activity, sessionId)?.startedAt ?? Infinity;
  const atWork = otherLiveTurns(activity, sessionId).filter(({ activeAt }) => activeAt > startedAt);
  const others = pathsOfOthers(activity, sessionId, atWork);
  return findings.filter(({ path }) => !others.has(path));
}

/** The changed files that one of `turns` has written and `sessionId` has not. */
export function pathsOfOthers(activity: Activity, sessionId: string, turns: Activity["turns"]): Set<string> {
  const isOthers = (sessions: readonly string[]): boolean =>
    !sessions.includes(sessionId) && turns.some((turn) => sessions.includes(turn.sessionId));
  return new Set(activity.touched.flatMap(([path, { sessions = [] }]) => (isOthers(sessions) ? [path] : [])));
}

export function idsOf(findings: readonly Finding[]): string[] {
  return findings.map(({ id }) => id);
}

/** Stores a judgement of `paths`, or of the whole change. A new finding in a file that the user has just edited is theirs. */
function record(hook: HookContext, tracked: Tracked, judgement: Judgement, paths?: readonly string[]): Review {
  const { survey, activity } = tracked;
  const waiting = new Set(activity.turns.flatMap(({ unjudgedPaths = [] }) => unjudgedPaths));
  // Where the agent's change was never judged, a finding is as likely to come from that.
  const editedByUser = survey.movedByUser.filter((path) => !waiting.has(path));
  const judged = paths && new Set(paths.filter((path) => !hook.deadline.left.has(path)));
  const findings = recordReview(hook.repo, judgement.findings, editedByUser, judged && [...judged]);
  if (hook.doubt && findings.length < judgement.findings.length)
    hook.findingsInDoubt.push(...judgement.findings.filter((finding) => !findings.includes(finding)));
  return { config: judgement.config, findings, activity };
}
