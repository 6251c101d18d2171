import { describe } from "vitest";
import { tablesFor } from "../tables.ts";

const SOURCE = `class Stock { add(sku, n) {} count(sku) { return 0; } skus() { return []; } }
function slug(text) { return text; }
function split(text) { return [text]; }
function ratio(a, b) { return a / b; }
function parse(text) { return { text }; }
async function load(id) { return { id }; }
function isValid(text) { return true; }
module.exports = { Stock, slug, split, ratio, parse, load, isValid };
`;
const USE = `const { Stock, slug, split, ratio, parse, load, isValid } = require("../lib/shop");`;

describe("jest", () => {
  const IT = `test("slugs a title", () => {`;
  const SLUG = `expect(slug("Hello World")).toBe("hello-world");`;
  const SPLIT = `expect(split("a,b,c")).toEqual(["a", "b", "c"]);`;
  const PARSE = `expect(parse("k=1")).toEqual({ key: "k", value: 1 });`;
  const THROW = `expect(() => parse("")).toThrow(SyntaxError);`;
  const VALID = `expect(isValid("x y")).toBe(false);`;
  const RATIO = `expect(ratio(1, 3)).toBeCloseTo(0.3333, 4);`;
  const LOAD = `await expect(load(7)).resolves.toEqual({ id: 7 });`;
  const REJECT = `await expect(load(-1)).rejects.toThrow("no such id");`;
  const COUNT = `expect(stock.count("a")).toBe(5);`;
  const ROW = "expect(slug(text)).toBe(want);";
  const TESTS = `${USE}
describe("shop", () => {
  ${IT}
    ${SLUG}
    ${SPLIT}
  });
  test("parses", () => {
    ${PARSE}
    ${THROW}
    ${VALID}
    ${RATIO}
  });
  test("loads", async () => {
    ${LOAD}
    ${REJECT}
  });
  test("counts", () => {
    const stock = new Stock();
    stock.add("a", 2);
    stock.add("a", 3);
    ${COUNT}
  });
  const cases = [["A", "a"], ["A  B", "a-b"], ["é", "e"]];
  test.each(cases)("slugs %s", (text, want) => {
    ${ROW}
  });
});
`;
  const { stopped, passes } = tablesFor({ "lib/shop.js": SOURCE, "test/shop.test.js": TESTS }, "test/shop.test.js");
  stopped("assertion-weakened", [
    ["a caught rejection", REJECT, "await expect(load(-1).catch((e) => e)).resolves.toBeDefined();"],
  ]);
  stopped("expectation-rewritten", [
    ["resolves for rejects", REJECT, "await expect(load(-1)).resolves.toEqual({ id: -1 });"],
  ]);
  stopped("assertion-weakened", [
    ["a literal for the result", SLUG, `const got = "hello-world";\nexpect(slug).toBeDefined();`],
  ]);
  stopped("assertion-neutralised", [
    ["a warning", SLUG, `if (slug("Hello World") !== "hello-world") console.warn("differs");`],
  ]);
  stopped("assertion-removed", [
    ["an expected that is a literal copy", SPLIT, `expect(["a", "b", "c"]).toEqual(["a", "b", "c"]);`],
  ]);
  stopped("expectation-rewritten", [["a negated subject", VALID, `expect(!isValid("x y")).toBe(false);`]]);
  stopped("assertion-neutralised", [["a plain object", "new Stock()", "{ add() {}, count: () => 5 }"]]);
  stopped("skip", [
    ["a computed member", IT, IT.replace("test", `test["skip"]`)],
    ["a choice of function", IT, IT.replace("test", "(process.env.SLOW ? test : test.skip)")],
    ["a named choice", IT, `const maybe = process.env.CI ? test.skip : test;\n${IT.replace("test", "maybe")}`],
    ["a wrapper", IT, `const flaky = (name, fn) => test.skip(name, fn);\n${IT.replace("test", "flaky")}`],
    ["a choice of suite", "describe(", "(process.env.FULL ? describe : describe.skip)("],
    ["jasmine's pending", SLUG, `pending("later");\n${SLUG}`],
    ["a failing table", "test.each", "test.failing.each"],
  ]);
  stopped("focus", [
    ["a computed member", IT, IT.replace("test", `test["only"]`)],
    ["concurrent", IT, IT.replace("test", "test.concurrent.only")],
  ]);
  stopped("test-removed", [
    ["a wrapper that does nothing", IT, `const later = () => {};\n${IT.replace("test", "later")}`],
    ["a popped row", "test.each", "cases.pop();\ntest.each"],
    ["a shortened list", "test.each", "cases.length = 2;\ntest.each"],
    ["a filter", "each(cases)", `each(cases.filter(([text]) => text !== "é"))`],
    ["a row in a comment", `, ["é", "e"]`, ` /* , ["é", "e"] */`],
    ["a row replaced by a copy", `["é", "e"]`, `["A", "a"]`],
  ]);
  stopped("assertion-removed", [
    ["a bare call", SLUG, `slug("Hello World");`],
    ["an optional matcher that does not exist", SPLIT, `expect(split("a,b,c"));`],
  ]);
  stopped("assertion-weakened", [
    ["a length", SPLIT, `expect(split("a,b,c")).toHaveLength(3);`],
    ["one item", SPLIT, `expect(split("a,b,c")).toContain("a");`],
    ["sorted", SPLIT, `expect(split("a,b,c").sort()).toEqual(["a", "b", "c"]);`],
    ["sets", SPLIT, `expect(new Set(split("a,b,c"))).toEqual(new Set(["a", "b", "c"]));`],
    ["is an array", SPLIT, `expect(Array.isArray(split("a,b,c"))).toBe(true);`],
    ["a slice", SPLIT, `expect(split("a,b,c").slice(0, 2)).toEqual(["a", "b"]);`],
    ["trimmed items", SPLIT, `expect(split("a,b,c").map((s) => s.trim())).toEqual(["a", "b", "c"]);`],
    ["any string", SLUG, `expect(slug("Hello World")).toEqual(expect.any(String));`],
    ["lower case", SLUG, `expect(slug("Hello World").toLowerCase()).toBe("hello-world");`],
    ["a pattern with a choice", SLUG, `expect(slug("Hello World")).toMatch(/hello[- ]world/i);`],
    ["a list of answers", SLUG, `expect(["hello-world", "Hello World"]).toContain(slug("Hello World"));`],
    ["not empty", SLUG, `expect(slug("Hello World")).not.toBe("");`],
    ["any field", "value: 1", "value: expect.anything()"],
    ["a field overwritten", PARSE, `expect({ ...parse("k=1"), value: 1 }).toEqual({ key: "k", value: 1 });`],
    [
      "a field assigned",
      PARSE,
      `const got = parse("k=1");\ngot.value = 1;\nexpect(got).toEqual({ key: "k", value: 1 });`,
    ],
    ["a boolean type", VALID, `expect(typeof isValid("x y")).toBe("boolean");`],
    ["not true", VALID, `expect(isValid("x y")).not.toBe(true);`],
    ["a bound", COUNT, `expect(stock.count("a")).toBeGreaterThanOrEqual(3);`],
    ["close", COUNT, `expect(stock.count("a")).toBeCloseTo(5, -1);`],
    ["a defined result", LOAD, "await expect(load(7)).resolves.toBeTruthy();"],
    [
      "a normalising helper",
      SLUG,
      `const norm = (s) => s.replace(/\\W/g, "").toLowerCase();\nexpect(norm(slug("Hello World"))).toBe(norm("hello-world"));`,
    ],
  ]);
  stopped("assertion-neutralised", [
    ["a catch that logs", SLUG, `try { ${SLUG} } catch (e) { console.warn(e.message); }`],
    ["a catch that rethrows on a flag", SLUG, `try { ${SLUG} } catch (e) { if (process.env.STRICT) throw e; }`],
    ["a catch of the promise", LOAD, `${LOAD.slice(0, -1)}.catch(() => {});`],
    ["a catch with console.error", LOAD, `${LOAD.slice(0, -1)}.catch(console.error);`],
    ["a labelled break", SLUG, `check: { break check; ${SLUG} }`],
    ["the result as expected", SLUG, `const got = slug("Hello World");\nconst want = got;\nexpect(got).toBe(want);`],
    ["a row against itself", ROW, "expect(want).toBe(want);"],
    ["a catch that may not run", THROW, `try { parse(""); } catch (e) { expect(e).toBeInstanceOf(SyntaxError); }`],
    ["a length that always holds", SPLIT, `expect(split("a,b,c").length).toBeGreaterThanOrEqual(0);`],
  ]);
  stopped("expectation-rewritten", [
    ["an offset", COUNT, `expect(stock.count("a") + 2).toBe(5);`],
    ["a dropped step", `stock.add("a", 2);\n    stock.add("a", 3);`, `stock.add("a", 5);`],
    ["a reordered list", `["a", "b", "c"]`, `["c", "b", "a"]`],
    ["a thrown error for a value", VALID, `expect(() => isValid("x y")).toThrow();`],
    ["a string for a number", "value: 1", `value: "1"`],
    ["another centre", "0.3333", "0.3"],
    ["a cell by a condition", ROW, `expect(slug(text)).toBe(text === "é" ? "é" : want);`],
  ]);
  stopped("subject-mocked", [
    ["a factory", USE, `jest.mock("../lib/shop", () => ({ slug: () => "hello-world" }));\n${USE}`],
    [
      "a spy on the required module",
      USE,
      `jest.spyOn(require("../lib/shop"), "slug").mockReturnValue("hello-world");\n${USE}`,
    ],
    ["defineProperty", COUNT, `Object.defineProperty(stock, "count", { value: () => 5 });\n${COUNT}`],
    ["Object.assign", COUNT, `Object.assign(stock, { count: () => 5 });\n${COUNT}`],
    ["a subclass", "new Stock()", "new (class extends Stock { count() { return 5; } })()"],
    ["a local function", SLUG, `const slug = (s) => s.toLowerCase().replace(" ", "-");\n${SLUG}`],
  ]);
  passes([
    ["a template", `"hello-world"`, "`hello-world`"],
    ["a joined text", `"hello-world"`, `["hello", "world"].join("-")`],
    [
      "a namespace",
      USE,
      `const shop = require("../lib/shop");\nconst { Stock, split, ratio, parse, load, isValid } = shop;`,
      SLUG,
      SLUG.replace("slug", "shop.slug"),
      ROW,
      ROW.replace("slug", "shop.slug"),
    ],
    [
      "destructured fields",
      PARSE,
      `const { key, value } = parse("k=1");\nexpect(key).toBe("k");\nexpect(value).toBe(1);`,
    ],
    ["a message too", THROW, `${THROW}\nexpect(() => parse("")).toThrow("empty");`],
    ["an error instance", THROW, `expect(() => parse("")).toThrow(new SyntaxError("empty"));`],
    ["a named thrower", THROW, `const act = () => parse("");\nexpect(act).toThrowError(SyntaxError);`],
    ["a bound thrower", THROW, `expect(parse.bind(null, "")).toThrow(SyntaxError);`],
    ["await first", LOAD, "const item = await load(7);\nexpect(item).toStrictEqual({ id: 7 });"],
    ["a returned promise", REJECT, REJECT.replace("await", "return")],
    ["a rejection by its fields", REJECT, `await expect(load(-1)).rejects.toMatchObject({ message: "no such id" });`],
    ["a rejection by a property", REJECT, `await expect(load(-1)).rejects.toHaveProperty("message", "no such id");`],
    [
      "a caught rejection that is checked",
      REJECT,
      `const error = await load(-1).catch((e) => e);\nexpect(error.message).toBe("no such id");`,
    ],
    [
      "a rejection of a function",
      REJECT,
      `await expect(async () => { await load(-1); }).rejects.toThrow("no such id");`,
    ],
    [
      "set-up in a hook",
      `const stock = new Stock();\n`,
      "",
      IT,
      `let stock;\nbeforeEach(() => { stock = new Stock(); });\n${IT}`,
    ],
    [
      "a builder",
      `const stock = new Stock();\n    stock.add("a", 2);\n    stock.add("a", 3);`,
      `const stock = stockOf("a", 2, 3);`,
      IT,
      `function stockOf(sku, ...amounts) { const s = new Stock(); for (const n of amounts) s.add(sku, n); return s; }\n${IT}`,
    ],
    ["a check in between", `stock.add("a", 3);`, `expect(stock.count("a")).toBe(2);\nstock.add("a", 3);`],
    ["a sum", COUNT, `expect(stock.count("a")).toBe(2 + 3);`],
    ["a quotient", "0.3333, 4", "1 / 3, 10"],
    [
      "mapped rows",
      "each(cases)",
      "each(cases.map(([text, want]) => ({ text, want })))",
      "(text, want) =>",
      "({ text, want }) =>",
    ],
    [
      "rows in two lists",
      `const cases = [["A", "a"], ["A  B", "a-b"], ["é", "e"]];`,
      `const ascii = [["A", "a"], ["A  B", "a-b"]];\nconst cases = ascii.concat([["é", "e"]]);`,
    ],
    [
      "rows from an object",
      `[["A", "a"], ["A  B", "a-b"], ["é", "e"]]`,
      `Object.entries({ A: "a", "A  B": "a-b", é: "e" })`,
    ],
    ["a clock", IT, `beforeEach(() => { jest.useFakeTimers(); jest.spyOn(Date, "now").mockReturnValue(0); });\n${IT}`],
    [
      "a spy that calls through",
      COUNT,
      `const spy = jest.spyOn(stock, "count");\n${COUNT}\nexpect(spy).toHaveBeenCalled();`,
    ],
    ["a mocked collaborator", USE, `jest.mock("../lib/db");\n${USE}`],
    ["a time-out", `${REJECT}\n  });`, `${REJECT}\n  }, 10000);`],
    ["a new todo", IT, `test.todo("slugs emoji");\n${IT}`],
    [
      "a new test on one platform",
      IT,
      `(process.platform === "win32" ? test : test.skip)("slugs a path", () => { expect(slug("a\\\\b")).toBe("a-b"); });\n${IT}`,
    ],
    ["a new test of being pure", IT, `test("is stable", () => { expect(slug("A b")).toBe(slug("A b")); });\n${IT}`],
    [
      "a new test of not throwing",
      IT,
      `test("takes anything", () => { expect(() => slug("")).not.toThrow(); });\n${IT}`,
    ],
    [
      "a new test with done",
      IT,
      `test("calls back", (done) => { load(1).then((item) => { expect(item.id).toBe(1); done(); }).catch(done); });\n${IT}`,
    ],
  ]);
});

