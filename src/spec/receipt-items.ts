import type { Finding } from "../core/finding.ts";
import { RECEIPT_KINDS, type ReceiptItem } from "../core/receipt.ts";

/** The gates' notes on rules, as a receipt lists them. Each has a receipt kind of the same name. */
export function ruleItems(findings: readonly Finding[]): ReceiptItem[] {
  return findings.flatMap(({ id, kind, level, path, line, test, was, now }): ReceiptItem[] => {
    const listed = RECEIPT_KINDS.find((name) => name.startsWith("rule-") && name === kind);
    return listed && level === "note" ? [{ kind: listed, path, line, rule: test, was, now, findingId: id }] : [];
  });
}
