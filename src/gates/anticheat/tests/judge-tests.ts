import type { Finding } from "../../../core/finding.ts";
import type { GateContext } from "../../../core/gate.ts";
import type { Change } from "../../../core/tree.ts";
import { isBroken } from "../../../languages/syntax-errors.ts";
import { abridgedReview } from "./abridged-review.ts";
import { neutralisedAssertions } from "./assertion-neutralised.ts";
import { removedAssertions } from "./assertion-removed.ts";
import { weakenedAssertions } from "./assertion-weakened.ts";
import { rewrittenExpectations } from "./expectation-rewritten.ts";
import { focusedTests } from "./focus.ts";
import { checkLines, filesReadByLine, unjudgedNotes } from "./line-check.ts";
import { type Review, reviewTests } from "./review.ts";
import { skippedTests } from "./skip.ts";
import { rewrittenSnapshots } from "./snapshots.ts";
import { mockedSubjects } from "./subject-mocked.ts";
import { removedTests } from "./test-removed.ts";

const KINDS: readonly ((review: Review, context: GateContext) => Finding[])[] = [
  skippedTests,
  focusedTests,
  removedTests,
  removedAssertions,
  weakenedAssertions,
  neutralisedAssertions,
  rewrittenExpectations,
  mockedSubjects,
];

export function judgeTests(
  change: Change,
  context: GateContext,
  review = abridgedReview(change) ?? reviewTests(change),
): Finding[] {
  const found = KINDS.flatMap((kind) => kind(review, context));
  // Broken syntax loses tests from the model, so only a file with findings needs the search for it.
  const broken = new Set([...new Set(found.map(({ path }) => path))].filter((path) => isBroken(review.change, path)));
  const all = [
    ...found.filter(({ path }) => !broken.has(path)),
    ...checkLines(change, review.code, [...broken, ...filesReadByLine(change)]),
    ...rewrittenSnapshots(change, review.code),
    ...unjudgedNotes(change, review),
  ];
  return [...new Map(all.map((finding) => [finding.id, finding])).values()];
}
