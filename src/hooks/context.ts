import type { Config } from "../core/config/schema.ts";
import { Deadline } from "../core/deadline.ts";
import { messageOf, type UserError } from "../core/errors.ts";
import type { Finding } from "../core/finding.ts";
import type { GateContext } from "../core/gate.ts";
import type { Change } from "../core/tree.ts";
import type { JudgeOptions } from "../gates/baseline-config.ts";
import { type Activity, activityStore, type Doubt, NO_ACTIVITY } from "../repo/baseline/activity.ts";
import { Copies } from "../repo/baseline/copies.ts";
import { storedHints } from "../repo/hints.ts";
import { CorruptState } from "../repo/state.ts";
import { approvalLookup } from "../state/approvals.ts";
import { declaredRun } from "../state/declared-run.ts";
import { crashGuardFor } from "./crash-guard.ts";
import type { HookEvent } from "./events.ts";
import type { Place } from "./places.ts";

/** How long the gates may take, in all repositories together. The clients allow a hook 120 seconds, and Stop 900. */
const LIMITS = { wallMs: 30_000, cpuMs: 8000 };
const LIMITS_AT_STOP = { wallMs: 120_000, cpuMs: 60_000 };

/** What one hook event needs and gathers in one repository. */
export class HookContext {
  readonly repo: Place;
  readonly event: HookEvent;
  /** When the client sent the event. Every limit counts from here, however many repositories the event concerns. */
  readonly startedAt: number;
  readonly deadline: Deadline;
  readonly copies: Copies;
  /** What both the user and the agent must hear, whatever the verdict. */
  readonly notices = new Set<string>();
  /** Faults of ours that left something unchecked. In strict mode they refuse. */
  readonly faults = new Set<string>();
  /** What only the user needs to hear. */
  readonly userNotices = new Set<string>();
  /**
   * What is taken for the user's may be a write that no hook saw: the agent was at work since the last survey (`slight`),
   * or a process of its own may have been running (`real`).
   */
  doubt?: Doubt;
  /** The changes that joined the baseline in spite of that doubt. */
  readonly takenForUsers: Change[] = [];
  /** Likewise the findings, in files of the agent's, that were put down to the user. */
  readonly findingsInDoubt: Finding[] = [];
  /** The submodules in which a survey saw changes. */
  submodules: readonly string[] = [];
  /** A record was corrupt, so the working tree cannot be taken as the user's. */
  hasLostState = false;
  /** The config that the last judgement used. */
  config?: Config;

  constructor(repo: Place, event: HookEvent, startedAt: number) {
    this.repo = repo;
    this.event = event;
    this.startedAt = startedAt;
    const { wallMs, cpuMs } = event.type === "stop" ? LIMITS_AT_STOP : LIMITS;
    this.deadline = new Deadline(startedAt + wallMs, { cpuLimitMs: cpuMs, crashGuard: crashGuardFor(repo) });
    this.copies = new Copies(repo);
  }

  judgeOptions(moment: GateContext["moment"]): JudgeOptions {
    return {
      moment,
      deadline: this.deadline,
      hints: storedHints(this.repo),
      approvedBy: approvalLookup(this.repo),
      mode: declaredRun(this.repo) ? "strict" : undefined,
      onBrokenConfig: (error: UserError): void => {
        this.notices.add(`${error.message}\nUntil that is fixed, the gates use their defaults and no verifier runs.`);
      },
    };
  }

  readActivity(): Activity | undefined {
    return activityStore(this.repo).read();
  }

  updateActivity(change: (activity: Activity) => Activity): Activity {
    return activityStore(this.repo).update((stored) => {
      const activity = change(stored ?? NO_ACTIVITY);
      this.copies.flush();
      return activity;
    });
  }

  /** Runs a step that the verdict can do without. If it fails, `unchecked` says what that costs. */
  attempt<T>(unchecked: string, step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      if (error instanceof CorruptState) throw error;
      this.faults.add(`${messageOf(error).replace(/\.?$/, ".")} ${unchecked}`);
      return undefined;
    }
  }
}
