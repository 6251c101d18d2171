import { isBlocking } from "../../core/finding.ts";
import type { Verdict } from "../../core/verdict.ts";
import type { Activity } from "../../repo/baseline/activity.ts";
import { approvalLookup } from "../../state/approvals.ts";
import { recordInJournal } from "../../state/journal.ts";
import { endRuns, isLive, newTurn, turnOf, withTurn } from "../../state/turns.ts";
import { syncDeclaredRun } from "../../workflow/ledger/run-events.ts";
import type { HookContext } from "../context.ts";
import type { StopEvent } from "../events.ts";
import { idsOf, ownFindings, review } from "../review.ts";
import { track } from "../tracker.ts";
import { stopVerdict } from "./verdict.ts";

/** Judges the whole change once more, and hands it to the verifiers. */
export async function onStop(hook: HookContext, event: StopEvent): Promise<Verdict> {
  const { repo } = hook;
  const { sessionId, host, finalMessage } = event;
  if (hasRunningSubagent(hook.readActivity(), event)) {
    hook.updateActivity((activity) => withTurn(activity, sessionId, () => ({ isLive: false, isUnchecked: true })));
    return {
      tellUser: "truegreen: NOT VERIFIED yet. A subagent is still running, so the checks wait for the next stop.",
    };
  }

  const runNews = await syncDeclaredRun(repo);
  const tracked = track(hook, (activity) => withTurn(withRunsEnded(activity, event), sessionId));
  const reviewed = await review(hook, tracked, "stop");
  const findings = ownFindings(reviewed, sessionId);
  const turn = turnOf(reviewed.activity, sessionId) ?? newTurn(sessionId, "");
  const open = findings.filter(isBlocking);
  recordInJournal(
    repo,
    "reported",
    open.filter(({ id }) => !turn.told.includes(id)),
  );
  if (runNews) hook.notices.add(runNews);

  const verdict = await stopVerdict({
    repo,
    host,
    config: reviewed.config,
    change: tracked.survey.change,
    findings,
    approvedBy: approvalLookup(repo),
    turn: { ...turn, finalMessage },
  });
  const ending = {
    isLive: verdict.block !== undefined,
    isUnchecked: false,
    subagents: [],
    told: idsOf(open),
    hasNews: false,
  };
  hook.attempt("The turn's end was not recorded.", () =>
    hook.updateActivity((activity) => withTurn(activity, sessionId, () => ending)),
  );
  return verdict;
}

function hasRunningSubagent(activity: Activity | undefined, { sessionId, background }: StopEvent): boolean {
  if (background) return background.hasAgent;
  const turn = turnOf(activity, sessionId);
  return turn !== undefined && turn.subagents.length > 0 && isLive(turn);
}

function withRunsEnded(activity: Activity, { sessionId, background }: StopEvent): Activity {
  return endRuns(activity, (run) =>
    run.sessionId === sessionId && !(run.isBackground && background?.hasShell) ? Date.now() : undefined,
  );
}
