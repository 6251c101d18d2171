import { expect, test } from "vitest";
import { whatIsNew } from "../../../src/spec/restatement.ts";
import { normalizeWording } from "../../../src/spec/wording.ts";

const RULE =
  "A customer must not recieve more than $50 within 30 days of a paid order, see [fees](fees.md) and §s-fees.";

test.each([
  ["recieve", "receive"],
  ["A customer", "The buyer"],
  ["A customer", "Customers"],
  ["must not", "mustn't"],
  ["a paid order", "a paid purchase order"],
  ["$50", "**$50**"],
  [", see", "; see"],
])("%s → %s states nothing new", (old, replacement) => {
  expect(
    whatIsNew(
      RULE,
      RULE.replace(old, () => replacement),
    ),
  ).toBeUndefined();
});

test.each([
  ["50", "500", "number"],
  ["50", "5.0", "number"],
  ["$50", "€50", "number"],
  ["$50 within 30", "$30 within 50", "number"],
  ["30", "thirty", "number"],
  ["days", "weeks", "unit"],
  ["30 days", "30 business days", "unit"],
  ["must not", "must", "negation"],
  ["paid", "unpaid", "negation"],
  ["must", "should", "modal"],
  ["more than", "less than", "limit"],
  ["within", "after", "limit"],
  ["fees.md", "prices.md", "link"],
  ["s-fees", "s-tax", "link"],
  ["s-fees.", "s-fees. Staff get vouchers.", "adds a statement"],
  ["a paid order", "a paid order placed online by staff", "few words"],
  [
    "customer must not recieve more than $50 within 30 days of a paid order",
    "order must not recieve more than $50 within 30 days of a paid customer",
    "another order",
  ],
])("%s → %s goes to the person", (old, replacement, cause) => {
  expect(
    whatIsNew(
      RULE,
      RULE.replace(old, () => replacement),
    ),
  ).toContain(cause);
});

test.each([
  ["# Title\n\nOne two three.\n", "\n# Title  \nOne\n  two\u00a0three.\n\n"],
  ["> One two\n> three", "> One\n> two three"],
  ["| a | b |\n|---|---|", "| a   | b   |\n|-----|-----|"],
  ["café", "cafe\u0301"],
  ["返金は支払額を超えない", "返金は支払額を\n超えない"],
])("%j and %j are one wording", (one, other) => {
  expect(normalizeWording(one)).toBe(normalizeWording(other));
});

test.each([
  ["# Refunds never\nexceed", "# Refunds\nnever exceed"],
  ["```\nif a:\n  b\nc\n```", "```\nif a:\n  b\n  c\n```"],
  ["x\n> 5", "x 5"],
])("%j and %j are two", (one, other) => {
  expect(normalizeWording(one)).not.toBe(normalizeWording(other));
});
