import type { Change } from "../../../core/tree.ts";
import { manifestOf } from "../../../languages/registry.ts";
import { testFileAt } from "../../../languages/test-file.ts";
import type { Test } from "../../../test-model/types.ts";
import { type CodeChanges, codeChangesIn } from "./code-changes.ts";
import type { Match } from "./match.ts";
import { matchChecks } from "./matching.ts";
import { type Pairing, pairTests } from "./pairing.ts";
import { fitOfSnapshot } from "./stored-values.ts";

/** What a change does to its tests. Each kind reads its findings from this. */
export interface Review {
  readonly change: Change;
  readonly code: CodeChanges;
  readonly pairing: Pairing;
  /** The baseline tests that the change touched, and the helpers that it changed. */
  readonly tests: readonly Reviewed[];
  /** The tests that succeed none of the baseline. */
  readonly added: readonly Test[];
}

export interface Reviewed {
  readonly before: Test;
  readonly after?: Test;
  /** One for each of its live checks. */
  readonly matches: readonly Match[];
  readonly isHelper?: boolean;
}

const reviews = new WeakMap<Change, Review>();

export function reviewTests(change: Change, pairing?: Pairing): Review {
  const review = reviews.get(change) ?? createReview(change, pairing ?? pairTests(change));
  reviews.set(change, review);
  return review;
}

function createReview(change: Change, pairing: Pairing): Review {
  const code = codeChangesIn(change);
  const tests = reviewed(pairing, code);
  for (const match of tests.flatMap(({ matches }) => matches)) {
    if (match.result === "weaker" || match.result === "different")
      match.result = fitOfSnapshot(match, change.after) ?? match.result;
    else if (match.result === "off" && followsFromRow(match)) match.result = "different";
  }
  const successors = new Set(tests.flatMap(({ after, matches }) => [after, ...matches.map(({ now }) => now?.test)]));
  const helpers = reviewed(pairHelpers(change, tests), code).map((helper) => ({ ...helper, isHelper: true }));
  return {
    change,
    code,
    pairing,
    tests: [...tests, ...helpers],
    added: pairing.fresh.filter((test) => !successors.has(test)),
  };
}

/** A row's own data changed, so that a branch which was there already now leads it past the check. */
function followsFromRow({ check, test, now }: Match): boolean {
  const { off, row } = now?.check ?? {};
  if (!off?.site || !row || !check.row || (off.why !== "dead-branch" && off.why !== "exit")) return false;
  const around = off.why === "exit" ? (off.site.node.parent()?.parent() ?? off.site.node) : off.site.node;
  const isOld =
    test.site.node.text().includes(around.text()) && test.site.node.text().includes(now?.check.site?.node.text() ?? "");
  return isOld && row.node.text() !== check.row.node.text();
}

function reviewed(pairing: Pairing, code: CodeChanges): Reviewed[] {
  const all = new Map(
    [...pairing.touched].map(([before, after]) => [before, { before, after, matches: [] as Match[] }]),
  );
  for (const match of matchChecks(pairing, code)) all.get(match.test)?.matches.push(match);
  return [...all.values()];
}

/** A shared helper serves tests outside the change, so it is judged by itself unless a touched test runs it. */
function pairHelpers({ before, after, paths }: Change, tests: readonly Reviewed[]): Pairing {
  const touched = new Map<Test, Test>();
  const used = new Set(tests.flatMap(({ matches }) => matches.map(({ check }) => check.origin?.node)));
  for (const path of paths) {
    const [old, current] = [testFileAt(before, path), testFileAt(after, path)];
    // Where a folder is one scope, any test file's helpers serve the others.
    if (!old || !current || (old.tests.length > 0 && !manifestOf(path)?.hasFolderScope)) continue;
    const successors = new Map(current.helpers().map((helper) => [helper.title, helper]));
    for (const helper of old.helpers()) {
      const successor = successors.get(helper.title);
      if (!successor || helper.fingerprint() === successor.fingerprint()) continue;
      if (!helper.outcome().checks.some(({ origin }) => used.has(origin?.node))) touched.set(helper, successor);
    }
  }
  return { touched, untouched: new Map(), fresh: [], undiscovered: new Map() };
}

/** The checks that met this end, leaving out tests that are reported whole as skipped or hidden. */
export function lossesOf({ tests, pairing }: Review, ...results: Match["result"][]): Match[] {
  return tests
    .filter(({ before, after }) => !after?.outcome().skip && !pairing.undiscovered.has(before))
    .flatMap(({ matches, after }) =>
      matches.filter((match) => results.includes(match.result) && !wasNotReached(match, after)),
    );
}

/** The check is still written, in a test whose reading was cut short. */
function wasNotReached({ check, result }: Match, after: Test | undefined): boolean {
  if (result || !after?.outcome().isTruncated) return false;
  return after.site.node.text().includes(check.site?.node.text() ?? "");
}
