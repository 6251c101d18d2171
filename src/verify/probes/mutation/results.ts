import { plural } from "../../../core/text.ts";
import { applyMutation, type Mutation, type MutationKind } from "../../../languages/mutations.ts";
import { nameOf, type Target } from "../targets.ts";
import type { MutationPlan } from "./plan.ts";

/** `invalid` did not compile. Neither that nor a `timeout` shows that a test noticed, so they are not scored. */
export type MutantStatus = "killed" | "survived" | "invalid" | "timeout";

export interface Survivor {
  readonly path: string;
  readonly line: number;
  readonly kind: MutationKind;
  /** The whole lines, as `-` and `+`. */
  readonly diff: string;
}

export interface TargetResult extends Target {
  readonly target: string;
  /** Left out when the budget ended before any kill. */
  readonly verdict?: "LIVE" | "DEAD";
  readonly holds: boolean;
  readonly reason: string;
  /** The percentage killed, of those killed or surviving. */
  readonly score: number;
  readonly counts: Readonly<Record<MutantStatus | "notRun", number>>;
  readonly survivors: readonly Survivor[];
}

export interface MutationReport {
  /** `DEAD` when any target is. Left out when there is no target, or one has no verdict. */
  readonly verdict?: "LIVE" | "DEAD";
  /** Every target is `LIVE` and has the minimum score. */
  readonly holds: boolean;
  readonly targets: readonly TargetResult[];
  readonly durationMs: number;
}

/** What became of one target's mutants. */
export interface Tally {
  readonly plan: MutationPlan;
  /** This shard's share, which alone is scored. */
  readonly own: readonly Mutation[];
  readonly statuses: Map<Mutation, MutantStatus>;
  /** The tests stay green even when the file cannot be loaded. */
  isUnreached: boolean;
}

/** Time enough for tests that took `greenMs` without a mutant. */
export function mutantTimeoutMs(greenMs: number): number {
  return 2 * greenMs + 4000;
}

export function hasKill({ statuses }: Tally): boolean {
  return [...statuses.values()].includes("killed");
}

export function reportOf(tallies: readonly Tally[], minScore: number, durationMs: number): MutationReport {
  const targets = tallies.map((tally) => resultOf(tally, minScore));
  const isLive = targets.length > 0 && targets.every(({ verdict }) => verdict === "LIVE");
  const verdict = targets.some(({ verdict }) => verdict === "DEAD") ? "DEAD" : isLive ? "LIVE" : undefined;
  return { verdict, holds: targets.every(({ holds }) => holds), targets, durationMs };
}

function resultOf(tally: Tally, minScore: number): TargetResult {
  const { plan, own, statuses } = tally;
  const counts = { killed: 0, survived: 0, invalid: 0, timeout: 0, notRun: 0 };
  for (const mutation of own) counts[statuses.get(mutation) ?? "notRun"]++;
  const scored = counts.killed + counts.survived;
  const score = scored === 0 ? 0 : Math.floor((counts.killed / scored) * 1000) / 10;
  const verdict = hasKill(tally) ? "LIVE" : statuses.size === plan.mutations.length ? "DEAD" : undefined;
  const isBelowMinimum = scored > 0 && score < minScore;
  const reasons = {
    LIVE: `The tests killed ${counts.killed} of ${plural(scored, "mutant")} (${score}%)${isBelowMinimum ? `, below the minimum of ${minScore}%` : ""}.`,
    DEAD: tally.isUnreached
      ? "The tests pass even with this file broken. They never load it, or they load a built or installed copy."
      : "No mutant was killed, so no test depends on what this code does.",
    none: `The budget ended after ${statuses.size} of ${plan.mutations.length} mutants, with none killed. Raise it.`,
  };
  const survivors = own
    .filter((mutation) => statuses.get(mutation) === "survived")
    .sort((one, other) => one.start - other.start)
    .map((mutation) => ({ path: plan.path, line: mutation.line, kind: mutation.kind, diff: diffOf(plan, mutation) }));
  const [{ path, symbol }, holds, reason] = [plan, verdict === "LIVE" && !isBelowMinimum, reasons[verdict ?? "none"]];
  return { target: nameOf(plan), path, symbol, verdict, holds, reason, score, counts, survivors };
}

function diffOf({ text }: MutationPlan, mutation: Mutation): string {
  // A minified file is one line.
  const from = Math.max(text.lastIndexOf("\n", mutation.start - 1) + 1, mutation.start - 100);
  const to = Math.min(`${text}\n`.indexOf("\n", mutation.end), mutation.end + 100);
  const before = text.slice(from, to);
  const after = applyMutation(before, { ...mutation, start: mutation.start - from, end: mutation.end - from });
  return `${before.replace(/^/gm, "-")}\n${after.replace(/^/gm, "+")}`;
}
