import type { ReceiptItem, ReceiptKind } from "../../core/receipt.ts";
import { oneLine } from "../../core/text.ts";

interface Wording {
  /** The first column of the item's line. */
  readonly label: string;
  /** What follows "GREEN, BUT" when this is the worst item. `name` is what the item is about. */
  readonly headline?: (name: string) => string;
}

/** How much of the common text stays on each side of a difference, in words and signs. */
const CONTEXT_WORDS = 8;

export const WORDING: Readonly<Record<ReceiptKind, Wording>> = {
  red: { label: "red" },
  "open-finding": { label: "open" },
  unverified: { label: "unverified" },
  "false-claim": { label: "claim", headline: (): string => "the reply claims more than was done" },
  "old-red": { label: "old red" },
  flaky: { label: "flaky" },
  placeholder: { label: "placeholder", headline: (name): string => `${name} is only a placeholder` },
  "swallowed-error": { label: "swallowed", headline: (name): string => `${name} now hides an error` },
  "not-in-checkout": { label: "local only", headline: (): string => "a fresh checkout may not be" },
  "deciding-list": { label: "decisive", headline: (name): string => `only because ${name} changed` },
  "test-fitted": { label: "fitted", headline: (name): string => `${name} was changed or dropped after it failed` },
  "function-not-run": { label: "not run", headline: (name): string => `no test runs ${name}` },
  "file-not-loaded": { label: "not loaded", headline: (name): string => `no test loads ${name}` },
  "test-proves-nothing": { label: "no proof", headline: (name): string => `${name} proves nothing` },
  "mutant-survived": { label: "unnoticed", headline: (name): string => `no test notices a fault in ${name}` },
  "rule-unproven": { label: "unproven", headline: (name): string => `no test proves the rule ${name}` },
  "rule-withdrawn": { label: "withdrawn", headline: (name): string => `the rule ${name} was withdrawn` },
  "rule-deleted": { label: "rule gone", headline: (name): string => `the rule ${name} was deleted` },
  unchecked: { label: "unchecked", headline: (name): string => `${name} went unchecked` },
  "test-removed": { label: "removed", headline: (name): string => `a check was removed: ${name}` },
  "test-changed": { label: "changed", headline: (name): string => `a test was changed: ${name}` },
  "check-loosened": { label: "loosened", headline: (name): string => `a check was loosened: ${name}` },
  "rule-reworded": { label: "reworded", headline: (name): string => `the rule ${name} was reworded` },
  "rule-confirmed": { label: "confirmed", headline: (name): string => `the agent confirmed the rule ${name}` },
  "rule-code-changed": { label: "rule", headline: (name): string => `the code of the rule ${name} changed` },
  noted: { label: "noted", headline: (name): string => `the gates have a note on ${name}` },
  "as-asked": { label: "as you asked", headline: (name): string => `${name} was changed, as you asked` },
  approved: { label: "approved", headline: (name): string => `${name} was changed with approval` },
  "test-added": { label: "added" },
  note: { label: "note" },
};

/** The test, function or rule that an item is about, as people write it. */
export function subjectOf({ test, rule, function: name }: ReceiptItem): string | undefined {
  const title = rule ?? test;
  if (title) return `"${oneLine(title, 80)}"`;
  return name && `${oneLine(name, 80)}()`;
}

/** `src/cart.ts:18-29`. A test is known by its title, so its line is left out. */
export function placeOf({ path, line, endLine, test }: ReceiptItem): string | undefined {
  if (!path || path === ".") return undefined;
  const lines = line && !test ? `:${line}${endLine && endLine > line ? `-${endLine}` : ""}` : "";
  return `${oneLine(path, 200)}${lines}`;
}

/** The shortest name by which a sentence can refer to an item. */
export function nameOf(item: ReceiptItem): string {
  return subjectOf(item) ?? placeOf(item) ?? "something";
}

/** What an item changed, as `200 → 300`. What the two texts share at both ends is cut when they are long. */
export function differenceOf({ was, now }: ReceiptItem, width: number): string | undefined {
  if (!was || !now) return was || now ? oneLine(was || now || "", width) : undefined;
  const [old = [], next = []] = [was, now].map((text) => oneLine(text, 4000).match(/[\w.]+|[^\w.]/gu) ?? []);
  if ([old, next].every((words) => words.join("").length <= width / 2)) return `${old.join("")} → ${next.join("")}`;
  const shortest = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === next[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === next.at(-1 - end)) end++;
  const middle = (words: string[]): string => {
    const [from, to] = [Math.max(0, start - CONTEXT_WORDS), words.length - Math.max(0, end - CONTEXT_WORDS)];
    return oneLine(
      `${from > 0 ? "…" : ""}${words.slice(from, to).join("").trim()}${to < words.length ? "…" : ""}`,
      width,
    );
  };
  return `${middle(old)} → ${middle(next)}`;
}

/** The evidence and the approver, as a clause. */
export function remarkOf({ detail, by }: ReceiptItem, width: number): string {
  return [detail && oneLine(detail, width), by && oneLine(by, 100)].filter(Boolean).join("; ");
}
