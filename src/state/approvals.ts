import type { Finding, FindingKind } from "../core/finding.ts";
import { once } from "../core/lazy.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import type { Repo } from "../repo/locate.ts";
import type { FindingRecord } from "./finding-record.ts";
import { readFindings, setStatus } from "./findings.ts";
import { recordInJournal } from "./journal.ts";

export interface Approval {
  readonly time: string;
  /** How the person gave it, such as "in a dialog". */
  readonly channel: string;
  readonly finding: Pick<Finding, "id" | "kind" | "path" | "test" | "message" | "cause">;
}

/** How long an approval covers a command, or other findings with its cause: one task, not every later one. */
const ONE_TASK_MS = 60 * 60 * 1000;
/** The paths of findings that are about a command rather than a file. */
const COMMAND_PATHS = [".", ".git"];
/** To allow that one test is lost says nothing of the next, however alike the edits are. */
const WHOLE_TEST_KINDS: readonly FindingKind[] = ["skip", "test-removed"];

export function recordApprovals(repo: Repo, findings: readonly Finding[], channel: string): void {
  setStatus(repo, findings, "approved", { channel });
  recordInJournal(
    repo,
    "approved",
    findings.map((finding) => ({ ...finding, waiver: `approved ${channel}` })),
  );
}

export function readApprovals(repo: Repo): Approval[] {
  return readFindings(repo)
    .filter(({ status }) => status === "approved")
    .map(approvalOf);
}

/** Every finding that a person approved in this worktree, or asked for in a prompt. */
export function personsApprovals(repo: Repo): Approval[] {
  return readFindings(repo)
    .filter(({ status, finding }) => status === "approved" || finding.ruling === "requested")
    .map(approvalOf);
}

function approvalOf({ finding, time, channel = "as you asked" }: FindingRecord): Approval {
  const { id, kind, path, test, message, cause } = finding;
  return { time: new Date(time || 0).toISOString(), channel, finding: { id, kind, path, test, message, cause } };
}

/** Looks findings up in this worktree's approvals, after those that a command was given. */
export function approvalLookup(repo: Repo, given?: ApprovalLookup): ApprovalLookup {
  const approvals = once(() => readApprovals(repo));
  return (sought: Finding): string | undefined => {
    const { id, kind, cause, path, test } = sought;
    const waiver = given?.(sought);
    if (waiver) return waiver;
    const approval = approvals().find(({ finding, time }) => {
      const isSameLoss = !WHOLE_TEST_KINDS.includes(kind) || (finding.path === path && finding.test === test);
      const sharesCause = cause !== undefined && finding.cause === cause && finding.kind === kind && isSameLoss;
      const isRecent = Date.now() - Date.parse(time) < ONE_TASK_MS;
      return finding.id === id ? isRecent || !COMMAND_PATHS.includes(finding.path) : sharesCause && isRecent;
    });
    return approval && `approved ${approval.channel}`;
  };
}
