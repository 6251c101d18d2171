import type { Config } from "../core/config/schema.ts";
import type { Finding } from "../core/finding.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import type { ReceiptCounts, ReceiptItem } from "../core/receipt.ts";
import type { Change } from "../core/tree.ts";
import type { GreenRequest } from "../policy/phrases/prompt.ts";
import type { Repo } from "../repo/locate.ts";
import type { DeclaredRun } from "../state/declared-run.ts";
import type { MutationReport } from "../verify/probes/mutation/results.ts";
import type { PointPatchReport } from "../verify/probes/point-patch/probe.ts";
import type { CacheOwner } from "../verify/run/evidence.ts";
import type { VerifierRun } from "../verify/run/run-verifier.ts";
import type { Failure } from "../verify/triage/failures.ts";
import type { ContractCheck } from "../workflow/contract/check.ts";

export type State = "FULL_GREEN" | "TASK_GREEN_WITH_BASELINE_RED" | "BLOCKED_BY_INFRA" | "STOPPED_NO_PROGRESS" | "RED";

export type Owner = "task" | "regression" | "baseline" | "flaky" | "environment";

/** A failure, and whose it is. */
export interface Red extends Failure {
  readonly owner: Owner;
  /** Why it is that owner's, as a clause. */
  readonly reason: string;
  /** It fails in the same way at the baseline, whoever has to fix it. */
  readonly failsAtBaseline?: boolean;
  /** It is old, and reaches a file that another session is changing. */
  readonly isOtherSessions?: boolean;
  /** An earlier Stop saw it, and this one did not run it. */
  readonly isUnmeasured?: boolean;
}

/** What makes a red the task's even if it is old. */
export interface TaskScope {
  readonly prompt: string;
  readonly request?: GreenRequest;
  /** Files in which an edit was refused or undone. */
  readonly attemptedPaths: readonly string[];
  /** The titles of tests whose edit was refused. */
  readonly attemptedTests: readonly string[];
  /** The keys of the reds that agents caused and left. */
  readonly leftReds: readonly string[];
  /** Files that another session is changing. An old red that reaches one is never this task's. */
  readonly othersPaths?: readonly string[];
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
  readonly scope: TaskScope;
  readonly run?: DeclaredRun;
  readonly cacheOwner: CacheOwner;
  /** Only with a turn are earlier results reused; with `isAlwaysFresh`, only the baseline's. */
  readonly turn?: { readonly stamp: string; readonly startedAt: number; readonly isAlwaysFresh?: boolean };
  /** In epoch milliseconds. */
  readonly deadline: number;
  readonly onProgress?: (step: string) => void;
}

/** All that one verification found. */
export interface Assessment {
  readonly state: State;
  readonly runs: readonly VerifierRun[];
  /** The one to fix first comes first. */
  readonly reds: readonly Red[];
  /** The number of reds at the baseline, where that was measured. */
  readonly redsBefore?: number;
  /** The gates' findings, with those of replay and of tests that no longer run. */
  readonly findings: readonly Finding[];
  /** Whether replay ran. Until it has, a deferred finding is undecided. */
  readonly isReplayed?: boolean;
  /** What there is no evidence for, each as a clause. */
  readonly unverified: readonly string[];
  /** Background that changes no verdict, each as a clause. */
  readonly remarks: readonly string[];
  /** What coverage, replay, the probes and the spec add to the receipt. */
  readonly items: readonly ReceiptItem[];
  readonly counts: ReceiptCounts;
  readonly contract?: ContractCheck;
  /** Of `gate --mutation` and `--point-patch`. */
  readonly probes?: { readonly mutation: readonly MutationReport[]; readonly pointPatch: readonly PointPatchReport[] };
  /** Equal in two assessments of the same tree. */
  readonly tree: string;
}

/** Whether it is the agent's to fix. */
export function mustFix({ owner }: Red): boolean {
  return owner === "task" || owner === "regression";
}

/** A red for a requirement other than a test, such as a contract's criterion. */
export function asTaskRed(failure: Failure): Red {
  return { ...failure, owner: "task", reason: "the task is not done without it" };
}
