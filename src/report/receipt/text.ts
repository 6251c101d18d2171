import { isNotable, type Receipt, type ReceiptItem } from "../../core/receipt.ts";
import { oneLine, plural } from "../../core/text.ts";
import { headlineOf, measuredFacts } from "./headline.ts";
import { differenceOf, placeOf, remarkOf, subjectOf, WORDING } from "./wording.ts";

const MAX_LINES = 8;
const MAX_IDS = 5;

/** The receipt that Stop shows: at most eight lines, the worst first. */
export function shortReceipt(receipt: Receipt): string {
  const closing = closingLines(receipt, MAX_IDS);
  const items = receipt.items.filter((item) => isNotable(item) && item.kind !== "unverified");
  const room = MAX_LINES - 1 - closing.length;
  const shown = items.length > room ? oneOfEachKindFirst(items, room - 1) : items;
  const rest = items.length - shown.length;
  return [
    `truegreen: ${headlineOf(receipt)}`,
    ...itemLines(shown, 60),
    ...(rest > 0 ? [`  and ${rest} more: truegreen receipt`] : []),
    ...closing,
  ].join("\n");
}

/** The whole receipt, for a terminal. */
export function receiptLines(receipt: Receipt): string[] {
  const facts = receipt.head === "GREEN" ? [] : measuredFacts(receipt.counts);
  const { mutants, mutantsKilled = 0 } = receipt.counts;
  if (mutants) facts.push(`The tests noticed ${mutantsKilled} of ${plural(mutants, "planted fault")}.`);
  const items = receipt.items.filter(({ kind }) => kind !== "unverified");
  return [
    `truegreen: ${headlineOf(receipt)}`,
    ...itemLines(items, 200),
    ...(facts.length > 0 ? [`  ${facts.join(" ")}`] : []),
    ...closingLines(receipt),
  ];
}

/** A line for each item, under aligned labels. `width` bounds each quoted text. */
export function itemLines(items: readonly ReceiptItem[], width: number): string[] {
  const labelWidth = Math.max(8, ...new Set(items.map(({ kind }) => WORDING[kind].label.length)));
  return items.map((item) => {
    const facts = [placeOf(item), subjectOf(item), differenceOf(item, width)].filter(Boolean).join("  ");
    const remark = remarkOf(item, 2 * width + 40);
    const text = facts && remark ? `${facts} (${remark})` : facts || remark;
    return `  ${WORDING[item.kind].label.padEnd(labelWidth)}  ${text}`;
  });
}

/** Twenty items of one kind must not push the only item of another kind out of sight. */
function oneOfEachKindFirst(items: readonly ReceiptItem[], count: number): ReceiptItem[] {
  const firsts = items.filter((item, at) => items[at - 1]?.kind !== item.kind);
  const chosen = new Set([...new Set([...firsts, ...items])].slice(0, count));
  return items.filter((item) => chosen.has(item));
}

function closingLines({ needsApproval = [], advice }: Receipt, maxIds = Number.POSITIVE_INFINITY): string[] {
  const how = needsApproval.length > maxIds ? "see truegreen receipt" : `truegreen approve ${needsApproval.join(" ")}`;
  return [
    ...(needsApproval.length > 0 ? [`  In CI, "truegreen check" will ask for an approval: ${how}`] : []),
    ...(advice ? [`  ${oneLine(advice, 400)}`] : []),
  ];
}
