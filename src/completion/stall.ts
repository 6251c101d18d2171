import type { StopLimits } from "../core/config/verifiers.ts";
import { plural } from "../core/text.ts";
import type { Round } from "../state/stop-state.ts";

type StallRound = Pick<Round, "redCount" | "signature"> & Partial<Pick<Round, "tree" | "regressions">>;
type Limits = Pick<StopLimits, "sameFailure" | "roundsWithoutProgress" | "regressionRounds">;

/** Why a loop of these rounds, oldest first, should end. Undefined while it is green or gets somewhere. */
export function stallReason(rounds: readonly StallRound[], limits: Limits): string | undefined {
  const last = rounds.at(-1);
  if (!last || last.redCount === 0) return undefined;
  const repeats = rounds.filter(({ signature }) => signature === last.signature).length;
  if (repeats >= limits.sameFailure) return `the same failure came ${plural(repeats, "time")}`;

  const counts = rounds.map(({ redCount }) => redCount);
  const sinceLowest = rounds.length - 1 - counts.indexOf(Math.min(...counts));
  if (sinceLowest >= limits.roundsWithoutProgress)
    return `${plural(sinceLowest, "round")} brought no new lowest red count`;

  // A red of the first round is the task itself. This is about one that a repair brought in.
  const survives = (key: string): boolean => {
    const since = rounds.findLastIndex(({ regressions = [] }) => !regressions.includes(key)) + 1;
    return since > 0 && new Set(rounds.slice(since).map(({ tree }) => tree)).size > limits.regressionRounds;
  };
  return last.regressions?.some(survives) ? "a repair broke a test, and the next repair did not fix it" : undefined;
}
