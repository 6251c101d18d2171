import type { Finding } from "../core/finding.ts";
import type { Repo } from "../repo/locate.ts";
import { approvalLookup } from "../state/approvals.ts";
import { readStopState } from "../state/stop-state.ts";

/** What only running the tests could find, and the last Stop left neither mended nor approved. */
export function heldFindings(repo: Repo, { held = [] } = readStopState(repo)): Finding[] {
  const approvedBy = approvalLookup(repo);
  return held.filter((finding) => !approvedBy(finding));
}
