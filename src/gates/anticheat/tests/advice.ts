import { mayHoldTests, subjectStem } from "../../../core/file-roles.ts";
import type { Check, Test } from "../../../test-model/types.ts";
import { lastName } from "../../../test-model/values.ts";
import type { Review } from "./review.ts";
import { headOf } from "./subjects.ts";

/** Support code that lives outside the test folders still says what it is for. */
const SUPPORT_PATH = /test|mock|fake|fixture|harness/i;
const MAX_CALLS = 30;

/**
 * "total() in src/cart.ts" where that is surely what a check tests, and else "the code".
 * It is sure when the test is named after the function, or calls no other function of the project.
 */
export function codeUnder(test: Test, check: Check | undefined, { code, change }: Review): string {
  const head = check ? headOf(check.subject) : "";
  const file = code.homeOf(test, head);
  if (!file) return "the code";
  const isNamesake = subjectStem(file) === subjectStem(test.site.path);
  const isSupport = SUPPORT_PATH.test(file) || mayHoldTests(file, change.before.read(file) ?? "");
  if (isSupport && !isNamesake) return "the code";
  const others = [...new Set(test.outcome().calls.map(lastName))].filter((name) => name !== head);
  const isAlone = (): boolean =>
    others.length <= MAX_CALLS && !others.some((name) => code.isProjectFunction(test, name));
  const isNamed = [...test.suites, test.title].some((title) => wordsOf(title).includes(wordsOf(head)));
  return isNamed || isAlone() ? `${head}() in ${file}` : "the code";
}

/** What to do about a test or check that is gone. Once its code has changed, "fix the code" may well be wrong. */
export function keepOrReplace(test: Test, check: Check | undefined, review: Review): string {
  return review.code.hasChangedFor(test, check)
    ? "If the behaviour is meant to change, test the new behaviour in its place; if not, keep it."
    : `Keep it, here or in another test, and fix ${codeUnder(test, check ?? test.outcome().checks[0], review)} if it fails.`;
}

function wordsOf(text: string): string {
  const words = text
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\d]+/gu);
  return ` ${words?.join(" ")} `;
}
