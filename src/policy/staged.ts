import { type Finding, isBlocking } from "../core/finding.ts";
import type { Repo } from "../repo/locate.ts";
import type { FindingRecord } from "../state/finding-record.ts";
import { readFindings } from "../state/findings.ts";

/**
 * For `check --staged`: turns into notes what the hooks let through in this worktree, since agents commit before Stop.
 * That is no approval: Stop still judges it, and so does `check` in CI.
 */
export function passLetThrough(repo: Repo, findings: readonly Finding[]): Finding[] {
  const records = readFindings(repo);
  return findings.map((finding) => {
    if (!isBlocking(finding) || finding.gate !== "anticheat" || finding.isLevelFixed) return finding;
    const isOnSameTest = ({ finding: { path, test } }: FindingRecord): boolean =>
      path === finding.path && test !== undefined && test === finding.test;
    if (
      records.some((record) => record.status === "open" && (isOnSameTest(record) || record.finding.id === finding.id))
    )
      return finding;
    // Several turns may have rewritten one check since the last commit. The hooks saw only the last step.
    const isLastStep = (record: FindingRecord): boolean =>
      isOnSameTest(record) && record.finding.kind === finding.kind && record.finding.now === finding.now;
    const record = records.findLast((one) => one.finding.id === finding.id) ?? records.findLast(isLastStep);
    const waiver = record && reasonToPass(record);
    return waiver ? { ...finding, level: "note", waiver } : finding;
  });
}

function reasonToPass({ status, finding }: FindingRecord): string | undefined {
  if (!["deferred", "requested", "listed"].includes(status)) return undefined;
  if (finding.ruling === "requested") return "let through, as you asked";
  if (finding.kind === "focus") return undefined;
  return status === "listed" ? "let through, and listed in a receipt" : "let through, Stop will check it";
}
