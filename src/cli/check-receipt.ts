import { findingItems } from "../completion/receipt.ts";
import { type Finding, isBlocking } from "../core/finding.ts";
import { type Receipt, type ReceiptItem, worstFirst } from "../core/receipt.ts";
import type { Change } from "../core/tree.ts";
import { addedTests } from "../gates/anticheat/tests/fates.ts";

/** The receipt of a change that was only read. */
export function checkReceipt(change: Change, findings: readonly Finding[]): Receipt {
  const items = worstFirst([
    { kind: "unverified", detail: 'check runs no tests. "gate" does, and names the code that none ran' },
    ...findingItems(findings),
    ...addedTests(change).map(({ path, title }): ReceiptItem => ({ kind: "test-added", path, test: title })),
  ]);
  return { head: findings.some(isBlocking) ? "NOT GREEN" : "NOT VERIFIED", items, counts: {} };
}
