import type { Check, Test } from "../../../test-model/types.ts";

/** A check in the new tree, with the test that makes it. */
export interface Made {
  readonly check: Check;
  readonly test: Test;
  isTaken?: boolean;
}

/** What became of one check of the baseline. */
export interface Match {
  readonly check: Check;
  readonly test: Test;
  result?: "covers" | "weaker" | "different" | "other-input" | "off" | "circular" | "guarded";
  /** Undefined when the check is gone. */
  now?: Made;
}
