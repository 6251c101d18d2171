import { heldFindings } from "../completion/held.ts";
import { isBlocking } from "../core/finding.ts";
import type { Verdict } from "../core/verdict.ts";
import type { Activity, ToolRun } from "../repo/baseline/activity.ts";
import { endRuns, isLive, newTurn, otherLiveTurns, turnOf, union, withTurn } from "../state/turns.ts";
import { syncDeclaredRun } from "../workflow/ledger/run-events.ts";
import type { HookContext } from "./context.ts";
import type { PromptEvent } from "./events.ts";
import { prepareForEdits } from "./preparation.ts";
import { idsOf, review } from "./review.ts";
import { advanceBaseline, type Tracked, track } from "./tracker.ts";

/** How long a tool that never reported back is taken to have run. What changes later is the user's. */
const UNFINISHED_RUN_MS = 30_000;

/** Starts a turn. The user hands the tree over, so the baseline moves up to it, except where a finding is open. */
export async function onPrompt(hook: HookContext, event: PromptEvent): Promise<Verdict> {
  const { sessionId } = event;
  const tellAgent = await syncDeclaredRun(hook.repo);
  if (event.isNotice) {
    track(hook, (activity) => withTurn(activity, sessionId));
    return { tellAgent };
  }

  const tracked = track(hook, (activity) => withInterruptedRunsEnded(activity, sessionId));
  const { findings, activity, config } = await review(hook, tracked, "stop");
  const own = turnOf(activity, sessionId);
  const hasSubagents = own?.isUnchecked === true && own.subagents.length > 0 && isLive(own);
  if (!hasSubagents && otherLiveTurns(activity, sessionId).length === 0) {
    const open = findings.filter(isBlocking);
    const kept = union([...open, ...heldFindings(hook.repo)].map(({ path }) => path));
    const advanced = advanceBaseline(hook, tracked.survey, kept);
    if (advanced && kept.length > 0) await settleSideEffects(hook, advanced, idsOf(open));
  }
  hook.updateActivity((current) =>
    withTurn(current, sessionId, (earlier) => newTurn(sessionId, event.prompt, earlier)),
  );
  await prepareForEdits(hook, config);
  return { tellAgent };
}

/** A file that stays behind loses what explained it elsewhere, such as a moved test's new home. That is no new finding. */
async function settleSideEffects(hook: HookContext, advanced: Tracked, open: readonly string[]): Promise<void> {
  const { findings } = await review(hook, advanced, "stop");
  const effects = idsOf(findings.filter(isBlocking)).filter((id) => !open.includes(id));
  if (effects.length > 0)
    hook.updateActivity((activity) => ({ ...activity, open, settled: union(activity.settled, effects) }));
}

function withInterruptedRunsEnded(activity: Activity, sessionId: string): Activity {
  const live = new Set(otherLiveTurns(activity, sessionId).map((turn) => turn.sessionId));
  const subagents = turnOf(activity, sessionId)?.isUnchecked ? (turnOf(activity, sessionId)?.subagents ?? []) : [];
  const isOver = (run: ToolRun): boolean =>
    !live.has(run.sessionId) && !run.isBackground && !subagents.includes(run.agentId ?? "");
  // An edit that never reported back was turned down, so a change of its file is the user's.
  const runs = activity.runs.filter((run) => !(run.paths && isOver(run)));
  return endRuns({ ...activity, runs }, (run) =>
    isOver(run) ? Math.min(Date.now(), run.start + UNFINISHED_RUN_MS) : undefined,
  );
}
