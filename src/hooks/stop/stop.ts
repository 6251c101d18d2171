import { PASS, type Verdict } from "../../core/verdict.ts";
import { syncDeclaredRun } from "../../workflow/ledger/run-events.ts";
import type { HookContext } from "../context.ts";
import type { StopEvent } from "../events.ts";
import { endTurn, reviewTurn } from "../turn.ts";
import { situationOf } from "./situation.ts";

const SUBAGENT_RUNNING =
  "truegreen: NOT VERIFIED yet. A subagent is still running, so the checks wait for the next stop.";

/** Judges the whole change once more, runs the verifiers, and holds the agent or shows the user the receipt. */
export async function onStop(hook: HookContext, event: StopEvent): Promise<Verdict> {
  const runNews = await syncDeclaredRun(hook.repo);
  if (runNews) hook.notices.add(runNews);
  const reviewed = await reviewTurn(hook, event);
  if (!reviewed) return { tellUser: SUBAGENT_RUNNING };

  const stop = await situationOf(hook, event, reviewed);
  // A turn that only answered a question passes before anything heavy loads.
  const verdict = stop ? await (await import("./loop.ts")).holdOrRelease(stop) : PASS;
  endTurn(hook, { isHeld: verdict.block !== undefined });
  return verdict;
}
