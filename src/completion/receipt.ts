import { type Finding, isBlocking } from "../core/finding.ts";
import { isNotable, type Receipt, type ReceiptHead, type ReceiptItem, worstFirst } from "../core/receipt.ts";
import { oneLine } from "../core/text.ts";
import { ruleItems } from "../spec/receipt-items.ts";
import { type Assessment, mustFix, type Red } from "./assessment.ts";

/** How a turn went, where the assessment does not say. */
export interface Course extends Pick<Receipt, "ending" | "advice" | "isReused"> {
  readonly rounds?: number;
  readonly redsBefore?: number;
  readonly items?: readonly ReceiptItem[];
}

const MAX_REDS = 200;

/** An assessment as the user reads it. */
export function receiptOf(assessment: Assessment, course: Course = {}): Receipt {
  const { state, reds, findings, unverified, remarks } = assessment;
  const open = findings.filter(isBlocking);
  const asked = new Set<string | undefined>(findings.filter((one) => one.isUpdateAsked).map(({ id }) => id));
  const gathered = assessment.items
    .filter((item) => !open.some((finding) => item.findingId === finding.id || isSameHollowTest(item, finding)))
    .map((item): ReceiptItem => (asked.has(item.findingId) ? { ...item, kind: "as-asked" } : item));
  const isListed = (finding: Finding): boolean =>
    gathered.some((item) => item.findingId === finding.id || (!isBlocking(finding) && isSameHollowTest(item, finding)));
  const blocking = state === "BLOCKED_BY_INFRA" ? reds.filter(({ owner }) => owner === "environment") : [];
  const faults = blocking.map(
    ({ verifier, environment, message }) =>
      `${verifier} is blocked by the environment (${environment}: ${oneLine(message, 120)})`,
  );
  const missing = [...faults.slice(0, 1), ...unverified];
  // A verifier that could not start is missing evidence, not a failing test.
  const failing = reds.filter((red) => !(red.source === "run" && blocking.includes(red)));
  const items = worstFirst([
    ...failing.slice(0, MAX_REDS).map(redItem),
    ...missing.map((detail): ReceiptItem => ({ kind: "unverified", detail })),
    ...gathered,
    ...findingItems(findings.filter((finding) => !isListed(finding))),
    ...(course.items ?? []),
    ...remarks.map((detail): ReceiptItem => ({ kind: "note", detail })),
  ]);
  return {
    head: headOf(assessment, items),
    ending: course.ending ?? (state === "STOPPED_NO_PROGRESS" ? "stopped, no progress" : undefined),
    items,
    counts: {
      ...assessment.counts,
      reds: failing.length,
      redsBefore: failing.length < reds.length ? undefined : (course.redsBefore ?? assessment.redsBefore),
      rounds: course.rounds,
    },
    isNarrowed: assessment.runs.some(({ isNarrowed }) => isNarrowed),
    isReused: course.isReused,
    advice: course.advice,
  };
}

/** The gates also report a new test that is skipped or cannot fail. */
function isSameHollowTest({ kind, path, test }: ReceiptItem, finding: Finding): boolean {
  return kind === "test-proves-nothing" && path === finding.path && test === finding.test;
}

function headOf({ state, reds, findings, unverified }: Assessment, items: readonly ReceiptItem[]): ReceiptHead {
  if (state === "STOPPED_NO_PROGRESS" || reds.some(mustFix) || findings.some(isBlocking)) return "NOT GREEN";
  if (state === "BLOCKED_BY_INFRA" || unverified.length > 0) return "NOT VERIFIED";
  if (reds.length > 0) return "NO NEW FAILURES";
  return items.some(isNotable) ? "GREEN, BUT" : "GREEN";
}

function redItem(red: Red): ReceiptItem {
  const { source, title, file, place, message, verifier, isWholeFile, owner } = red;
  const kind = mustFix(red) ? "red" : owner === "flaky" ? "flaky" : "old-red";
  if (source === "duty") return { kind, detail: message.startsWith(title) ? message : `${title}: ${message}` };
  if (source === "run") return { kind, detail: `${verifier} (${title}): ${message}` };
  const detail = owner === "flaky" || red.isOtherSessions ? red.reason : message;
  if (source === "diagnostic") return { kind, path: file, line: place?.line, detail };
  return { kind, path: file, test: isWholeFile && file ? undefined : title, detail };
}

/** The receipt's line for each finding, from what the gates and the policy know of it. */
export function findingItems(findings: readonly Finding[]): ReceiptItem[] {
  return findings.map((finding) => ruleItems([finding])[0] ?? findingItem(finding));
}

function findingItem(finding: Finding): ReceiptItem {
  const { id: findingId, kind, path, line, test, was, now, message, waiver, ruling, loss } = finding;
  const item = { findingId, path, line, test, detail: message };
  const changed = was && now ? { ...item, was, now } : item;
  if (isBlocking(finding)) return { ...changed, kind: "open-finding" };
  if (ruling === "requested") return { ...changed, kind: "as-asked" };
  if (waiver) return { ...changed, kind: "approved", by: waiver };
  if (ruling === "deferred") return { ...changed, kind: "unchecked", detail: `${message}; its old form was not run` };
  if (loss === "expectation" || loss === "snapshot") return { ...changed, kind: "test-changed" };
  if (loss === "test" || loss === "assertion") return { ...item, kind: "test-removed" };
  if (kind === "not-judged") return { ...item, kind: "unchecked", findingId: undefined };
  if (kind === "suppression" && !finding.isLevelFixed) return { ...changed, kind: "note" };
  return { ...changed, kind: kind === "verifier-tampered" ? "check-loosened" : "noted" };
}
