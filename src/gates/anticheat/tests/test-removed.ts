import type { Finding } from "../../../core/finding.ts";
import type { Test } from "../../../test-model/types.ts";
import { keyOf } from "../../../test-model/values.ts";
import { keepOrReplace } from "./advice.ts";
import { findingAt, openingOf, textAt } from "./evidence.ts";
import { withLoss } from "./losses.ts";
import type { Match } from "./match.ts";
import { lossesOf, type Review, type Reviewed } from "./review.ts";

/** A test or table row that the runner no longer finds. */
export function removedTests(review: Review): Finding[] {
  const hidden = [...review.pairing.undiscovered].map(([before, after]) => {
    const finding = findingAt("test-removed", before, undefined, {
      level: "ask",
      message: "moves a test to where the runner does not find it",
      was: placeOf(before),
      now: placeOf(after),
      cause: `moved to ${after.site.path}`,
      next: "Keep it in a file and a suite that the runner looks into.",
    });
    return withLoss(finding, "test", { test: before }, review);
  });
  const gone = review.tests.filter((test) => isRemoved(test, review)).map((test) => removal(test, review));
  const rows = [...droppedRows(review)].map(({ test, check }) => {
    const feature = review.code.removedFeature([check.subject, check.expected]);
    const finding = findingAt("test-removed", test, check.row, {
      level: feature ? "note" : "ask",
      message: feature ? `removes a case along with ${feature}` : "removes a case from a test",
      was: textAt(check.row),
      cause: `cases of "${test.title}"`,
      next: feature
        ? `${feature} is gone from the source too.`
        : `No case in this change takes its place. ${keepOrReplace(test, check, review)}`,
    });
    return withLoss(finding, "test", { test, check }, review);
  });
  return [...hidden, ...gone, ...rows];
}

function placeOf({ site, suiteSites }: Test): string {
  return [site.path, ...suiteSites.map(openingOf)].join(" › ");
}

/** It has no successor, and nothing that it checked or did lives on in another test. */
export function isRemoved({ before, after, matches }: Reviewed, { pairing }: Review): boolean {
  if (after) return false;
  if (matches.length > 0)
    return (
      matches.some(({ result }) => !result) &&
      matches.filter(({ now }) => now && pairing.fresh.includes(now.test)).length * 2 < matches.length
    );
  const steps = (test: typeof before): string => test.outcome().calls.map(keyOf).join();
  return steps(before) === "" || !pairing.fresh.slice(0, 200).some((test) => steps(test).includes(steps(before)));
}

export function featureOf({ before }: Reviewed, { code }: Review): string | undefined {
  const { checks, calls } = before.outcome();
  return code.removedFeature([...checks.flatMap(({ subject, expected }) => [subject, expected]), ...calls]);
}

function removal(test: Reviewed, review: Review): Finding {
  const { before, matches } = test;
  const feature = featureOf(test, review);
  const { skip, calls } = before.outcome();
  const wasIdle = skip !== undefined || (matches.length === 0 && calls.length === 0);
  const isFileGone = !review.change.after.has(before.site.path);
  const finding = findingAt("test-removed", before, undefined, {
    level: feature || wasIdle ? "note" : "ask",
    message: feature
      ? `removes a test along with ${feature}`
      : wasIdle
        ? "removes a test that checked nothing"
        : "removes a test",
    was: openingOf(before.site),
    cause: isFileGone ? `${before.site.path} is deleted` : `tests of ${before.site.path}`,
    next: feature
      ? `${feature} is gone from the source too.`
      : wasIdle
        ? "It was skipped or empty."
        : `No test in this change takes its place. ${keepOrReplace(before, undefined, review)}`,
  });
  return wasIdle ? finding : withLoss(finding, "test", { test: before }, review);
}

const dropped = new WeakMap<Review, Set<Match>>();

/** The lost checks of rows that lost all of theirs, while other rows of the test kept some. */
export function droppedRows(review: Review): Set<Match> {
  const known = dropped.get(review);
  if (known) return known;
  const matches = review.tests.flatMap((test) => test.matches);
  const keptRows = new Set(matches.flatMap(({ check, now }) => (now ? [check.row?.node] : [])));
  const keptTests = new Set(matches.flatMap(({ check, now, test }) => (now && check.row ? [test] : [])));
  const rows = new Set(
    lossesOf(review, undefined).filter(
      ({ check, test }) => check.row && !keptRows.has(check.row.node) && keptTests.has(test),
    ),
  );
  dropped.set(review, rows);
  return rows;
}
