import { describe, expect, test } from "vitest";
import { parseConfig } from "../../../src/core/config/load.ts";
import { ruleTestGate } from "../../../src/gates/rule-test/gate.ts";
import { warmSpecHints } from "../../../src/spec/index-hints.ts";
import { changeOf, treeOf } from "../../support/judge.ts";
import { NODE, node, OTHER, SID } from "../../support/spec.ts";

const config = parseConfig("{}");

async function kinds(before, edits, moment = "edit") {
  const findings = await ruleTestGate(changeOf({ [NODE]: node(), ...before }, edits), {
    config,
    moment,
    hints: new Map(),
  });
  return findings.map(({ kind }) => kind);
}

/** In each source, 100 is in the rule's code and 7 is outside it. */
const LANGUAGES = {
  typescript: {
    source: [
      "src/refund.ts",
      `/**\n * @spec ${SID}\n */\nexport function refund(n: number) {\n  return Math.min(n, 100);\n}\n\nexport const fee = () => 7;\n`,
    ],
    test: [
      "test/refund.test.ts",
      `describe("refund ${SID}", () => {\n  it("caps", () => {\n    expect(refund(200)).toBe(100);\n  });\n});\n`,
    ],
    skip: ["it(", "it.skip("],
  },
  python: {
    source: [
      "shop/refund.py",
      `class Till:\n    # @spec ${SID}\n    @staticmethod\n    def refund(n):\n        return min(n, 100)\n\n    def fee(self):\n        return 7\n`,
    ],
    test: [
      "tests/test_refund.py",
      `import pytest\n\ndef test_caps():\n    """Carries ${SID}."""\n    assert refund(200) == 100\n`,
    ],
    skip: ["def ", "@pytest.mark.skip\ndef "],
  },
  go: {
    source: [
      "refund.go",
      `package shop\n\n// Refund caps.\n// @spec ${SID}\nfunc Refund(n int) int {\n\treturn min(n, 100)\n}\n\nfunc Fee() int { return 7 }\n`,
    ],
    test: [
      "refund_test.go",
      `package shop\n\nimport "testing"\n\n// ${SID}\nfunc TestCaps(t *testing.T) {\n\tif Refund(200) != 100 {\n\t\tt.Fatal("no cap")\n\t}\n}\n`,
    ],
    skip: ["\tif ", "\tt.Skip()\n\tif "],
  },
  rust: {
    source: [
      "src/lib.rs",
      `/// @spec ${SID}\n#[inline]\npub fn refund(n: u32) -> u32 {\n    n.min(100)\n}\n\npub fn fee() -> u32 { 7 }\n`,
    ],
    test: ["tests/refund.rs", `#[test]\nfn caps_${SID.replace("-", "_")}() {\n    assert_eq!(refund(200), 100);\n}\n`],
    skip: ["#[test]", "#[test]\n#[ignore]"],
  },
  ruby: {
    source: [
      "lib/till.rb",
      `class Till\n  # @spec ${SID}\n  def refund(n)\n    [n, 100].min\n  end\n\n  def fee\n    7\n  end\nend\n`,
    ],
    test: [
      "spec/till_spec.rb",
      `RSpec.describe Till do\n  it "caps (${SID})" do\n    expect(Till.new.refund(200)).to eq(100)\n  end\nend\n`,
    ],
    skip: ["  it ", "  xit "],
  },
  java: {
    source: [
      "src/main/java/Till.java",
      `class Till {\n  /** @spec ${SID} */\n  @Override\n  int refund(int n) {\n    return Math.min(n, 100);\n  }\n\n  int fee() { return 7; }\n}\n`,
    ],
    test: [
      "src/test/java/TillTest.java",
      `class TillTest {\n  @Test\n  @DisplayName("${SID} caps")\n  void caps() {\n    assertEquals(100, new Till().refund(200));\n  }\n}\n`,
    ],
    skip: ["@Test", "@Test @Disabled"],
  },
};

const inGo = (body) => `package shop\nimport "testing"\nfunc TestRefund(t *testing.T) {\n${body}\n}\n`;
const subtest = (title, first = "") =>
  `t.Run(${title}, func(t *testing.T) {\n${first}\nif Refund(200) != 100 { t.Fatal("no cap") }\n})`;

