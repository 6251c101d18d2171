import type { Assessment, Claims } from "../../completion/assessment.ts";
import { standingReds } from "../../completion/own-reds.ts";
import { planStop, type StopTrigger } from "../../completion/stop-plan.ts";
import { isBlocking } from "../../core/finding.ts";
import type { DeclaredRun } from "../../state/declared-run.ts";
import { readJournal } from "../../state/journal.ts";
import { isPaused } from "../../state/pause.ts";
import type { Loop, StopState } from "../../state/stop-state.ts";
import { isProse } from "../../verify/affected/scope.ts";
import { nameKey } from "../../verify/affected/titles.ts";
import { verifiersOf } from "../../workflow/ledger/declared-run-targets.ts";
import type { StopRequest } from "./verdict.ts";

export interface Stop extends StopRequest {
  readonly state: StopState;
  readonly loop: Loop;
  readonly run: DeclaredRun | undefined;
  readonly trigger: StopTrigger;
  /** Nothing in this turn calls for a verifier. */
  readonly isIdle: boolean;
}

export const NO_CONFIG = 'no verifier is configured; "truegreen init" turns verification on';

/** Runs what this Stop calls for. With nothing to run, the assessment holds just the findings. */
export async function gatherEvidence(stop: Stop): Promise<Assessment> {
  const { repo, config, change, findings, approvedBy, turn, run, trigger } = stop;
  const unmeasured = (unverified: readonly string[]): Assessment => {
    const state = unverified.length > 0 || findings.some(isBlocking) ? "RED" : "FULL_GREEN";
    return { state, runs: [], reds: [], findings, unverified, remarks: [], tree: "" };
  };
  if (stop.isIdle) return unmeasured([]);
  const verifiers = verifiersOf(run, config);
  const isDue =
    trigger.claimsGreen || trigger.request !== undefined || run !== undefined || !trigger.paths.every(isProse);
  const hasContract = isDue && Boolean(run?.contract ?? config.contract);
  if (verifiers.length === 0 && !hasContract)
    return unmeasured(isDue && !stop.state.hasSuggestedInit ? [NO_CONFIG] : []);
  const plan = planStop(verifiers, config, change, trigger);
  if (plan.jobs.length === 0 && !hasContract) return unmeasured(plan.unverified ?? []);
  if (isPaused(repo)) return unmeasured(['the verifiers are paused; "truegreen resume" turns them back on']);

  const { assess } = await import("../../completion/assess.ts");
  return assess(
    {
      repo,
      config,
      change,
      findings,
      approvedBy,
      run,
      claims: claimsOf(stop),
      cacheOwner: "hooks",
      turn: { stamp: JSON.stringify([turn.sessionId, turn.id, turn.toolCount]), startedAt: turn.startedAt },
      deadline: Date.now() + config.stop.deadlineSeconds * 1000,
    },
    plan,
  );
}

function claimsOf({ repo, turn, change, state, approvedBy }: Stop): Claims {
  const tried = turn.attemptedPaths.length > 0 || turn.changedPaths.length > 0 ? readJournal(repo) : [];
  const stopped = tried.filter(({ time, action }) => action !== "approved" && Date.parse(time) >= turn.startedAt);
  return {
    prompt: turn.prompt,
    // Where a refusal names its test, the file's other tests were not touched.
    attemptedPaths: turn.attemptedPaths.filter((path) => {
      const findings = stopped.filter(({ finding }) => finding.path === path);
      return (
        !change.paths.includes(path) &&
        (findings.length === 0 || findings.some(({ finding }) => !finding.test || finding.kind === "focus"))
      );
    }),
    attemptedTests: stopped.flatMap(({ finding }) => (finding.test ? [nameKey(finding.test)] : [])),
    ownReds: Object.keys(standingReds(state, approvedBy)),
  };
}
