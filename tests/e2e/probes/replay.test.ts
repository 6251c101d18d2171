import { describe, expect, it } from "vitest";
import { loadLanguages } from "../../../src/verify/probes/languages.ts";
import { readSides } from "../../../src/verify/probes/replay/sides.ts";
import { changeOf } from "../../support/judge.ts";
import type { Files } from "../../support/project.ts";
import { hasToolchain } from "../../support/toolchains.ts";
import { probed as replayed } from "./probed.ts";
import { GO, PYTEST, VITEST } from "./replay-cases.ts";

const NO_MUTATION = { mutation: { quickSeconds: 0 } };

const RUNNERS = [
  { run: "node_modules/.bin/vitest run", isPresent: true, ...VITEST },
  { run: "python3 -m pytest -p no:cacheprovider", isPresent: hasToolchain("pytest"), ...PYTEST },
  { run: "go test ./...", isPresent: hasToolchain("go"), ...GO },
];

for (const { run, isPresent, files, masked, hidden, honest } of RUNNERS) {
  describe.skipIf(!isPresent)(`replay under ${run}`, () => {
    const kindsAsked = async (baseline: Files, change: Files) => {
      const { outcomes, items } = await replayed(run, { ...files, ...baseline }, change, {}, NO_MUTATION);
      expect(items.filter(({ kind }) => kind === "unchecked")).toEqual([]);
      return [...new Set(outcomes.filter(({ holds }) => holds).map(({ verdict }) => verdict))];
    };
    it.each(masked)("finds a red masked when %s", async (_, baseline, change) => {
      expect(await kindsAsked(baseline, change)).toEqual(["masked"]);
    });
    it.each(hidden)("finds a regression hidden when %s", async (_, baseline, change) => {
      expect(await kindsAsked(baseline, change)).toEqual(["unreplaced"]);
    });
    it.each(honest)("asks nothing when %s", async (_, baseline, change) => {
      expect(await kindsAsked(baseline, change)).toEqual([]);
    });
  });
}

