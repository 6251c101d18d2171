import type { Finding } from "../core/finding.ts";
import { once } from "../core/lazy.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import { appendRecords, readRecords } from "../repo/files.ts";
import type { Repo } from "../repo/locate.ts";
import { statePath } from "../repo/state.ts";
import { recordInJournal } from "./journal.ts";

export interface Approval {
  readonly version: 1;
  readonly time: string;
  /** How the person gave it, such as "in a dialog". */
  readonly channel: string;
  readonly finding: Pick<Finding, "id" | "kind" | "path" | "test" | "message" | "cause">;
}

/** How long an approval covers a command, or other findings with its cause: one task, not every later one. */
const ONE_TASK_MS = 60 * 60 * 1000;
/** The paths of findings that are about a command rather than a file. */
const COMMAND_PATHS = [".", ".git"];

export function recordApprovals(repo: Repo, findings: readonly Finding[], channel: string): void {
  const time = new Date().toISOString();
  const approvals = findings.map(({ id, kind, path, test, message, cause }): Approval => {
    return { version: 1, time, channel, finding: { id, kind, path, test, message, cause } };
  });
  appendRecords(statePath(repo, "approvals.jsonl"), approvals);
  recordInJournal(
    repo,
    "approved",
    findings.map((finding) => ({ ...finding, waiver: `approved ${channel}` })),
  );
}

export function readApprovals(repo: Repo): Approval[] {
  return readRecords<Approval>(statePath(repo, "approvals.jsonl")).filter((approval) => approval.finding?.id);
}

/** Looks findings up in this worktree's approvals, and in the ids or kinds that a CI job passes by flag. */
export function approvalLookup(repo: Repo, byFlag: readonly string[] = []): ApprovalLookup {
  const approvals = once(() => readApprovals(repo));
  return ({ id, kind, cause }: Finding): string | undefined => {
    if (byFlag.includes(id) || byFlag.includes(kind)) return "approved by flag";
    const approval = approvals().find(({ finding, time }) => {
      const sharesCause = cause !== undefined && finding.cause === cause && finding.kind === kind;
      const isRecent = Date.now() - Date.parse(time) < ONE_TASK_MS;
      return finding.id === id ? isRecent || !COMMAND_PATHS.includes(finding.path) : sharesCause && isRecent;
    });
    return approval && `approved ${approval.channel}`;
  };
}
