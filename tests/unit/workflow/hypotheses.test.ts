import { expect, test } from "vitest";
import { attemptsIn } from "../../../src/workflow/ledger/ledger-hypotheses.ts";

const guess = { kind: "step", state: "PLAN_ONE_FIX", fix: { hypothesis: "The cap is ignored" } };
const round = (...reds) => ({ kind: "round", source: "verify", redCount: reds.length, reds, isWhole: true });

test.each([
  ["the fix comes after a round that shows the red again", [guess, round("a"), round()], ["helped"]],
  ["a regression test comes before the fix", [guess, round("a", "new"), round()], ["helped"]],
  ["later rounds stay as they are", [guess, round("b"), round("b")], ["helped"]],
  ["only the second hypothesis is right", [guess, round("a"), guess, round()], ["failed", "helped"]],
  ["no round follows", [guess], ["untested"]],
])("judges hypotheses when %s", (_, entries, outcomes) => {
  expect(attemptsIn(entries, { redCount: 1, reds: ["a"] }).map(({ outcome }) => outcome)).toEqual(outcomes);
});