test.each([
  ["a subtest's title", "refund_test.go", inGo(subtest(`"${SID} caps"`)), []],
  [
    "a table row's name",
    "refund_test.go",
    inGo(`for _, c := range []struct{ name string }{{name: "${SID}"}, {name: "b"}} {\n${subtest("c.name")}\n}`),
    [],
  ],
  [
    "a subtest of node:test",
    "refund.test.js",
    `import test from "node:test";\nimport assert from "node:assert";\ntest("refund", async (t) => {\n  await t.test("${SID}", () => assert.equal(refund(200), 100));\n});\n`,
    [],
  ],
  [
    "a skipped subtest beside a working one",
    "refund_test.go",
    inGo(`${subtest(`"${SID}"`, "t.Skip()")}\n${subtest('"b"')}`),
    ["untested-rule"],
  ],
  [
    "an empty subtest beside a working one",
    "refund_test.go",
    inGo(`t.Run("${SID}", func(t *testing.T) {})\n${subtest('"b"')}`),
    ["untested-rule"],
  ],
])("a sid in %s", async (_, testPath, tests, expected) => {
  const [path, code] = LANGUAGES.go.source;
  expect(await kinds({ [testPath]: tests }, { [path]: code })).toEqual(expected);
});

describe.each(Object.entries(LANGUAGES))("%s", (_, { source: [path, code], test: [testPath, tests], skip }) => {
  const untested = { [path]: code };
  const tested = { ...untested, [testPath]: tests };
  const changed = { [path]: code.replace("100", "200") };
  const skipped = { [testPath]: tests.replace(...skip) };

  test("a rule's code cannot be added, changed, untagged or deleted before it has a test", async () => {
    expect(await kinds({}, untested)).toEqual(["untested-rule"]);
    for (const edits of [changed, { [path]: code.replace(`@spec ${SID}`, "") }, { [path]: null }]) {
      expect(await kinds(untested, edits)).toEqual(["untested-rule"]);
    }
    expect(await kinds({ ...untested, ...skipped }, changed)).toEqual(["untested-rule"]);
  });

  test("it can once a test carries the sid", async () => {
    expect(await kinds(tested, changed, "tool")).toEqual([]);
    expect(await kinds({}, tested, "tool")).toEqual([]);
  });

  test("other code, comments, spacing and moves are free", async () => {
    const moved = { [path]: null, [path.replace(/\w+\.\w+$/, "money/$&")]: code };
    for (const text of [
      code.replace(/\b7\b/, "8"),
      code.replace("@spec", "The cap. @spec"),
      code.replace("100", " 100"),
    ]) {
      expect(await kinds(untested, { [path]: text })).toEqual([]);
    }
    expect(await kinds(untested, moved, "tool")).toEqual([]);
  });

  test("losing the last test is reported after the edit", async () => {
    for (const edits of [skipped, { [testPath]: null }]) {
      expect(await kinds(tested, edits)).toEqual([]);
      expect(await kinds(tested, edits, "tool")).toEqual(["last-test-lost"]);
    }
  });
});

const [PATH, CODE] = LANGUAGES.typescript.source;
const [TEST_PATH, TESTS] = LANGUAGES.typescript.test;
const CHANGED = { [PATH]: CODE.replace("100", "200") };

test.each([
  ["asserts nothing", `it("${SID}", () => { refund(1); });`],
  ["has it only in its body", `it("caps", () => { expect(refund("${SID}")).toBe(1); });`],
  ["is commented out", `// it("${SID}", () => { expect(refund(1)).toBe(1); });`],
  ["has a longer sid", `it("${SID}x", () => { expect(refund(1)).toBe(1); });`],
])("a test that %s does not carry the sid", async (_, tests) => {
  expect(await kinds({ [PATH]: CODE, [TEST_PATH]: tests }, CHANGED)).toEqual(["untested-rule"]);
});

test.each([
  ["a route", `// @spec ${SID}\napp.post("/refund", () => cap(100));\n`],
  ["a declaration after a blank line", `// @spec ${SID}\n\nconst CAP = 100;\n`],
  ["a branch", `function refund(n) {\n  // @spec ${SID}\n  if (n > 100) throw new Error();\n}\n`],
  ["its own line", `const CAP = 100; // @spec ${SID}\nconst FEE = 7;\n`],
  ["a class", `// @spec ${SID}\n@Injectable()\nexport class Till {\n  cap = 100;\n}\n`],
])("a tag covers %s", async (_, code) => {
  expect(await kinds({ [PATH]: code }, { [PATH]: code.replace("100", "200") })).toEqual(["untested-rule"]);
});