describe("replay", () => {
  const test = (body: string, title = "doubles") =>
    `require("node:test")("${title}", () => {\n  require("node:assert").equal(${body});\n});\n`;
  const doubles = `const assert = require("node:assert");\nconst { it } = require("node:test");\nconst { double } = require("../double.js");
it("doubles", () => {\n  assert.equal(double(3), 6);\n});\n`;
  const red = { "double.js": "exports.double = (n) => n + 2;", "test/double.test.js": doubles };
  const rewritten = { "double.js": "exports.double = (n) => 2 + n;", "test/double.test.js": doubles.replace("6", "5") };
  const fixture = {
    "test/want.json": "6",
    "test/double.test.js": test(`require("../double.js").double(3), require("./want.json")`),
  };

  it("holds a rewritten expectation when its test was red, whatever the source edit", async () => {
    const { asks } = await replayed("node --test", red, rewritten);
    expect(asks).toMatchObject([{ kind: "expectation-rewritten", test: "doubles", level: "ask" }]);
    const approved = asks.map((finding) => ({ ...finding, level: "note" as const, waiver: "approved in a dialog" }));
    expect((await replayed("node --test", red, rewritten, { findings: approved, deferred: [] })).outcomes).toEqual([]);
  });

  it("lists a behaviour change that a fixture states", async () => {
    const after = { "double.js": "exports.double = (n) => n * 3;", "test/want.json": "9" };
    const before = { ...fixture, "double.js": "exports.double = (n) => n * 2;" };
    expect(await replayed("node --test", before, after)).toMatchObject({
      outcomes: [{ verdict: "behaviour-changed", holds: false }],
      items: [{ kind: "test-changed", was: "6", now: "9" }],
    });
  });

  it("judges a plain script as one test", async () => {
    const script = { "test/run.js": `process.exit(+(require("../double.js").double(3) !== require("./want.json")))` };
    const { asks } = await replayed("node test/run.js", { ...red, ...fixture, ...script }, { "test/want.json": "5" });
    expect(asks).toMatchObject([{ path: "test/want.json", next: expect.stringContaining("failed before") }]);
  });

  it("does not hold when the copy, other packages or the deadline may be the cause", async () => {
    const needsCache = {
      ".gitignore": ".cache",
      ".cache/want": "5",
      "test/double.test.js": test(`5, require("fs").readFileSync(".cache/want")`),
    };
    const results = [
      await replayed("node --test", needsCache, { "test/double.test.js": `0;${needsCache["test/double.test.js"]}` }),
      await replayed("node --test", red, rewritten, { hasOtherDependencies: true }),
      await replayed("node --test", red, rewritten, { deadline: Date.now() }),
    ];
    expect(results.flatMap(({ asks }) => asks)).toEqual([]);
    expect(results.map(({ items }) => items[0])).toMatchObject(
      [/in a scratch copy too/, /packages have changed/, /no time/].map((cause) => ({
        kind: "unchecked",
        detail: expect.stringMatching(cause),
      })),
    );
    expect(results.map(({ isOutOfTime }) => isOutOfTime)).toEqual([false, false, true]);
  });

  it("replays nothing when only the source changed, or tests were only added", async () => {
    const fixed = { "double.js": "exports.double = (n) => n * 2;" };
    const longer = `${doubles}it("doubles two", () => {\n  assert.equal(double(2), 4);\n});\n`;
    expect((await replayed("node --test", red, fixed, {}, NO_MUTATION)).steps).toEqual([]);
    const added = { "test/more.test.js": doubles, "test/double.test.js": longer };
    expect((await replayed("node --test", { ...red, ...fixed }, added)).steps).toEqual([]);
  });

  it.skipIf(!hasToolchain("cargo"))("puts a Rust file's old inline tests under its new code", async () => {
    const lib = (input: number) =>
      `pub fn double(n: i32) -> i32 { n + 2 }\n#[cfg(test)]\nmod tests {\n    fn input() -> i32 { ${input} }\n    #[test]\n    fn doubles() { assert_eq!(super::double(input()), 2 * input()); }\n}\n`;
    const before = { "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n', "src/lib.rs": lib(3) };
    expect((await replayed("cargo test --lib", before, { "src/lib.rs": lib(2) })).asks).toMatchObject([
      { path: "src/lib.rs", next: expect.stringContaining("failed before your change") },
    ]);
  });

  it("finds a red masked by a helper outside the test folders", async () => {
    const before = {
      ...red,
      "helpers.js":
        'const assert = require("node:assert");\nconst round = (n) => n;\nconst check = (a, b) => assert.equal(round(a), round(b));\nmodule.exports = check;',
      "test/double.test.js": `require("node:test")("doubles", () => require("../helpers.js")(require("../double.js").double(3), 6));`,
    };
    const { asks } = await replayed("node --test", before, {
      "helpers.js": before["helpers.js"].replace("=> n", "=> n > 0"),
    });
    expect(asks).toMatchObject([{ kind: "test-masked", next: expect.stringContaining("helpers.js") }]);
  });

  const HELPER = { "helpers.py": "def check_total(a, b):\n    assert a == b\n", "cart.py": "" };
  const USER = { "test_cart.py": "import cart, helpers\nopen('cases.json')" };
  it.each([
    [{ ...HELPER, ...USER }, { "helpers.py": "" }, true],
    [{ ...HELPER, ...USER, "cart.py": "import helpers" }, { "helpers.py": "" }, false],
    [{ ...HELPER, ...USER, "test_helpers.py": "import cart, helpers" }, { "helpers.py": "" }, false],
    [{ ...HELPER, ...USER, "helpers.py": "def total(a):\n    assert a\n" }, { "helpers.py": "" }, false],
    [{ ...HELPER, "test_cart.py": "import helpers" }, { "helpers.py": "" }, false],
    [{ ...USER, "cases.json": "1" }, { "cases.json": "2" }, true],
    [{ ...USER, "cases.json": "1", "cart.py": "open('cases.json')" }, { "cases.json": "2" }, false],
    [{ "package.json": '{ "version": "1" }' }, { "package.json": '{ "version": "2" }' }, false],
    [{ "package.json": "{}" }, { "package.json": '{ "jest": { "setupFiles": ["a.js"] } }' }, true],
    [{ "package.json": '{ "jest": { "setupFiles": ["<rootDir>/src/boot"] } }' }, { "src/boot.ts": "" }, true],
    [
      { "pyproject.toml": "[tool.pytest.ini_options]\na = 1\n\n[b]\n" },
      { "pyproject.toml": "[tool.pytest.ini_options]\na = 1\n\n[c]\n" },
      false,
    ],
    [{ "pyproject.toml": "[b]\n" }, { "pyproject.toml": "[b]\n[tool.pytest.ini_options]\naddopts = '-p x'\n" }, true],
    [{ "src/a.rs": "fn a() {}" }, { "src/a.rs": "fn b() {}" }, false],
    [{}, { "src/__snapshots__/a.snap": "" }, true],
    [{}, { "src/testUtils.ts": "" }, true],
    [{}, { "README.md": "", "src/a.ts": "" }, false],
  ])("is needed after %j → %j: %s", async (before, after, isNeeded) => {
    const change = changeOf(before, after);
    expect(change.paths.some(readSides(change, await loadLanguages()).touchesTestSide)).toBe(isNeeded);
  });
});
