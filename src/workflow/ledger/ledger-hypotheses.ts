import type { Repo } from "../../repo/locate.ts";
import type { DeclaredRun } from "../../state/declared-run.ts";
import { type Entry, type Round, readLedger, type Step } from "./ledger.ts";

export const MAX_FAILED_HYPOTHESES = 3;

export interface Attempt extends NonNullable<Step["fix"]> {
  /** `untested` had no round of its own: none has run yet, or another hypothesis came first. */
  readonly outcome: "helped" | "failed" | "untested";
}

/** For Stop: the hypotheses that stall the run, or none. Only Stop's own rounds judge them. */
export function stalledHypotheses(repo: Repo, run: DeclaredRun): string[] {
  const entries = readLedger(repo, run).filter((entry) => entry.kind === "step" || entry.source === "stop");
  const failed = failedInARow(attemptsIn(entries));
  return failed.length >= MAX_FAILED_HYPOTHESES ? failed : [];
}

/** A hypothesis helped if any round before the next hypothesis made progress: the first may only show the red again. */
export function attemptsIn(entries: readonly Entry[], baseline?: DeclaredRun["baseline"]): Attempt[] {
  const attempts: Attempt[] = [];
  // A narrowed round is compared with the last narrowed one, where there is one.
  const last: { whole?: DeclaredRun["baseline"]; narrowed?: Round } = { whole: baseline };
  for (const entry of entries) {
    if (entry.kind === "step") {
      if (entry.fix) attempts.push({ ...entry.fix, outcome: "untested" });
      continue;
    }
    const before = entry.isWhole ? last.whole : (last.narrowed ?? last.whole);
    const attempt = before && attempts.at(-1)?.outcome !== "helped" ? attempts.pop() : undefined;
    if (attempt && before) attempts.push({ ...attempt, outcome: isProgress(before, entry) ? "helped" : "failed" });
    Object.assign(last, entry.isWhole ? { whole: entry } : { narrowed: entry });
  }
  return attempts;
}

/** The hypotheses that failed since the last one that helped. */
export function failedInARow(attempts: readonly Attempt[]): string[] {
  return attempts
    .slice(attempts.findLastIndex(({ outcome }) => outcome === "helped") + 1)
    .filter(({ outcome }) => outcome === "failed")
    .map(({ hypothesis }) => hypothesis);
}

/** The count may rise when a fix lets more tests run, so losing every old red is progress too. */
function isProgress(before: DeclaredRun["baseline"], after: Round): boolean {
  const hasLostAll = before.reds.length > 0 && !before.reds.some((red) => after.reds.includes(red));
  return after.redCount === 0 || after.redCount < before.redCount || hasLostAll;
}
