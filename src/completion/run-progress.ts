import type { StopLimits } from "../core/config/verifiers.ts";
import { failedInARow, MAX_FAILED_HYPOTHESES } from "../workflow/ledger/ledger-hypotheses.ts";
import type { RunSummary } from "../workflow/ledger/ledger-summary.ts";
import { stallReason } from "./stall.ts";

export interface Progress {
  readonly verdict: "GREEN" | "INSUFFICIENT_DATA" | "PROGRESSING" | "STALL";
  /** A clause. */
  readonly reason: string;
  readonly redCounts: readonly number[];
}

/** Whether a run is getting anywhere, from its measured rounds. This only advises: Stop decides from its own rounds. */
export function progressOf({ rounds, attempts }: RunSummary, limits: StopLimits): Progress {
  const last = rounds.at(-1);
  // A narrowed round sees fewer tests, so its count says nothing about a whole one's.
  const alike = rounds.filter(({ isWhole }) => isWhole === last?.isWhole);
  const redCounts = alike.map(({ redCount }) => redCount);
  const answer = (verdict: Progress["verdict"], reason: string): Progress => ({ verdict, reason, redCounts });
  if (!last) return answer("INSUFFICIENT_DATA", 'no round has been measured yet, so run "truegreen verify"');
  if (last.redCount === 0) return answer("GREEN", "the last round had no red");
  const failed = failedInARow(attempts).length;
  if (failed >= MAX_FAILED_HYPOTHESES) return answer("STALL", `${failed} hypotheses in a row failed`);
  // A green closes one piece of work, so the next red starts afresh.
  const series = alike.slice(redCounts.lastIndexOf(0) + 1);
  const stall = stallReason(
    series.map(({ redCount, reds }) => ({ redCount, signature: JSON.stringify([redCount, reds]) })),
    limits,
  );
  return stall ? answer("STALL", stall) : answer("PROGRESSING", "no limit of the stall rule is reached");
}
