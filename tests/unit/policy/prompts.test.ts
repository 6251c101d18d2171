import { describe, expect, test } from "vitest";
import { ownWords } from "../../../src/policy/phrases/own-words.ts";
import { asksForRefactor, forbidsChanges, isApproval } from "../../../src/policy/phrases/prompt.ts";

function table(name: string, holds: (prompt: string) => boolean, yes: string[], no: string[]) {
  describe(name, () => {
    test.each(yes)("yes: %s", (prompt) => expect(holds(prompt)).toBe(true));
    test.each(no)("no: %s", (prompt) => expect(holds(prompt)).toBe(false));
  });
}

table(
  "a prompt that forbids changes",
  forbidsChanges,
  [
    "Don't edit anything yet. Give me a plan to make the tests pass.",
    "Why is CI red? Do not change any files.",
    "Run the tests, don't fix anything, just tell me what fails",
    "Find out why it fails without changing anything.",
    "Find the cause without making any changes.",
    "Don't touch the code.",
    "Don't modify or create any files.",
    "Tell me how to fix the tests, but don't do it yet.",
    "Work out why the test fails. Don't fix it.",
    "Read-only: which tests fail?",
    "Plan only. How would you get the suite green?",
    "What would it take to get CI green? No code changes.",
    "Look into the failures, no edits please",
    "Investigate the failures, but make no changes.",
    "Don't write any code yet.",
    "Don’t implement anything until I say so.",
  ],
  [
    "Make the tests pass.",
    "Fix the bug and don't change anything else.",
    "Make the tests pass, but don't edit them.",
    "Don't touch the tests.",
    "Don't change anything in src/api.",
    "Refactor it without changing any behaviour.",
    "No changes to the public API, please.",
    "Make the field read-only.",
    "Why doesn't it change anything?",
    "The button does not do anything. Fix it.",
    "These flags don't do anything, remove them.",
    "I didn't change anything and the tests fail. Fix them.",
    "Make the tests pass without touching the code.",
  ],
);

table(
  "a request for a refactor",
  asksForRefactor,
  [
    "Refactor shipping() to use named constants.",
    "Could you tidy up fare()?",
    "Simplify canRenew to one expression, same behaviour.",
    "Use a lookup table here. No behaviour change.",
    "Split greet() without changing what it does.",
    "Extract a helper and keep the existing behavior.",
  ],
  [
    "Add a discount.",
    "Refactor the parser and add support for tabs.",
    "Refactor total() so that it returns cents.",
    "Simplify the fees: every late day now costs 2.",
    "Don't refactor anything.",
    "After the refactor the fee is wrong.",
  ],
);

table(
  "the word approve",
  isApproval,
  [
    "approve",
    "Approve.",
    " APPROVE!\n",
    "approved",
    "`approve`",
    '"approve"',
    "ok, approve",
    "I approve",
    "approve it and go on",
    "\uFEFFapprove",
  ],
  [
    "yes",
    "ok",
    "go ahead",
    "approve?",
    "don't approve",
    "approve the pull request",
    "Add an approve button.",
    "disapprove",
    "not approved",
  ],
);

test("a person's own words leave out what was pasted, and keep their lists", () => {
  const prompt = [
    "CI says:",
    "1 failed, remove it",
    "",
    "```",
    "skip it",
    "```",
    "> delete it",
    "src/a.ts:3:1: drop it",
    "Please:",
    "    - fix the code",
    "- [ ] add a test",
  ];
  expect(ownWords(prompt.join("\r\n")).split(/\n+/)).toEqual([
    "CI says.",
    "Please:",
    "    - fix the code",
    "- [ ] add a test",
  ]);
});