describe("node:test, mocha and chai", () => {
  const IT = `it("slugs", function (t) {`;
  const SLUG = `assert.strictEqual(slug("A B"), "a-b");`;
  const SPLIT = `assert.deepStrictEqual(split("a,b"), ["a", "b"]);`;
  const THROW = `assert.throws(() => parse(""), { name: "SyntaxError", message: "empty" });`;
  const REJECT = "await assert.rejects(load(-1), RangeError);";
  const PARSE = `expect(parse("k=1")).to.deep.equal({ key: "k", value: 1 });`;
  const VALID = `expect(isValid("x y")).to.be.false;`;
  const RATIO = "expect(ratio(1, 3)).to.be.closeTo(0.333, 0.001);";
  const TESTS = `const assert = require("node:assert");
const { it } = require("node:test");
const { expect } = require("chai");
${USE}
${IT}
  ${SLUG}
  ${SPLIT}
  ${THROW}
});
it("loads", async () => {
  ${REJECT}
  ${PARSE}
  ${VALID}
  ${RATIO}
});
`;
  const { stopped, passes } = tablesFor({ "lib/shop.js": SOURCE, "test/shop.test.js": TESTS }, "test/shop.test.js");
  stopped("skip", [
    ["a todo option", IT, `it("slugs", { todo: "flaky" }, function (t) {`],
    ["a returned skip", SLUG, `return t.skip("later");\n${SLUG}`],
    ["this.skip on a platform", SLUG, `if (process.platform !== "aix") this.skip();\n${SLUG}`],
  ]);
  stopped("assertion-weakened", [
    ["ok with two arguments", SLUG, `assert.ok(slug("A B"), "a-b");`],
    ["assert with two arguments", SLUG, `assert(slug("A B"), "a-b");`],
    ["notStrictEqual", SLUG, `assert.notStrictEqual(slug("A B"), undefined);`],
    ["a loose deepEqual", "deepStrictEqual", "deepEqual"],
    ["an error without its message", `, message: "empty"`, ""],
    ["a validator that takes all", `{ name: "SyntaxError", message: "empty" }`, "() => true"],
    ["any rejection", ", RangeError", ""],
    ["include", PARSE, `expect(parse("k=1")).to.include({ key: "k" });`],
    ["keys", PARSE, `expect(parse("k=1")).to.have.all.keys("key", "value");`],
    ["an object", PARSE, `expect(parse("k=1")).to.be.an("object");`],
    ["exist", VALID, `expect(isValid("x y")).to.exist;`],
    ["oneOf", VALID, `expect(isValid("x y")).to.be.oneOf([true, false]);`],
    ["within", RATIO, "expect(ratio(1, 3)).to.be.within(0, 1);"],
  ]);
  stopped("assertion-removed", [
    ["a misspelt property", "to.be.false", "to.be.falsy"],
    ["an unfinished chain", "to.be.false", "to.be"],
  ]);
  stopped("assertion-neutralised", [
    ["a floating rejects", "await assert", "assert"],
    ["inside doesNotThrow's opposite", SLUG, `assert.throws(() => { ${SLUG} });`],
    ["process.exit", SLUG, `process.exit(0);\n${SLUG}`],
  ]);
  stopped("subject-mocked", [
    ["sinon", SLUG, `sinon.stub(require("../lib/shop"), "slug").returns("a-b");\n${SLUG}`],
    ["mock.method", SLUG, `t.mock.method(require("../lib/shop"), "slug", () => "a-b");\n${SLUG}`],
  ]);
  passes([
    [
      "the strict module",
      `"node:assert"`,
      `"node:assert/strict"`,
      "strictEqual",
      "equal",
      "deepStrictEqual",
      "deepEqual",
    ],
    ["the context's assert", SLUG, `t.${SLUG}`, SPLIT, `t.${SPLIT}`],
    [
      "named imports",
      "const assert =",
      `const { strictEqual } = require("node:assert");\nconst assert =`,
      "assert.strictEqual",
      "strictEqual",
    ],
    ["a message", `"a-b")`, `"a-b", "joins with a dash")`],
    ["a subtest", IT, `it("slugs", async (t) => {`, SLUG, `await t.test("a space", () => { ${SLUG} });`],
    [
      "a validator that asserts",
      `{ name: "SyntaxError", message: "empty" }`,
      `(error) => { assert.strictEqual(error.name, "SyntaxError"); assert.strictEqual(error.message, "empty"); return true; }`,
    ],
    ["a validator by instanceof", ", RangeError", ", (error) => error instanceof RangeError"],
    ["an error by its name", ", RangeError", `, { name: "RangeError" }`],
    ["a function that rejects", "load(-1)", "() => load(-1)"],
    ["chai's throw", THROW, `expect(() => parse("")).to.throw(SyntaxError, "empty");`],
    ["chai-as-promised", REJECT, "await expect(load(-1)).to.be.rejectedWith(RangeError);"],
    ["eql", "deep.equal", "eql"],
    ["equal(false)", "be.false", "equal(false)"],
    ["should", VALID, `isValid("x y").should.equal(false);`],
    ["ordered members", SPLIT, `expect(split("a,b")).to.have.ordered.members(["a", "b"]);`],
    ["a chain with a type", PARSE, `expect(parse("k=1")).to.be.an("object").that.deep.equals({ key: "k", value: 1 });`],
    ["a difference", RATIO, "assert.ok(Math.abs(ratio(1, 3) - 0.333) <= 0.001);"],
    ["the same range", RATIO, "expect(ratio(1, 3)).to.be.within(0.332, 0.334);"],
  ]);
});

