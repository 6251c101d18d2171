import { once } from "../core/lazy.ts";
import type { Tree } from "../core/tree.ts";
import { describeTest, type TestCase, testFileAt } from "../languages/test-file.ts";
import type { Test } from "../test-model/types.ts";
import { MAX_NEEDLES } from "./nodes.ts";
import { canHoldTests } from "./paths.ts";
import { mentionedSids, needleOf } from "./sid.ts";

export interface CarryingTest extends Omit<TestCase, "comment" | "context" | "examples"> {
  readonly path: string;
}

/** For each of `sids`, every test that names it, whether or not it can fail. Starts a child. */
export function testsNaming(tree: Tree, sids: readonly string[]): Map<string, CarryingTest[]> {
  const found = new Map(sids.map((sid): [string, CarryingTest[]] => [sid, []]));
  for (const path of filesNaming(tree, sids)) {
    for (const [sid, test] of namingsIn(tree, path)) found.get(sid)?.push(carryingTest(test, path));
  }
  return found;
}

/** The files that can hold tests and name one of `sids`. Starts a child. */
export function filesNaming(tree: Tree, sids: readonly string[]): string[] {
  const wanted = new Set(sids);
  const candidates = sids.length > MAX_NEEDLES ? tree.list() : tree.search(sids.map(needleOf));
  return candidates
    .filter((path) => canHoldTests(path) && mentionedSids(tree.read(path) ?? "").some((sid) => wanted.has(sid)))
    .sort();
}

export function carryingTest(test: TestCase, path: string): CarryingTest {
  const { title, suites, line, endLine, isSkipped, hasAssertion } = test;
  return { path, title, suites, line, endLine, isSkipped, hasAssertion };
}

/** Whether a working test of one file carries the sid. Looks no further than the first. */
export function isCarriedIn(tree: Tree, path: string, sid: string): boolean {
  if (!canHoldTests(path) || !tree.read(path)?.includes(needleOf(sid))) return false;
  for (const [named, test] of namingsIn(tree, path)) if (named === sid && canFail(test)) return true;
  return false;
}

/** The sids that the working tests of one file carry. */
export function sidsCarriedIn(tree: Tree, path: string): Set<string> {
  const namings = canHoldTests(path) ? [...namingsIn(tree, path)] : [];
  return new Set(namings.filter(([, test]) => canFail(test)).map(([sid]) => sid));
}

export function canFail(test: Pick<TestCase, "isSkipped" | "hasAssertion">): boolean {
  return !test.isSkipped && test.hasAssertion;
}

/** Each sid that a test of the file names, with that test. */
export function* namingsIn(tree: Tree, path: string): Generator<[string, TestCase]> {
  const lines = once(() => (tree.read(path) ?? "").split("\n"));
  for (const test of testFileAt(tree, path)?.tests ?? []) {
    const whole = describeTest(test, lines);
    const own = new Set(mentionedSids([whole.title, ...whole.suites, whole.comment].join("\n")));
    for (const sid of own) yield [sid, whole];
    for (const sid of new Set(mentionedSids(test.site.node.text()))) {
      const part = own.has(sid) ? undefined : partNaming(sid, test, whole);
      if (part) yield [sid, part];
    }
  }
}

/** The test as far as its subtests and table rows that name the sid go. Undefined when none with an assertion does. */
function partNaming(sid: string, test: Test, whole: TestCase): TestCase | undefined {
  const checks = test.outcome().checks.filter(({ row }) => row && mentionedSids(row.node.text()).includes(sid));
  if (checks.length === 0) return undefined;
  const live = checks.filter(({ off }) => !off || off.why === "skip");
  const isSkipped = whole.isSkipped || (live.length > 0 && live.every(({ off }) => off));
  return { ...whole, isSkipped, hasAssertion: live.length > 0 };
}
