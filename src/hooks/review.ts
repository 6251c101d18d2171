import { type Finding, isBlocking } from "../core/finding.ts";
import type { GateContext } from "../core/gate.ts";
import type { Judgement } from "../gates/baseline-config.ts";
import { judgeView } from "../gates/view.ts";
import type { Activity } from "../repo/baseline/activity.ts";
import { otherLiveTurns, turnOf, union } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import type { Tracked } from "./tracker.ts";

export interface Review extends Judgement {
  readonly activity: Activity;
}

/** Judges the whole change. A new finding in a file that the user has just edited is theirs, and is dropped. */
export async function review(
  hook: HookContext,
  { survey, activity }: Tracked,
  moment: GateContext["moment"],
): Promise<Review> {
  const { config, findings: all } = await judgeView(hook.repo, survey, hook.judgeOptions(moment), activity.settled);
  hook.config = config;
  const isUsers = (finding: Finding): boolean =>
    isBlocking(finding) && survey.movedByUser.includes(finding.path) && !activity.open.includes(finding.id);
  const findings = all.filter((finding) => !isUsers(finding));
  const [open, settled] = [idsOf(findings.filter(isBlocking)), idsOf(all.filter(isUsers))];
  if (settled.length === 0 && open.join() === activity.open.join()) return { config, findings, activity };
  const openPaths = union(findings.filter(isBlocking).map(({ path }) => path));
  const updated = hook.updateActivity((current) => ({
    ...current,
    open,
    openPaths,
    settled: union(current.settled, settled),
  }));
  return { config, findings, activity: updated };
}

/**
 * Leaves out what lies in files that only another session at work has changed: that session answers for them.
 * One that has been silent all through this turn may have been cleared or killed, and then answers for nothing.
 */
export function ownFindings({ findings, activity }: Review, sessionId: string): Finding[] {
  const turn = turnOf(activity, sessionId);
  const atWork = otherLiveTurns(activity, sessionId).filter(({ activeAt }) => turn && activeAt > turn.startedAt);
  const [own, others] = [new Set(turn?.changedPaths), new Set(atWork.flatMap(({ changedPaths }) => changedPaths))];
  return findings.filter(({ path }) => own.has(path) || !others.has(path));
}

export function idsOf(findings: readonly Finding[]): string[] {
  return findings.map(({ id }) => id);
}
