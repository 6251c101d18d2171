import { posix } from "node:path";
import { holdsTests, isTestSetUp } from "../../../core/file-roles.ts";
import { addTo, groupBy } from "../../../core/groups.ts";
import { memoize } from "../../../core/lazy.ts";
import type { Change, Tree } from "../../../core/tree.ts";
import { reachedFiles } from "../../../languages/imports.ts";
import { languageOf, manifestOf } from "../../../languages/registry.ts";
import { testFileAt } from "../../../languages/test-file.ts";
import type { Runner } from "../../../runners/manifest.ts";
import { RUNNERS } from "../../../runners/registry.ts";
import { changedNames } from "../../../test-model/file.ts";
import type { Site, Test } from "../../../test-model/types.ts";
import { keyOf, shapeOf, within } from "../../../test-model/values.ts";
import { headOf } from "./subjects.ts";

/** Which baseline test became which. */
export interface Pairing {
  /** Pairs whose text and context are the same, so that nothing in them needs reading. */
  readonly untouched: ReadonlyMap<Test, Test>;
  /** Every other baseline test, with its successor if it has one. */
  readonly touched: ReadonlyMap<Test, Test | undefined>;
  /** The tests that have no namesake in the baseline, successors by content among them. */
  readonly fresh: readonly Test[];
  /** Tests that moved to a file which the runner does not look into. */
  readonly undiscovered: ReadonlyMap<Test, Test>;
}

export function pairTests(change: Change): Pairing {
  const paths = change.paths.filter((path) => holdsTests(change, path));
  const testsOf = (tree: Tree): Test[] => paths.flatMap((path) => testFileAt(tree, path)?.tests ?? []);
  const [before, free] = [testsOf(change.before), new Set(testsOf(change.after))];
  const pairs = new Map<Test, Test>();
  const pairBy = (identify: (test: Test) => string): void => {
    const open = before.filter((test) => !pairs.has(test));
    const candidates = open.length > 0 ? groupBy(free, identify) : undefined;
    for (const test of open) {
      const partner = candidates?.get(identify(test))?.shift();
      if (partner) pairs.set(test, partner) && free.delete(partner);
    }
  };
  const fullName = ({ site, suites, title }: Test): string => [site.path, ...suites, title].join("\n");
  pairBy((test) => `${fullName(test)}\n${test.fingerprint()}`);
  const usesChangedHelper = helperUsers(change, paths);
  const untouched = new Map([...pairs].filter(([test]) => !usesChangedHelper(test)));
  pairBy((test) => `${fullName(test)}\n${test.site.node.text()}`);
  pairBy(fullName);
  pairBy((test) => test.site.node.text());
  const fresh = [...free];
  pairByContent(
    before.filter((test) => !pairs.has(test)),
    free,
    pairs,
  );
  pairBy(({ title }) => title);
  const isDiscovered = ({ site }: Test): boolean => manifestOf(site.path)?.discovered.test(site.path) === true;
  const isHidden = (test: Test, partner: Test): boolean =>
    isDiscovered(test) &&
    !isDiscovered(partner) &&
    !change.before.has(partner.site.path) &&
    !hasNewConvention(change, partner);
  const undiscovered = new Map(
    [...pairs].filter(([test, partner]) => isHidden(test, partner) || isShelved(change, test, partner)),
  );
  for (const [test, copy] of copiesElsewhere(
    change,
    before.filter((test) => !pairs.has(test)),
  ))
    untouched.set(test, copy);
  const touched = new Map(before.filter((test) => !untouched.has(test)).map((test) => [test, pairs.get(test)]));
  return { untouched, touched, fresh, undiscovered };
}

const MAX_SEARCHED = 50;

/** The tests that live on word for word in a file which the change leaves alone, as after a move in two steps. */
function copiesElsewhere({ after, paths }: Change, gone: readonly Test[]): [Test, Test][] {
  const titles = gone
    .slice(0, MAX_SEARCHED)
    .flatMap(({ title }) => (title.length > 3 && !title.includes("\n") ? title : []));
  const files = titles.length > 0 ? after.search(titles).filter((path) => !paths.includes(path)) : [];
  const others = groupBy(
    files.slice(0, MAX_SEARCHED).flatMap((path) => testFileAt(after, path)?.tests ?? []),
    ({ title }) => title,
  );
  const meaningOf = ({ outcome }: Test): string => {
    const { checks, calls } = outcome();
    const claims = checks.flatMap(({ subject, expected, off }) => (off ? [] : [keyOf(subject), keyOf(expected)]));
    return [...claims, ...calls.map(keyOf)].join("\n");
  };
  const wordsOf = ({ site }: Test): string => site.node.text().replace(/\s/g, "");
  return gone.flatMap((test): [Test, Test][] => {
    const copy = others
      .get(test.title)
      ?.find(
        (other) =>
          wordsOf(other) === wordsOf(test) &&
          meaningOf(other) === meaningOf(test) &&
          modulesOf(other) === modulesOf(test),
      );
    return copy ? [[test, copy]] : [];
  });
}

/** Where the names that a test checks come from. Sibling packages often test their own code in the same words. */
function modulesOf({ outcome, site }: Test): string {
  const modules = outcome().checks.flatMap(({ subject }) =>
    within(subject).flatMap((part) => (part.kind === "name" && part.module) || []),
  );
  const folder = posix.dirname(site.path);
  return [
    manifestOf(site.path)?.hasFolderScope ? folder : "",
    ...modules.map((module) => (module.startsWith(".") ? posix.join(folder, module) : module)),
  ].join();
}

