import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import type { Finding } from "../../core/finding.ts";
import type { Change } from "../../core/tree.ts";
import type { Repo } from "../../repo/locate.ts";
import type { VerifierRun } from "../run/run-verifier.ts";
import type { TurnFacts } from "./replay/outcomes.ts";

/** A verifier with its result on the working tree. */
export interface VerifiedJob {
  readonly verifier: Verifier;
  readonly run: VerifierRun;
  /** The files that the run was narrowed to. */
  readonly testFiles?: readonly string[];
}

/** What the probes at Stop and in `gate` work from. */
export interface ProbeRequest extends TurnFacts {
  readonly repo: Repo;
  readonly config: Config;
  readonly change: Change;
  /** The gates' findings, after policy. Replay does not ask again what they ask, or what a person has approved. */
  readonly findings: readonly Finding[];
  readonly jobs: readonly VerifiedJob[];
  /** In epoch milliseconds. */
  readonly deadline: number;
  /** The change altered installed packages, so no copy can show how a test did at the baseline. */
  readonly hasOtherDependencies?: boolean;
  readonly onProgress?: (step: string) => void;
}
