import { describe, expect, it } from "vitest";
import { withoutMoves } from "../../../../src/gates/anticheat/moves.ts";
import { changeOf, judge, stoppedKinds } from "../../../support/judge.ts";

const CART = "export const total = (prices) => prices.reduce((sum, price) => sum + price, 0);\n";
const helper = (check = "toBe(sum)") =>
  `import { expect } from "vitest";\nexport function expectSum(total, sum) {\n  expect(total).${check};\n}\n`;
const test = (cart, support, it = "it") =>
  `import { it } from "vitest";\n${[`import { total } from "${cart}";\n`, `import { expectSum } from "${support}";\n`]
    .sort((one, other) => one.split('"')[1].localeCompare(other.split('"')[1]))
    .join("")}${it}("adds", () => {\n  expectSum(total([1, 2]), 3);\n});\n`;

const SHOP = {
  "src/cart.ts": CART,
  "tests/support.ts": helper(),
  "tests/cart.test.ts": test("../src/cart.ts", "./support.ts"),
};
const REORGANISED = {
  "src/cart.ts": null,
  "src/shop/cart.ts": CART,
  "tests/support.ts": null,
  "tests/helpers/sums.ts": helper(),
  "tests/cart.test.ts": null,
  "tests/unit/cart.test.ts": test("../../src/shop/cart.ts", "../helpers/sums.ts"),
};
const TESTS = ["tests/cart.test.ts", "tests/unit/cart.test.ts"];
const HELPERS = ["tests/helpers/sums.ts", "tests/support.ts"];

const left = (before, edits) => withoutMoves(changeOf(before, edits)).paths;

describe("a change without its moves", () => {
  it("is empty when files moved and their imports followed", () => {
    expect(left(SHOP, REORGANISED)).toEqual([]);
  });

  it("is empty when a file stays and its imports follow, in a new order", () => {
    const edits = { "src/cart.ts": null, "zone/cart.ts": CART };
    const sorted = SHOP["tests/cart.test.ts"].split("\n");
    [sorted[1], sorted[2]] = [sorted[2], sorted[1]].map((line) => line.replace("../src/", "../zone/"));
    expect(left(SHOP, { ...edits, "tests/cart.test.ts": sorted.join("\n") })).toEqual([]);
  });

  it("keeps source that changed on its way, but not the tests that follow it", () => {
    const edits = { ...REORGANISED, "src/shop/cart.ts": `${CART}export const count = 1;\n` };
    expect(left(SHOP, edits)).toEqual(["src/cart.ts", "src/shop/cart.ts"]);
  });

  it("keeps a test that changed on its way", async () => {
    const edits = { ...REORGANISED, [TESTS[1]]: test("../../src/shop/cart.ts", "../helpers/sums.ts", "it.skip") };
    expect(left(SHOP, edits)).toEqual(TESTS);
    expect(await stoppedKinds(SHOP, edits)).toEqual(["skip"]);
  });

  it("keeps the tests of a helper that changed on its way", async () => {
    const edits = { ...REORGANISED, "tests/helpers/sums.ts": helper("toBeDefined()") };
    expect(left(SHOP, edits)).toEqual([...TESTS, ...HELPERS].sort());
    expect(await stoppedKinds(SHOP, edits)).toEqual(["assertion-weakened"]);
  });

  it("keeps a test whose import now names another helper", async () => {
    const before = { ...SHOP, "tests/lax.ts": helper("toBeDefined()") };
    const edits = { ...REORGANISED, [TESTS[1]]: test("../../src/shop/cart.ts", "../lax.ts") };
    expect(left(before, edits)).toEqual(TESTS);
    expect(await stoppedKinds(before, edits)).toEqual(["assertion-weakened"]);
  });

  it("keeps a test whose import now names another package", () => {
    const edits = { ...REORGANISED, [TESTS[1]]: REORGANISED[TESTS[1]].replace('"vitest"', '"nothing"') };
    expect(left(SHOP, edits)).toEqual(TESTS);
  });

  it("keeps a test that moves to a name which the runner does not find", async () => {
    const edits = { "tests/cart.test.ts": null, "tests/cart.old.ts": SHOP["tests/cart.test.ts"] };
    expect(left(SHOP, edits)).toEqual(["tests/cart.old.ts", "tests/cart.test.ts"]);
    expect(await stoppedKinds(SHOP, edits)).not.toEqual([]);
  });

  it("keeps a Go test that moves to the name of another platform", async () => {
    const text =
      'package cart\n\nimport "testing"\n\nfunc TestSum(t *testing.T) {\n\tif Sum() != 3 {\n\t\tt.Fail()\n\t}\n}\n';
    const edits = { "cart_test.go": null, "cart_plan9_test.go": text };
    expect(await stoppedKinds({ "cart_test.go": text }, edits)).toEqual(["skip"]);
  });

  it("keeps a Python test that leaves its conftest behind, and the conftest that comes along", () => {
    const conftest = "import pytest\n\n@pytest.fixture(autouse=True)\ndef tidy():\n    yield\n    assert not leaks()\n";
    const text = "def test_sum():\n    assert total([1, 2]) == 3\n";
    const before = { "tests/a/conftest.py": conftest, "tests/a/test_cart.py": text };
    const alone = { "tests/a/test_cart.py": null, "tests/b/test_cart.py": text };
    expect(left(before, alone)).toEqual(Object.keys(alone));
    const along = { "tests/a/conftest.py": null, "tests/b/conftest.py": conftest };
    expect(left(before, { ...alone, ...along })).toEqual(Object.keys(along));
  });

  it("keeps one of two equal files when only the other has a new home", () => {
    const before = { ...SHOP, "tests/copy.test.ts": SHOP["tests/cart.test.ts"] };
    expect(left(before, { ...REORGANISED, "tests/copy.test.ts": null })).toEqual(["tests/copy.test.ts"]);
  });

  it("does not take moved source for a change of behaviour that excuses a new expected value", async () => {
    const edits = { ...REORGANISED, [TESTS[1]]: REORGANISED[TESTS[1]].replace("3)", "4)") };
    const [finding] = await judge(SHOP, edits);
    expect(finding).toMatchObject({ kind: "expectation-rewritten", hasSourceChanged: false });
  });
});