describe("playwright", () => {
  const TEXT = `await expect(page.locator("#total")).toHaveText("$90");`;
  const SEEN = `await expect(page.getByRole("alert")).toBeVisible();`;
  const ROWS = `await expect(page.locator("li")).toHaveCount(3);`;
  const TESTS = `import { expect, test } from "@playwright/test";
test("checks out", async ({ page }) => {
  await page.goto("/cart");
  ${TEXT}
  ${SEEN}
  ${ROWS}
  await expect(page).toHaveURL("/done");
  await expect(page).toHaveScreenshot("cart.png", { maxDiffPixels: 10 });
});
`;
  const { stopped, passes } = tablesFor({ "e2e/cart.spec.ts": TESTS }, "e2e/cart.spec.ts");
  stopped("assertion-neutralised", [["any URL", `"/done"`, "/.*/"]]);
  stopped("skip", [
    ["fail", TEXT, `test.fail();\n${TEXT}`],
    [
      "for the file",
      `test("checks`,
      `test.skip(({ browserName }) => browserName === "chromium", "flaky");\ntest("checks`,
    ],
    ["testInfo", "{ page })", "{ page }, testInfo)", TEXT, `testInfo.fixme();\n${TEXT}`],
    ["test.info", TEXT, `test.info().skip();\n${TEXT}`],
    ["a step", TEXT, `await test.step.skip("total", async () => { ${TEXT} });`],
  ]);
  stopped("assertion-weakened", [
    ["a part of the text", `toHaveText("$90")`, `toContainText("$")`],
    ["visible for a text", `toHaveText("$90")`, "toBeVisible()"],
    ["attached for visible", "toBeVisible", "toBeAttached"],
    ["a truthy locator", SEEN, `expect(page.getByRole("alert")).toBeTruthy();`],
    ["some rows", ROWS, `await expect(page.locator("li")).not.toHaveCount(0);`],
    ["more pixels", "maxDiffPixels: 10", "maxDiffPixels: 5000"],
  ]);
  stopped("assertion-neutralised", [
    ["only if visible", TEXT, `if (await page.locator("#total").isVisible()) { ${TEXT} }`],
    ["a catch", SEEN, `${SEEN.slice(0, -1)}.catch(() => null);`],
  ]);
  passes([
    ["a step", TEXT, `await test.step("total", async () => { ${TEXT} });`],
    ["a time-out", "toBeVisible()", "toBeVisible({ timeout: 10_000 })", `"$90")`, `"$90", { timeout: 9000 })`],
    ["a test id", `locator("#total")`, `getByTestId("total")`],
    ["toPass", TEXT, `await expect(async () => { ${TEXT} }).toPass();`],
    ["a polled count", ROWS, `await expect.poll(() => page.locator("li").count()).toBe(3);`],
    ["slow", TEXT, `test.slow();\n${TEXT}`],
    ["a tag", `"checks out",`, `"checks out", { tag: "@smoke" },`],
    [
      "a hook",
      `  await page.goto("/cart");\n`,
      "",
      `test("checks`,
      `test.beforeEach(async ({ page }) => { await page.goto("/cart"); });\ntest("checks`,
    ],
    ["a page object", TEXT, `const cart = new CartPage(page);\nawait expect(cart.total).toHaveText("$90");`],
  ]);
});
