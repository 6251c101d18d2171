import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { knownBefore, redBehind } from "../../../src/policy/reds.ts";
import { forgetOutdatedSightings, recordSightings } from "../../../src/policy/sightings.ts";
import { readReds, recordStopReds, type TestName } from "../../../src/state/known-reds.ts";
import { scratchFolder, writeFiles } from "../../support/project.ts";

type Place = Parameters<typeof redBehind>[0];
const JS: Place = { path: "web/test/cart.test.js", test: "adds", suites: ["total"], loss: "test" };
const red = (title: string, suites: string[] = [], file?: string): TestName => ({ title, suites, file });

test.each<[string, Place, TestName, boolean]>([
  ["its own title", JS, red("adds", ["total"], "test/cart.test.js"), true],
  ["a runner that names no file", JS, red("adds"), true],
  ["another test", JS, red("adds more", ["total"]), false],
  ["another file", JS, red("adds", ["total"], "test/tax.test.js"), false],
  ["another suite", JS, red("adds", ["tax"]), false],
  ["its old title", { ...JS, test: "sums", names: ["adds"] }, red("adds"), true],
  ["a row", { ...JS, test: "adds %i and %i" }, red("adds 1 and 2"), true],
  ["a parameter", { path: "test_a.py", test: "test_fee", loss: "test" }, red("test_fee[2-3]"), true],
  ["a subtest", { path: "a_test.go", test: "TestFee", loss: "test" }, red("late", ["TestFee"]), true],
  ["a file that does not load", JS, { ...red("cart", [], "web/test/cart.test.js"), isWholeFile: true }, true],
  ["its helper", { ...JS, path: "helper.js", testFiles: ["a.test.js"] }, red("adds", [], "a.test.js"), true],
  ["its snapshot", { path: "a.snap", test: "total > adds 1", loss: "snapshot" }, red("adds", [], "a.test.js"), true],
  ["another's snapshot", { path: "a.snap", test: "total > readds 1", loss: "snapshot" }, red("adds"), false],
  [
    "its file left out",
    { path: "c.js", loss: "selection", testFiles: ["a.test.js"] },
    red("adds", [], "a.test.js"),
    true,
  ],
  ["its name left out", { path: "c.ini", loss: "selection", now: "-k 'not test_fee'" }, red("test_fee"), true],
  [
    "another file left out",
    { path: "c.js", loss: "selection", testFiles: ["b.test.js"] },
    red("adds", [], "a.test.js"),
    false,
  ],
])("a red and a finding, by %s", (_, finding, seen, isSame) => {
  expect(redBehind(finding, [seen]) !== undefined).toBe(isSame);
});

const FAILS = "=== short test summary info ===\nFAILED test_a.py::test_fee - assert 1 == 2\n1 failed in 0.01s\n";
const NO_RESULT = { reds: [], wholeRuns: [], passed: [] };

async function repoThatSaw(isAfterEdit: boolean) {
  const root = scratchFolder();
  const repo = { root, gitDir: join(root, ".git") };
  await recordSightings(repo, FAILS, { seenIn: "output", turnId: "1", isAfterEdit });
  return { repo, knownIn: (turnId: string) => knownBefore(readReds(repo), turnId).map(({ title }) => title) };
}

test("a test that a turn turned red is a known red only from the next turn", async () => {
  const { knownIn } = await repoThatSaw(true);
  expect([knownIn("1"), knownIn("2")]).toEqual([[], ["test_fee"]]);
});

test("the agent's output clears no red, and Stop's own run does", async () => {
  const { repo, knownIn } = await repoThatSaw(false);
  await recordSightings(repo, "test_a.py::test_fee PASSED\n1 passed, 0 failed", {
    seenIn: "output",
    turnId: "1",
    isAfterEdit: true,
  });
  await recordSightings(repo, FAILS, { seenIn: "output", turnId: "1", isAfterEdit: true });
  recordStopReds(repo, "1", NO_RESULT);
  expect(knownIn("1")).toEqual(["test_fee"]);
  recordStopReds(repo, "1", { ...NO_RESULT, passed: [red("test_fee", [], "test_a.py")] });
  expect(knownIn("1")).toEqual([]);
});

test("between turns, output is forgotten once the code has been edited since", async () => {
  const { repo, knownIn } = await repoThatSaw(false);
  writeFiles(repo.root, { "fee.py": "" });
  const editAt = (offset: number) => {
    const time = new Date(Date.now() + offset);
    utimesSync(join(repo.root, "fee.py"), time, time);
    forgetOutdatedSightings(repo, ["fee.py"]);
    return knownIn("2");
  };
  expect([editAt(-3_600_000), editAt(3_600_000)]).toEqual([["test_fee"], []]);
});
