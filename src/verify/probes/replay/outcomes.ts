import type { Finding } from "../../../core/finding.ts";

/**
 * What the old form of a test did on the new source.
 * - `still-passes`: the edit hid nothing.
 * - `masked`: it fails, and failed at the baseline too.
 * - `behaviour-changed`: it newly fails, and a test states the new behaviour, or what it tested is gone.
 * - `unreplaced`: it newly fails, and nothing takes its place.
 * - `unchecked`: it could not be run.
 */
export type ReplayVerdict = "still-passes" | "masked" | "behaviour-changed" | "unreplaced" | "unchecked";

export interface ReplayOutcome {
  /** A gate's finding, with its id, or a new one for an edit that no gate saw. If it holds, `next` says why. */
  readonly finding: Finding;
  readonly verdict: ReplayVerdict;
  /** Whether it holds the agent, and then stays open until it is fixed or approved. */
  readonly holds: boolean;
}

/** What the hooks know of the turn. `gate` knows only the findings. */
export interface TurnFacts {
  /** The findings that replay is to decide. */
  readonly deferred: readonly Finding[];
  readonly askedForGreen?: boolean;
  readonly askedForRefactor?: boolean;
  /** Whether the test that a finding is about was seen failing, at any time. */
  readonly wasSeenFailing?: (finding: Finding) => boolean;
  /** When the turn began, in epoch milliseconds. Ignored files that were written since are the turn's. */
  readonly startedAt?: number;
}

/** A verdict on one old test, with its evidence. */
export interface Judgement {
  readonly verdict: ReplayVerdict;
  /** Why it is `unchecked`, as a clause. */
  readonly reason?: string;
  /** The name or string that it uses and the source no longer has. */
  readonly gone?: string;
}
