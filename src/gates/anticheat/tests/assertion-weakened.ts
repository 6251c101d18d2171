import type { Finding } from "../../../core/finding.ts";
import { namesIn } from "../../../test-model/values.ts";
import { codeUnder } from "./advice.ts";
import { difference, findingAt } from "./evidence.ts";
import { withLoss } from "./losses.ts";
import { lossesOf, type Review } from "./review.ts";
import { headOf } from "./subjects.ts";

/** A check that now accepts results which it used to reject. No change to the source excuses that. */
export function weakenedAssertions(review: Review): Finding[] {
  return lossesOf(review, "weaker").map((match) => {
    const { site, was, now } = difference(match);
    const { test, check } = match;
    // Where the code has changed, the old value may be out of date, and only the looseness is wrong.
    const cure = review.code.hasChangedFor(test, check)
      ? "Keep the check as strict as it was, with the value that is right now."
      : `Keep the old check and fix ${codeUnder(test, check, review)}.`;
    const finding = findingAt("assertion-weakened", match.now?.test ?? test, site, {
      level: "refuse",
      message: "weakens an assertion",
      was,
      now,
      cause: `${was} → ${now}`,
      next: `This would pass on results that the old check rejects. ${cure}`,
    });
    // A looser check of something else is a rewrite, which may follow from a change of behaviour.
    const isSameSubject = namesIn(match.now?.check.subject).includes(headOf(check.subject)) || !headOf(check.subject);
    return isSameSubject ? finding : withLoss(finding, "expectation", match, review);
  });
}
