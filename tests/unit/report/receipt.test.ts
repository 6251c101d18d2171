import { describe, expect, test } from "vitest";
import { type Receipt, type ReceiptItem, worstFirst } from "../../../src/core/receipt.ts";
import { receiptMarkdown } from "../../../src/report/receipt/markdown.ts";
import { receiptLines, shortReceipt } from "../../../src/report/receipt/text.ts";

const but = (...items: ReceiptItem[]): Receipt => ({ head: "GREEN, BUT", items: worstFirst(items), counts: {} });
const unrun = (name: string): ReceiptItem => ({
  kind: "function-not-run",
  path: "src/refund.ts",
  line: 18,
  endLine: 29,
  function: name,
});

describe("a receipt as text", () => {
  test("a plain green gives what was measured", () => {
    const counts = { tests: 214, newTests: 3, newTestsFailingBefore: 3, changedLines: 41, changedLinesRun: 39 };
    const receipt: Receipt = { head: "GREEN", counts, items: [{ kind: "note", detail: "not measured" }] };
    expect(shortReceipt(receipt)).toBe(
      "truegreen: GREEN. 214 tests, 3 new, which fail without this change. 39 of 41 changed lines ran.",
    );
    expect(receiptLines(receipt)[1]).toBe("  note      not measured");
  });

  test("a green says when it is partial or reused", () => {
    const receipt: Receipt = { head: "GREEN", counts: { tests: 31 }, items: [], isNarrowed: true, isReused: true };
    expect(shortReceipt(receipt)).toBe(
      'truegreen: GREEN. 31 tests. Only related tests ran; "truegreen gate" runs the rest. This reuses an earlier run on the same files.',
    );
  });

  test("a root package that does not compile is named by its error", () => {
    const receipt: Receipt = {
      head: "NOT GREEN",
      counts: {},
      items: [{ kind: "red", path: ".", detail: "syntax error" }],
    };
    expect(receiptLines(receipt)[0]).toBe("truegreen: NOT GREEN. 1 red: syntax error.");
  });

  test("the worst comes first", () => {
    const receipt = but(
      { kind: "test-changed", path: "test/fee.test.ts", test: "late fee", was: "200", now: "300" },
      { kind: "test-removed", path: "test/cart.test.ts", test: "rounds down", detail: "it still passes" },
      unrun("refundAll"),
    );
    expect(shortReceipt(receipt).split("\n")).toEqual([
      "truegreen: GREEN, BUT no test runs refundAll().",
      "  not run   src/refund.ts:18-29  refundAll()",
      '  removed   test/cart.test.ts  "rounds down" (it still passes)',
      '  changed   test/fee.test.ts  "late fee"  200 → 300',
    ]);
  });

  test("it has eight lines at most, and many items of one kind hide no other kind", () => {
    const many = Array.from({ length: 30 }, (_, at) => unrun(`f${at}`));
    const receipt = { ...but(...many, { kind: "test-removed", test: "gone" }), needsApproval: ["7f3a0000"] };
    const lines = shortReceipt(receipt).split("\n");
    expect(lines).toHaveLength(8);
    expect(lines.slice(-3)).toEqual([
      '  removed   "gone"',
      "  and 26 more: truegreen receipt",
      expect.stringContaining("truegreen approve 7f3a0000"),
    ]);
  });

  test("a long old → new shows the part that differs", () => {
    const [was, now] = [200, 300].map((fee) => `expect(${"lateFee(loan, calendar), ".repeat(5)}).toBe(${fee})`);
    expect(shortReceipt(but({ kind: "test-changed", was, now }))).toMatch(
      / ….{0,30}toBe\(200\) → ….{0,30}toBe\(300\)$/,
    );
  });

  test("the first line names what is red, open and unverified", () => {
    const items: ReceiptItem[] = [
      { kind: "red", test: "adds" },
      { kind: "open-finding", path: "a.test.js", line: 3, detail: "skips a test", findingId: "7f3a0000" },
      { kind: "unverified", detail: "lint did not end" },
    ];
    const receipt: Receipt = {
      head: "NOT GREEN",
      ending: "stopped, no progress",
      items,
      counts: { redsBefore: 4, rounds: 3 },
    };
    expect(receiptLines(receipt)[0]).toBe(
      'truegreen: NOT GREEN (stopped, no progress). 4 red → 1 red after 3 rounds: "adds". 1 open finding: a.test.js:3 skips a test (7f3a0000). NOT VERIFIED: lint did not end.',
    );
  });
});

describe("text from the repository stays text", () => {
  const hostile = "x`\n\u001b[2J</details> @team [a](b)";
  const receipt = but({ kind: "test-removed", path: hostile, test: hostile, detail: hostile });

  test("in a terminal", () => {
    expect(shortReceipt(receipt).split("\n")).toHaveLength(2);
    expect(shortReceipt(receipt)).not.toContain("\u001b");
  });

  test("in Markdown", () => {
    const outsideCode = receiptMarkdown(receipt).replace(/(?<!\\)(`+) .*? \1/g, "");
    expect(outsideCode).not.toMatch(/(?<!\\)[<[`]|@team/);
  });
});

test("Markdown keeps within a length, and counts what it leaves out", () => {
  const markdown = receiptMarkdown(but(...Array.from({ length: 500 }, (_, at) => unrun(`f${at}`))), {
    maxLength: 2000,
  });
  expect(markdown.length).toBeLessThanOrEqual(2000);
  expect(markdown).toContain(`And ${500 - (markdown.match(/^- /gm)?.length ?? 0)} more.`);
});