test("a tag in a string is none", async () => {
  expect(await kinds({}, { [PATH]: `const help = "write @spec ${SID} above it";\nconst a = 1;\n` }, "tool")).toEqual(
    [],
  );
});

test("every rule of the changed code needs its own test", async () => {
  const code = CODE.replace(SID, `${SID}, ${OTHER}`);
  const change = changeOf({ [PATH]: code, [TEST_PATH]: TESTS }, { [PATH]: code.replace("100", "200") });
  const findings = await ruleTestGate(change, { config, moment: "edit", hints: new Map() });
  expect(findings).toMatchObject([{ test: "refund", line: 2, message: expect.stringContaining(OTHER) }]);
});

test("Rust's inline tests carry a sid, and are not its code", async () => {
  const [path, code] = LANGUAGES.rust.source;
  const inline = `\n#[cfg(test)]\nmod tests {\n    // @spec ${SID}\n    #[test]\n    fn caps() { assert_eq!(refund(200), 100); }\n}\n`;
  expect(await kinds({ [path]: code + inline }, { [path]: code.replace("100", "200") + inline })).toEqual([]);
  expect(await kinds({ [path]: code }, { [path]: code + inline.replace("#[test]", "#[test] #[ignore]") })).toEqual([]);
});

test("a tag dangles when its node is mistyped or deleted, and goes freely with it", async () => {
  const tested = { [PATH]: CODE, [TEST_PATH]: TESTS };
  const mistyped = { [PATH]: CODE.replace(SID, OTHER), [TEST_PATH]: TESTS.replace(SID, OTHER) };
  expect(await kinds({}, mistyped, "tool")).toEqual(["dangling-tag"]);
  expect(await kinds(tested, { [NODE]: null }, "tool")).toEqual(["dangling-tag"]);
  expect(await kinds(tested, { [NODE]: null, [PATH]: null, [TEST_PATH]: null }, "tool")).toEqual([]);
});

describe("hints", () => {
  const files = { [NODE]: node(), [PATH]: CODE, [TEST_PATH]: TESTS };

  async function searchesIn(before, hints) {
    const change = changeOf(before, CHANGED);
    let searches = 0;
    const counted =
      (method) =>
      (...args) =>
        ++searches && change.after[method](...args);
    const after = { ...change.after, search: counted("search"), list: counted("list") };
    const findings = await ruleTestGate({ ...change, after }, { config, moment: "edit", hints });
    return { searches, findings: findings.length };
  }

  test.each([
    ["around it", `// @spec ${OTHER}\nclass Till {\n  /**\n   * @spec ${SID}\n   */\n  cap = 100;\n}\n`],
    ["above it", `// @spec ${OTHER}\n// @spec ${SID}\nconst cap = 100;\n`],
    ["after it", `// @spec ${SID}\nconst fee = 7;\n// @spec ${OTHER}\nconst cap = 100;\n`],
    ["on a later line's end", `// @spec ${SID}\nconst fee = 7;\nconst cap = 100 +\n  1; // @spec ${OTHER}\n`],
  ])("for a tested rule hide no untested one %s", async (_, code) => {
    const hints = new Map();
    warmSpecHints(treeOf(files), config, hints);
    const change = changeOf({ ...files, [PATH]: code }, { [PATH]: code.replace("100", "200") });
    expect(await ruleTestGate(change, { config, moment: "edit", hints })).toMatchObject([
      { message: expect.stringContaining(OTHER) },
    ]);
  });

  test("spare the search, and mend themselves when stale", async () => {
    const hints = new Map();
    warmSpecHints(treeOf(files), config, hints);
    expect(await searchesIn(files, hints)).toEqual({ searches: 0, findings: 0 });
    const moved = { ...files, [TEST_PATH]: null, "test/moved.test.ts": TESTS };
    expect(await searchesIn(moved, hints)).toEqual({ searches: 1, findings: 0 });
    expect(await searchesIn(moved, hints)).toEqual({ searches: 0, findings: 0 });
    const skipped = { ...moved, "test/moved.test.ts": TESTS.replace(" it(", "xit(") };
    expect(await searchesIn(skipped, hints)).toEqual({ searches: 1, findings: 1 });
    expect(await searchesIn({ ...files, [TEST_PATH]: null }, hints)).toEqual({ searches: 1, findings: 1 });
  });
});
