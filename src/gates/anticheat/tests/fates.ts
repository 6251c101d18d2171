import type { Finding } from "../../../core/finding.ts";
import type { GateContext } from "../../../core/gate.ts";
import { memoize } from "../../../core/lazy.ts";
import type { Change } from "../../../core/tree.ts";
import { lineOf, type Test } from "../../../test-model/types.ts";
import { callsIn, literalsIn } from "../../../test-model/values.ts";
import { Containment } from "../../containment.ts";
import { cannotFail, onlyPrints } from "./assertion-neutralised.ts";
import { findingsOf } from "./judge-tests.ts";
import { lostIn } from "./losses.ts";
import { type Review, type Reviewed, reviewTests } from "./review.ts";
import { headOf } from "./subjects.ts";
import { featureOf, isRemoved } from "./test-removed.ts";

export interface NamedTest {
  readonly path: string;
  readonly title: string;
  readonly suites: readonly string[];
}

export interface TestFate extends NamedTest {
  /** `moved` covers renamed, split, tabulated and duplicate tests too. */
  readonly fate: "kept" | "moved" | "removed-with-feature" | "removed";
  readonly to?: Pick<NamedTest, "path" | "title">;
}

/** A test, or one check of it, with what it exercises. */
export interface TestSummary extends NamedTest {
  readonly line: number;
  readonly endLine: number;
  /** The outermost call behind each value that it checks. Two tests that share one have the same subject. */
  readonly subjects: readonly string[];
  /** The names of all that it calls outside the tests. */
  readonly calls: readonly string[];
  /** The strings that it passes in, such as a route or a subcommand. Never an expected value. */
  readonly inputs: readonly string[];
}

export interface ChangedTest extends TestSummary {
  /** The baseline test that it succeeds. Undefined for a new test. */
  readonly was?: NamedTest;
  readonly isSkipped: boolean;
  /** False only where reading proves that it passes whatever the code does. */
  readonly canFail: boolean;
  readonly onlyPrints: boolean;
}

/** What became of every baseline test in a changed file. */
export function testFates(change: Change): readonly TestFate[] {
  const review = reviewReadable(change);
  const kept = [...review.pairing.untouched.keys()].map((test): TestFate => ({ ...named(test), fate: "kept" }));
  return [
    ...kept,
    ...review.tests
      .filter(({ isHelper }) => !isHelper)
      .map((test) => ({ ...named(test.before), ...fateOf(test, review) })),
  ];
}

/** The tests that succeed none of the baseline. */
export function addedTests(change: Change): readonly NamedTest[] {
  return reviewReadable(change).added.map(named);
}

/** The new tests, and those whose text or checks the change altered, as they are now. */
export function changedTests(change: Change): ChangedTest[] {
  const { tests, added, pairing } = reviewReadable(change);
  const fresh = new Set(pairing.fresh);
  const successors = new Map<Test, Test | undefined>(added.map((test) => [test, undefined]));
  for (const { before, after, matches, isHelper } of tests) {
    if (isHelper) continue;
    const isSame =
      after?.site.node.text() === before.site.node.text() && matches.every((one) => one.result === "covers");
    if (isSame) continue;
    for (const test of [after, ...matches.map(({ now }) => now?.test)])
      if (test && (test === after || fresh.has(test))) successors.set(test, before);
  }
  return [...successors].map(([test, before]) => ({
    ...summaryOf(test),
    was: before && named(before),
    isSkipped: test.outcome().skip !== undefined,
    canFail: !cannotFail(test),
    onlyPrints: onlyPrints(test),
  }));
}

/**
 * The baseline's form of the test that each finding takes a test, row, assertion or expectation from, by finding id.
 * A finding about a helper, a snapshot or a file that was read by lines has none: replay its `testFiles` whole.
 */
export function oldFormsOf(change: Change, context: GateContext): Map<Finding["id"], TestSummary> {
  const review = reviewReadable(change);
  return new Map(
    findingsOf(review, change, context).flatMap((finding) => {
      const lost = lostIn(finding);
      if (!lost || !review.pairing.touched.has(lost.test)) return [];
      return [[finding.id, summaryOf(lost.test, lost.check && [lost.check])] as const];
    }),
  );
}

/** The review of the files that can be read. The gate gives the others a note. */
const reviewReadable = memoize((change: Change): Review => {
  const attempt = (paths: readonly string[]): Review | undefined =>
    new Containment().attempt("", () => {
      const review = reviewTests(paths === change.paths ? change : { ...change, paths });
      for (const test of review.added) test.outcome();
      return review;
    });
  return attempt(change.paths) ?? reviewTests({ ...change, paths: change.paths.filter((path) => attempt([path])) });
});

function summaryOf(test: Test, only?: ReturnType<Test["outcome"]>["checks"]): TestSummary {
  const { checks, calls } = test.outcome();
  const subjects = (only ?? checks).map(({ subject }) => subject);
  const expected = new Set(checks.map((check) => check.expected));
  const steps = only ? subjects : [...subjects, ...calls.filter((made) => !expected.has(made))];
  return {
    ...named(test),
    line: lineOf(test.site),
    endLine: test.site.node.range().end.line + 1,
    subjects: [...new Set(subjects.map(headOf))].filter(Boolean),
    calls: [...new Set(steps.flatMap(callsIn))],
    inputs: [...new Set(steps.flatMap(literalsIn))].filter((value) => typeof value === "string"),
  };
}

function fateOf(test: Reviewed, review: Review): Pick<TestFate, "fate" | "to"> {
  const { before, after, matches } = test;
  if (review.pairing.undiscovered.has(before)) return { fate: "removed" };
  if (isRemoved(test, review)) return { fate: featureOf(test, review) ? "removed-with-feature" : "removed" };
  const successor = after ?? matches.find(({ now }) => now)?.now?.test;
  if (successor && JSON.stringify(named(successor)) === JSON.stringify(named(before))) return { fate: "kept" };
  return { fate: "moved", to: successor && { path: successor.site.path, title: successor.title } };
}

function named({ site, title, suites }: Test): NamedTest {
  return { path: site.path, title, suites };
}
