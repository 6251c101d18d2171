import type { Config } from "../core/config/schema.ts";
import type { Finding } from "../core/finding.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import type { Change } from "../core/tree.ts";
import type { Repo } from "../repo/locate.ts";
import type { VerifierRun } from "../runners/results.ts";
import type { DeclaredRun } from "../state/declared-run.ts";
import type { CacheOwner } from "../verify/run/evidence.ts";
import type { Failure } from "../verify/triage/failures.ts";
import type { ContractCheck } from "../workflow/contract/check.ts";
import type { ProbeReports } from "./probing.ts";

export type State = "FULL_GREEN" | "TASK_GREEN_WITH_BASELINE_RED" | "BLOCKED_BY_INFRA" | "STOPPED_NO_PROGRESS" | "RED";

export type Owner = "task" | "regression" | "baseline" | "flaky" | "environment";

export interface Red extends Failure {
  readonly owner: Owner;
  /** Why it is that owner's, as a clause. */
  readonly reason: string;
  /** It is the task's only because the task took it on: it was just as red at the baseline. */
  readonly isInherited?: boolean;
}

/** What makes a red the task's, whatever the baseline says. */
export interface Claims {
  readonly prompt: string;
  /** Files in which an edit was refused or undone. */
  readonly attemptedPaths: readonly string[];
  /** The titles of tests whose edit was refused. */
  readonly attemptedTests: readonly string[];
  /** The keys of reds that the agent left behind in earlier turns. */
  readonly ownReds: readonly string[];
  /** Why every red is the task's, where that is so. */
  readonly all?: string;
}

/** What Stop, `gate` and `verify` each know when they ask for the state of the work. */
export interface VerifyContext {
  readonly repo: Repo;
  readonly config: Config;
  /** Baseline → working tree. */
  readonly change: Change;
  /** The gates' findings over the change, after policy. */
  readonly findings: readonly Finding[];
  readonly approvedBy: ApprovalLookup;
  readonly claims: Claims;
  readonly run?: DeclaredRun;
  readonly cacheOwner: CacheOwner;
  /** Only with a turn are earlier results reused; with `isAlwaysFresh`, only the baseline's. */
  readonly turn?: { readonly stamp: string; readonly startedAt: number; readonly isAlwaysFresh?: boolean };
  /** In epoch milliseconds. */
  readonly deadline: number;
  readonly onProgress?: (step: string) => void;
}

export interface Assessment {
  readonly state: State;
  readonly runs: readonly VerifierRun[];
  /** The one to fix first comes first. */
  readonly reds: readonly Red[];
  /** The number of reds at the baseline, where that was measured. */
  readonly redsBefore?: number;
  /** The gates' findings, with those of replay and of tests that no longer run. */
  readonly findings: readonly Finding[];
  /** What there is no evidence for, each as a clause. */
  readonly unverified: readonly string[];
  /** Worth knowing, and in nobody's way. */
  readonly remarks: readonly string[];
  readonly contract?: ContractCheck;
  readonly probes?: ProbeReports;
  /** Equal in two assessments of the same tree. */
  readonly tree: string;
}

/** Whether it is the agent's to mend. */
export function isOwed({ owner }: Red): boolean {
  return owner === "task" || owner === "regression";
}
