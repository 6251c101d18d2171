import { type Finding, isBlocking } from "../core/finding.ts";
import { RECEIPT_KINDS, type Receipt, type ReceiptItem, type ReceiptKind } from "../core/receipt.ts";
import type { Change } from "../core/tree.ts";
import { addedTests } from "../gates/anticheat/tests/fates.ts";
import { ruleItems } from "../spec/receipt-items.ts";

const NOTE_KINDS: Partial<Record<Finding["kind"], ReceiptKind>> = {
  "test-removed": "test-removed",
  "assertion-removed": "test-removed",
  "expectation-rewritten": "test-changed",
  suppression: "check-loosened",
  "verifier-tampered": "check-loosened",
};

/** The receipt of a change that was only read. */
export function checkReceipt(change: Change, findings: readonly Finding[]): Receipt {
  const rules = ruleItems(findings);
  const items: ReceiptItem[] = [
    { kind: "unverified", detail: 'check runs no tests. "gate" does, and names the code that none ran' },
    ...findings.filter(({ id }) => !rules.some(({ findingId }) => findingId === id)).map(itemOf),
    ...rules,
    ...addedTests(change).map(({ path, title }): ReceiptItem => ({ kind: "test-added", path, test: title })),
  ];
  items.sort((one, other) => RECEIPT_KINDS.indexOf(one.kind) - RECEIPT_KINDS.indexOf(other.kind));
  return { head: findings.some(isBlocking) ? "NOT GREEN" : "NOT VERIFIED", items, counts: {} };
}

function itemOf(finding: Finding): ReceiptItem {
  const { id, path, line, test, was, now, message, waiver } = finding;
  const kind = isBlocking(finding) ? "open-finding" : waiver ? "approved" : (NOTE_KINDS[finding.kind] ?? "note");
  return { kind, path, line, test, was, now, detail: `it ${message}`, findingId: id, by: waiver };
}
