import { isNotable, type Receipt, type ReceiptCounts, type ReceiptItem, type ReceiptKind } from "../../core/receipt.ts";
import { oneLine, plural } from "../../core/text.ts";
import { nameOf, placeOf, subjectOf, WORDING } from "./wording.ts";

const RED_LABELS: Partial<Record<ReceiptKind, string>> = { red: "", "old-red": " (old)", flaky: " (flaky)" };
const NAMED_REDS = 2;

/** A receipt's first line, after `truegreen: `. It stands alone, so it names whatever is red or open. */
export function headlineOf(receipt: Receipt): string {
  const { head, isNarrowed, isReused } = receipt;
  const limits = [
    isNarrowed && 'Only related tests ran; "truegreen gate" runs the rest.',
    isReused && "This reuses an earlier run on the same files.",
  ];
  return [verdictOf(receipt), ...(head === "NOT GREEN" ? [] : limits)].filter(Boolean).join(" ");
}

function verdictOf(receipt: Receipt): string {
  const { head, ending, items, counts } = receipt;
  if (head === "GREEN") return ["GREEN.", ...measuredFacts(counts)].join(" ");
  if (head === "GREEN, BUT") {
    const [worst, ...others] = items.filter(isNotable) as [ReceiptItem, ...ReceiptItem[]];
    const alike = others.filter(({ kind }) => kind === worst.kind).length;
    const clause = WORDING[worst.kind].headline?.(nameOf(worst));
    return `GREEN, BUT ${clause}${alike > 0 ? ` (and ${alike} more like it)` : ""}.`;
  }
  const missing = items.flatMap(({ kind, detail }) => (kind === "unverified" ? (detail ?? []) : []));
  const unverified =
    missing.length > 0 && `NOT VERIFIED: ${oneLine(missing.join("; "), 300)}`.replace(/(?<![.…])$/, ".");
  const standing = [redsSentence(receipt), findingsSentence(items)];
  const sentences =
    head === "NOT VERIFIED"
      ? [unverified, ...standing]
      : [`${head}${ending ? ` (${oneLine(ending, 320)})` : ""}.`, ...standing, unverified];
  return sentences.filter(Boolean).join(" ");
}

/** What was measured, a sentence for each source. */
export function measuredFacts(counts: ReceiptCounts): string[] {
  const { tests, newTests, newTestsFailingBefore: failing, changedLines, changedLinesRun, redsBefore, rounds } = counts;
  const which = failing === newTests ? "which" : `${failing} of which`;
  const proof = failing ? `, ${which} ${failing === 1 ? "fails" : "fail"} without this change` : "";
  return [
    tests ? `${plural(tests, "test")}${newTests ? `, ${newTests} new${proof}` : ""}.` : "",
    changedLines ? `${changedLinesRun ?? 0} of ${plural(changedLines, "changed line")} ran.` : "",
    redsBefore && !counts.reds ? `${redsBefore} red → 0 red${afterRounds(rounds)}.` : "",
  ].filter(Boolean);
}

function redsSentence({ items, counts }: Receipt): string | undefined {
  const reds = items.filter(({ kind }) => kind in RED_LABELS);
  if (reds.length === 0) return undefined;
  const { redsBefore, rounds, reds: total = reds.length } = counts;
  const names = reds.slice(0, NAMED_REDS).map((red) => {
    const name = subjectOf(red) ?? placeOf(red) ?? oneLine(red.detail ?? "", 120);
    return `${name}${RED_LABELS[red.kind]}`;
  });
  const trend =
    redsBefore === undefined || (redsBefore === total && !afterRounds(rounds)) ? "" : `${redsBefore} red → `;
  const rest = total > names.length ? ` and ${total - names.length} more` : "";
  return `${trend}${total} red${afterRounds(rounds)}: ${names.join(", ")}${rest}.`;
}

function findingsSentence(items: readonly ReceiptItem[]): string | undefined {
  const open = items.filter(({ kind }) => kind === "open-finding");
  const [first] = open;
  if (!first) return undefined;
  const what = [placeOf(first), oneLine(first.detail ?? ""), first.findingId && `(${first.findingId})`];
  return `${plural(open.length, "open finding")}: ${what.filter(Boolean).join(" ")}${open.length > 1 ? ", and more" : ""}.`;
}

function afterRounds(rounds = 0): string {
  return rounds > 1 ? ` after ${plural(rounds, "round")}` : "";
}
