import type { Change } from "../../../core/tree.ts";
import type { Test } from "../../../test-model/types.ts";
import { type Review, type Reviewed, reviewTests } from "./review.ts";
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

/** What became of every baseline test in a changed file. */
export function testFates(change: Change): readonly TestFate[] {
  const review = reviewTests(change);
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
  return reviewTests(change).added.map(named);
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
