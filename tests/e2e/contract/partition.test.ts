import { chmodSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { partitionOf } from "../../../src/workflow/partition/partition.ts";
import { mayOverlap } from "../../../src/workflow/partition/path-overlap.ts";
import { parseUnits } from "../../../src/workflow/partition/units.ts";
import { createProject, type Project, writeFiles } from "../../support/project.ts";
import { runSandboxed } from "../../support/sandbox.ts";

const unitsOf = (...units: object[]) => JSON.stringify({ units }, null, 2);

function conflicts(one: object, other: object, dependencies: Record<string, string[]> = {}) {
  const units = parseUnits(
    "units.json",
    unitsOf({ id: "a", paths: ["a"], ...one }, { id: "b", paths: ["b"], ...other }),
  );
  return partitionOf(units, new Map(Object.entries(dependencies))).conflicts.map(({ on }) => on);
}

test.each([
  ["src/auth", "src/auth/login.js", true],
  ["src/auth", "src/authz", false],
  [".", "src", true],
  ["src/Cart.js", "src/cart.js", true],
  ["src/*.ts", "src/cart.ts", true],
  ["src/*.ts", "src/*.css", false],
  ["src/cart*", "src/*.ts", true],
  ["src/cart*", "src/pay*", false],
  ["*.ts", "src/deep", true],
  ["src/**/*.ts", "src/ui/**/*.css", false],
  ["src/**", "src/ui/a.css", true],
  ["src/a/**", "src/b/**", false],
  ["src/{a,b}", "src/b/c.js", true],
  ["app/[id]/page.js", "app/[id]", true],
])("%s and %s may overlap: %s", (one, other, overlaps) => {
  expect([mayOverlap(one, other), mayOverlap(other, one)]).toEqual([overlaps, overlaps]);
});

test("units conflict on a path in any spelling, a test, a criterion or a dependency", () => {
  expect(conflicts({ test: "npm test -- a" }, { test: "npm test -- b" })).toEqual([]);
  expect(conflicts({ paths: ["./src/x/"] }, { paths: ["src\\y\\..\\x"] })).toEqual(["src/x"]);
  expect(conflicts({ test: "t.py" }, { test: "t.py" })).toEqual(["test:t.py"]);
  expect(conflicts({ test: "b/a.test.js" }, {})).toEqual(["b/a.test.js <-> b"]);
  expect(conflicts({ items: ["1"] }, { items: ["1"] })).toEqual(["item:1"]);
  expect(conflicts({ items: ["1"] }, { items: ["3"] }, { 3: ["2"], 2: ["1"] })).toEqual(["depends_on:1->3"]);
  expect(conflicts({ items: ["1", "2"] }, { items: ["3"] }, { 2: ["1", "0"], 3: ["0"] })).toEqual([]);
});

test.each([
  ["{}", /units\.json:1: units is missing/],
  [unitsOf({ id: "a", paths: [] }), /units\.json:5: units\[0\]\.paths is \[\]/],
  [unitsOf({ id: "a", paths: ["../x"] }), /units\.json:5: "\.\.\/x" is not a path in the repository/],
  [unitsOf({ id: "a", paths: ["a"] }, { id: "a", paths: ["b"] }), /units\.json:10: duplicate id/],
  [unitsOf({ id: "a", paths: ["a"], tests: "t.py" }), /Did you mean "test"/],
  [unitsOf({ id: "a", paths: ["a"], items: ["AC-01"] }), /no criterion "AC-01"\. Did you mean "AC-1"/],
])("an invalid units file is refused (%#)", (text, error) => {
  expect(() => parseUnits("units.json", text, ["AC-1"])).toThrow(error);
});

test("partition exits 0, 1 or 2", () => {
  const project = createProject({
    "units.json": unitsOf({ id: "a", paths: ["a/"], items: ["A"] }, { id: "b", paths: ["b/"], items: ["B"] }),
    "one.json": unitsOf({ id: "a", paths: ["a/"] }),
    "c.json": JSON.stringify({ items: [{ id: "A" }, { id: "B", depends_on: ["A"] }] }),
  });
  const partition = (...args: string[]) => project.run(["partition", "--json", "--units", ...args]);
  expect(partition("units.json").json()).toMatchObject({ parallelizable: true, units: ["a", "b"], conflicts: [] });
  expect(partition("units.json", "--contract", "c.json").json().conflicts).toEqual([
    { between: ["a", "b"], on: "depends_on:A->B" },
  ]);
  expect(["units.json", "one.json", "gone.json"].map((file) => partition(file).status)).toEqual([0, 1, 2]);
  expect(project.run(["partition", "start", "--units", "units.json", "--contract", "c.json"]).status).toBe(1);
});

describe("worktrees", () => {
  const TEST = `const { test } = require("node:test"), { ok } = require("node:assert"), a = require("./a/n.js"), b = require("./b/n.js");
test("a is set", () => ok(a > 0));
test("b is set", () => ok(b > 0));
test("both fit", () => ok(a + b < 10));`;
  const value = (number: number) => `module.exports = ${number};`;
  const UNITS = ["--units", "units.json", "--json"];

  function started(run = (project: Project, args: string[]) => project.run(args)) {
    const project = createProject({
      "units.json": unitsOf({ id: "a", paths: ["a/"] }, { id: "b/..", paths: ["b/"] }),
      "truegreen.json": JSON.stringify({ verifiers: [{ run: "node --test all.test.js" }] }),
      ".gitignore": "node_modules/",
      "node_modules/left/index.js": "",
      "a/n.js": value(0),
      "a/old.txt": "",
      "b/n.js": value(0),
    });
    project.write({ "all.test.js": TEST });
    const [a, b] = run(project, ["partition", "start", ...UNITS])
      .json()
      .worktrees.map(({ folder }: { folder: string }) => folder);
    return { project, a, b, merge: () => run(project, ["partition", "merge", ...UNITS]) };
  }

  test.each([
    ["a person", undefined],
    ["a sandboxed agent", runSandboxed],
  ])("%s starts and merges them", (_, run) => {
    const { project, a, b, merge } = started(run);
    expect(["all.test.js", "node_modules/left/index.js"].every((path) => existsSync(join(a, path)))).toBe(true);
    writeFiles(a, { "a/n.js": value(1), "a/old.txt": null, "a/é new/run.sh": "" });
    chmodSync(join(a, "a/é new/run.sh"), 0o755);
    writeFiles(b, { "b/n.js": value(2) });
    expect(merge().json()).toMatchObject({ merges: [{ isMerged: true }, { isMerged: true }], reds: [] });
    expect([project.read("b/n.js"), project.has("a/old.txt"), existsSync(a)]).toEqual([value(2), false, false]);
    expect(statSync(join(project.root, "a/é new/run.sh")).mode & 0o100).toBe(0o100);
    expect(project.has("node_modules/left/index.js")).toBe(true);
    expect([
      project.git("branch"),
      project.git("diff", "--cached"),
      project.git("worktree", "list").split("\n").length,
    ]).toEqual(["* main", "", 1]);
  });

  test("a unit that is green alone but red with another is taken out again, and keeps its work", () => {
    const { project, a, b, merge } = started();
    writeFiles(a, { "a/n.js": value(6) });
    writeFiles(b, { "b/n.js": value(6), "b/new.js": "" });
    const result = merge();
    expect(result.status).toBe(1);
    expect(result.json().merges[1].reason).toMatch(/new reds: .*both fit/);
    expect([project.read("b/n.js"), project.has("b/new.js"), existsSync(join(b, "b/new.js"))]).toEqual([
      value(0),
      false,
      true,
    ]);
  });

  test("a unit is not merged over other work, or beyond its paths", () => {
    const { project, a, b, merge } = started();
    writeFiles(a, { "a/n.js": value(1), "all.test.js": "" });
    writeFiles(b, { "b/n.js": value(1) });
    project.write({ "b/n.js": value(3) });
    expect(
      merge()
        .json()
        .merges.map(({ reason }: { reason: string }) => reason),
    ).toEqual([
      "it changed files outside its paths: all.test.js",
      "these files have changed here too since it started: b/n.js",
    ]);
  });
});
