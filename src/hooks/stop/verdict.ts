import { heldFindings } from "../../completion/held.ts";
import type { Config } from "../../core/config/schema.ts";
import { type Finding, isBlocking } from "../../core/finding.ts";
import type { ApprovalLookup } from "../../core/policy.ts";
import type { Change } from "../../core/tree.ts";
import { PASS, type Verdict } from "../../core/verdict.ts";
import { greenRequestIn } from "../../policy/phrases/prompt.ts";
import { claimsGreen } from "../../policy/phrases/reply.ts";
import type { Repo } from "../../repo/locate.ts";
import { declaredRun } from "../../state/declared-run.ts";
import { loopOf, readStopState } from "../../state/stop-state.ts";

export interface StopRequest {
  readonly repo: Repo;
  readonly config: Config;
  readonly host: "claude" | "codex";
  /** Baseline → working tree. The user's own edits are in the baseline already. */
  readonly change: Change;
  /** Over the whole change, after policy, notes too. */
  readonly findings: readonly Finding[];
  readonly approvedBy: ApprovalLookup;
  readonly turn: {
    readonly id: string;
    readonly sessionId: string;
    readonly prompt: string;
    readonly finalMessage: string;
    /** By the agent, in this turn. */
    readonly changedPaths: readonly string[];
    /** Refused or not. */
    readonly attemptedPaths: readonly string[];
    /** Goes up with every tool that can write. */
    readonly toolCount: number;
    readonly startedAt: number;
  };
}

/** Whether the agent may finish. A turn that only answered a question passes here, before anything heavy loads. */
export async function stopVerdict(request: StopRequest): Promise<Verdict> {
  const { repo, turn, findings } = request;
  const state = readStopState(repo);
  const loop = loopOf(state, turn.sessionId, turn.id);
  const run = declaredRun(repo);
  const trigger = {
    paths: [
      ...new Set([...turn.changedPaths, ...turn.attemptedPaths, ...heldFindings(repo, state).map(({ path }) => path)]),
    ],
    request: greenRequestIn(turn.prompt),
    // Once held for a claim, the agent does not get out by leaving it unsaid.
    claimsGreen: claimsGreen(turn.finalMessage) || loop.raised.includes("claim"),
    isInRun: run !== undefined,
  };
  const isIdle = trigger.paths.length === 0 && !trigger.request && !trigger.claimsGreen && !run;
  if (isIdle && !findings.some(isBlocking)) return PASS;
  const { holdOrRelease } = await import("./loop.ts");
  return holdOrRelease({ ...request, state, loop, run, trigger, isIdle });
}
