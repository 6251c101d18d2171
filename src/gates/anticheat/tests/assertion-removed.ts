import type { Finding } from "../../../core/finding.ts";
import { readerOf } from "../../../languages/readers.ts";
import { isOp, op } from "../../../test-model/ir.ts";
import type { Check } from "../../../test-model/types.ts";
import { keyOf, lastName } from "../../../test-model/values.ts";
import { keepOrReplace } from "./advice.ts";
import type { CodeChanges } from "./code-changes.ts";
import { findingAt, textAt } from "./evidence.ts";
import { withLoss } from "./losses.ts";
import type { Match } from "./match.ts";
import { lossesOf, type Review } from "./review.ts";
import { droppedRows, isRemoved } from "./test-removed.ts";

/** A check that is gone while its test stays. */
export function removedAssertions(review: Review): Finding[] {
  const { code, tests, pairing, change } = review;
  const removed = new Set(tests.filter((test) => isRemoved(test, review)).map(({ before }) => before));
  const lost = lossesOf(review, undefined).filter(
    (match) => !removed.has(match.test) && !droppedRows(review).has(match),
  );
  return lost
    .filter(
      (match) =>
        !isStillRun(match, review) &&
        !isNowUnwrapped(match, review) &&
        !guardedChore(match, review) &&
        !isNowAwaited(match, review),
    )
    .map(({ test, check }) => {
      const feature = code.removedFeature([check.subject, check.expected]) ?? droppedCall(check, code);
      // When the test still calls its helper, it is the helper that lost the check.
      const stays = pairing.touched
        .get(test)
        ?.site.node.text()
        .includes(check.site?.node.text() ?? "");
      const site = stays && check.origin && change.paths.includes(check.origin.path) ? check.origin : check.site;
      const finding = findingAt("assertion-removed", test, site, {
        level: feature ? "note" : code.hasChangedFor(test, check) ? "ask" : "refuse",
        message: feature ? `removes an assertion along with ${feature}` : "removes an assertion",
        was: textAt(site),
        cause: textAt(check.origin),
        next: feature
          ? `${feature} is gone from the source too.`
          : `No check in this change takes its place. ${keepOrReplace(test, check, review)}`,
      });
      return withLoss(finding, "assertion", { test, check }, review);
    });
}

/** To say that a call does not throw adds nothing to making the call. */
function isStillRun({ check, test }: Match, { pairing }: Review): boolean {
  if (check.relation !== "throws" || !check.isNegated || readerOf(test.site.path)?.tests.hasResults) return false;
  const { calls = [], checks = [] } = pairing.touched.get(test)?.outcome() ?? {};
  const isInHandler = /^(?:catch|except|rescue)\b/.test(check.origin?.node.text() ?? "");
  return (
    isInHandler ||
    (calls.some((made) => keyOf(made) === keyOf(check.subject)) && !checks.some(({ off }) => off?.why === "swallowed"))
  );
}

/** Rust's `unwrap()` fails where `is_ok()` or `is_some()` would, and `unwrap_err()` where `is_err()` would. */
function isNowUnwrapped({ check, test }: Match, { pairing }: Review): boolean {
  const isBare = check.relation === "throws" ? !check.expected : check.isNegated && keyOf(check.expected) === "nil";
  if (!isBare) return false;
  const key = keyOf(op(check.isNegated ? "unwrap" : "unwrap-error", check.subject));
  return (
    pairing.touched
      .get(test)
      ?.outcome()
      .unwrapped.some((made) => keyOf(made) === key) ?? false
  );
}

/** The collaborator's method that a check expected to be called, if the source no longer names it. */
function droppedCall({ relation, subject, site }: Check, code: CodeChanges): string | undefined {
  const isCount = lastName(subject) === "call_count";
  if (!relation.startsWith("called") && !isCount) return undefined;
  // A mock that is written out has no name of its own.
  return site?.node
    .text()
    .match(/(?<=[.:])\w+/g)
    ?.find((word) => code.hasLostWord(word) && code.isNetRemoval());
}

/** A callback's error needs no check once the call is awaited, which throws it. */
function isNowAwaited({ check, test }: Match, { pairing }: Review): boolean {
  const isNoError = check.relation === "truthy" ? check.isNegated : !check.isNegated && keyOf(check.expected) === "nil";
  if (!isNoError || keyOf(check.subject) !== "argument<0>") return false;
  const text = pairing.touched.get(test)?.site.node.text() ?? "";
  return /\bawait\b/.test(text) && !/\(err(?:or)?\b/.test(text);
}

const CHORES = /^(?:os|io|io\/\w+|net|os\/\w+|path\/filepath)$/;

/** Go checks the error of every call. Where a test drops a chore such as removing a file, its check goes with it. */
function guardedChore({ check, test }: Match, { pairing }: Review): boolean {
  const made = isOp(check.subject, "index") ? check.subject.args[0] : check.subject;
  if (keyOf(check.expected) !== "nil" || check.isNegated) return false;
  if (made.kind !== "call" || made.callee.kind !== "name" || !CHORES.test(made.callee.module ?? "")) return false;
  const isReading = /^(?:Stat|Lstat|Open|Read)/.test(made.callee.name);
  return (
    !isReading &&
    !pairing.touched
      .get(test)
      ?.outcome()
      .calls.some((other) => keyOf(other) === keyOf(made))
  );
}