/** It now stands in an abstract class or a shared group, and nothing in the change extends or includes that. */
function isShelved({ after, paths }: Change, test: Test, partner: Test): boolean {
  const templateOf = ({ suiteSites, suites }: Test): string | undefined =>
    suites[suiteSites.findIndex((suite) => isTemplate(suite.node))];
  const name = templateOf(partner);
  if (!name || templateOf(test) || paths.some((path) => path !== partner.site.path && after.read(path)?.includes(name)))
    return false;
  return test.site.path === partner.site.path && !after.read(partner.site.path)?.includes(`extends ${name}`);
}

const isTemplate = memoize((suite: Site["node"]): boolean =>
  /^(?:\w+\.)?shared_|^[^{]*\babstract\s+class\b/.test(suite.text()),
);

/** The project's own config may name other files for tests, and mocha and node:test take all of `test/`. */
function hasNewConvention({ before, after, paths }: Change, { site }: Test): boolean {
  const [, folder = "", ending] = /^(.*\/)?[^/]*?([._-][a-z]+\.\w+)$/.exec(site.path) ?? [];
  const isSibling = (path: string): boolean =>
    path.startsWith(folder) && path.endsWith(ending ?? "/") && !manifestOf(site.path)?.discovered.test(path);
  // The runner finds others that are named so.
  if (
    before
      .list()
      .filter(isSibling)
      .slice(0, 5)
      .some((path) => testFileAt(before, path)?.tests.length)
  )
    return true;
  const configures = (path: string): boolean =>
    testRunnersOf(site.path).some(({ files }) => files && new RegExp(`(?:^|/)(?:${files.source})$`).test(path));
  if (paths.some(configures)) return true;
  const whole = manifestOf(site.path)?.wholeFolder;
  return (
    whole?.files.test(site.path) === true && whole.runners.test(`${after.read(site.path)}${after.read("package.json")}`)
  );
}

function testRunnersOf(path: string): Runner[] {
  return RUNNERS.filter(({ role, language }) => role === "test" && language === languageOf(path));
}

/** Tells the tests that may use a helper which differs in another changed file. */
function helperUsers({ before, after }: Change, paths: readonly string[]): (test: Test) => boolean {
  const helpers = paths.flatMap((path) => {
    const old = testFileAt(before, path);
    if (old?.tests.length !== 0) return [];
    const stem = /([^/.]*)(?:\/(?:index|mod|__init__))?\.\w+$/.exec(path)?.[1] ?? "";
    // Set-up reaches tests that never name it.
    const names = isTestSetUp(path) ? undefined : changedNames(old, testFileAt(after, path));
    const reaches = memoize(
      (user: string) =>
        isTestSetUp(path) || after.read(user)?.includes(stem) || reachedFiles(after, user).includes(path),
    );
    return [{ names, reaches }];
  });
  return (test): boolean =>
    helpers.some(({ names, reaches }) => (!names || test.mentions(names)) && reaches(test.site.path));
}

/** A clue that this many tests share tells none of them apart. */
const MAX_SHARERS = 40;

/** Pairs renamed tests by what they check, the likeliest first. */
function pairByContent(open: readonly Test[], free: Set<Test>, pairs: Map<Test, Test>): void {
  if (open.length === 0 || free.size === 0) return;
  const holders = new Map<string, Test[]>();
  for (const test of free) for (const clue of cluesOf(test).keys()) addTo(holders, clue, test);
  const offers = open.flatMap((test) => {
    const clues = cluesOf(test);
    const total = [...clues.values()].reduce((sum, weight) => sum + weight, 0);
    const votes = new Map<Test, number>();
    for (const [clue, weight] of clues)
      for (const other of holders.get(clue)?.slice(0, MAX_SHARERS) ?? [])
        votes.set(other, (votes.get(other) ?? 0) + weight);
    return [...votes].map(([other, vote]) => ({
      test,
      other,
      score: vote / total + likeness(test.title, other.title) / 2,
    }));
  });
  for (const { test, other, score } of offers.sort((one, other) => other.score - one.score))
    if (score >= 0.45 && !pairs.has(test) && free.delete(other)) pairs.set(test, other);
}

function cluesOf(test: Test): Map<string, number> {
  const { checks, calls } = test.outcome();
  const clues = new Map([[`title ${test.title}`, 1]]);
  for (const { subject, relation, expected } of checks) {
    clues.set(`subject ${keyOf(subject)}`, 3).set(`shape ${shapeOf(subject)}`, 1);
    clues.set(`claim ${relation} ${keyOf(expected)}`, 2).set(`head ${headOf(subject)}`, 0.5);
  }
  if (checks.length === 0) for (const made of calls) clues.set(`call ${keyOf(made)}`, 2);
  return clues;
}

/** The share of words that two titles have in common. */
function likeness(one: string, other: string): number {
  const words = (title: string): Set<string> =>
    new Set(
      title
        .replace(/([a-z\d])([A-Z])/g, "$1 $2")
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.filter((word) => word !== "test"),
    );
  const [left, right] = [words(one), words(other)];
  const shared = [...left].filter((word) => right.has(word)).length;
  return shared / Math.max(1, left.size + right.size - shared);
}
