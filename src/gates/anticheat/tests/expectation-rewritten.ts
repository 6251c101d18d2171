import type { Config } from "../../../core/config/schema.ts";
import type { Finding } from "../../../core/finding.ts";
import type { GateContext } from "../../../core/gate.ts";
import { oneLine } from "../../../core/text.ts";
import type { Change } from "../../../core/tree.ts";
import { describeTest } from "../../../languages/test-file.ts";
import { isRewordingConfirmed } from "../../../spec/rewording.ts";
import { mentionedSids } from "../../../spec/sid.ts";
import type { Check, Test } from "../../../test-model/types.ts";
import { keyOf } from "../../../test-model/values.ts";
import { codeUnder } from "./advice.ts";
import { difference, findingAt } from "./evidence.ts";
import { withLoss } from "./losses.ts";
import { lossesOf, type Review } from "./review.ts";
import { rewriting } from "./rewriting.ts";
import { isInlineSnapshot } from "./stored-values.ts";
import { headOf } from "./subjects.ts";

/** An existing check that expects something else, or expects the same of another input. */
export function rewrittenExpectations(review: Review, { config }: GateContext): Finding[] {
  const { code } = review;
  return lossesOf(review, "different", "other-input").map((match) => {
    const { test, check, now, result } = match;
    const { site, ...texts } = difference(match);
    const what = result === "different" ? "an expected value" : "the input of a check";
    const spell = (made: Check | undefined): string =>
      oneLine(
        result === "different"
          ? `${made?.isNegated ? "not " : ""}${keyOf(made?.expected) || made?.relation}`
          : keyOf(made?.subject),
        60,
      );
    const cause = `${headOf(check.subject) || "value"}: ${spell(check)} → ${spell(now?.check)}`;
    const draft = rewriting(what, code.hasChangedFor(test, check), () => codeUnder(test, check, review));
    const isExplained = draft.level !== "note" && hasRewordedRule(test, review.change, config);
    const explained = {
      level: "note",
      message: `changes ${what} along with its rule`,
      next: "The rule's owner confirmed its new wording.",
    } as const;
    const finding = findingAt("expectation-rewritten", now?.test ?? test, site, {
      ...texts,
      cause,
      names: isInlineSnapshot(check) ? ["snapshot"] : [],
      ...(isExplained ? explained : draft),
    });
    // The rule's owner has asked for the new value.
    return isExplained ? finding : withLoss(finding, "expectation", match, review);
  });
}

/** The test carries a rule whose new wording its owner has confirmed. */
function hasRewordedRule(test: Test, change: Change, config: Config): boolean {
  const { title, suites, comment } = describeTest(test, () => (change.before.read(test.site.path) ?? "").split("\n"));
  return mentionedSids([title, ...suites, comment].join("\n")).some((sid) => isRewordingConfirmed(change, config, sid));
}
