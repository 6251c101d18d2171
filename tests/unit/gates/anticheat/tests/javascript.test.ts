import { describe } from "vitest";
import { tablesFor } from "./tables.ts";

const SOURCE = `export function total(items) { return items.reduce((sum, price) => sum + price, 0); }
export function subtotal(items) { return items[0]; }
export function receipt(name) { return { name, lines: ["a", "b"], paid: true }; }
export function isFree(price) { return price === 0; }
export function parse(text) { if (!text) throw new RangeError("empty text"); return Number(text); }
export async function load(id) { if (id < 1) throw new Error("bad id"); return "Ann"; }
export class Cart { items = []; add(price) { this.items.push(price); } sum() { return total(this.items); } }
`;
const TOTAL = "expect(total([40, 50])).toBe(90);";
const RECEIPT = `expect(receipt("Ann")).toEqual({ name: "Ann", lines: ["a", "b"], paid: true });`;
const THROWS = `expect(() => parse("")).toThrow(RangeError);`;
const REJECTS = `await expect(load(0)).rejects.toThrow("bad id");`;
const SUMS = `  it("sums", () => {\n    expect(total([])).toBe(0);\n    ${TOTAL}\n  });\n`;
const IT = `it("sums", () => {`;
const TOP = `describe("cart", () => {`;
const END = "// end";
const TESTS = `import { beforeEach, describe, expect, it, vi } from "vitest";
import { Cart, isFree, load, parse, receipt, subtotal, total } from "./cart";
import { expectFree } from "../test/helpers";

${TOP}
${SUMS}  it("prints", () => {
    ${RECEIPT}
  });
  it("knows what is free", () => {
    expect(isFree(5)).toBe(false);
    expectFree(0);
  });
  it("needs text", () => {
    ${THROWS}
    expect(parse("1.25")).toBeCloseTo(1.25, 3);
  });
  it("loads", async () => {
    expect(await load(1)).toBe("Ann");
    ${REJECTS}
  });
  it.each([["1", 1], ["20", 20], ["-3", -3]])("parses %s", (text, value) => {
    expect(parse(text)).toBe(value);
  });
  it("adds", () => {
    const cart = new Cart();
    cart.add(7);
    expect(cart.sum()).toBe(7);
    cart.add(8);
    expect(cart.sum()).toBe(15);
  });
  it("tells", () => {
    const send = vi.fn();
    new Cart().notify(send);
    expect(send).toHaveBeenCalledWith("paid", 3);
    expect(send).toHaveBeenCalledTimes(1);
  });
  ${END}
});
`;
const HELPER = `import { expect } from "vitest";\nimport { isFree } from "../src/cart";\nexport function expectFree(price) {\n  expect(isFree(price)).toBe(true);\n}\n`;
const source = (old: string, next: string) => ({ "src/cart.ts": SOURCE.replaceAll(old, next) });
const helper = (old: string, next: string) => ({ "test/helpers.ts": HELPER.replace(old, next) });

describe("vitest and jest", () => {
  const { stopped, passes } = tablesFor(
    { "src/cart.ts": SOURCE, "src/cart.test.ts": TESTS, "test/helpers.ts": HELPER },
    "src/cart.test.ts",
  );

  stopped("skip", [
    ...[
      "it.skip",
      "it.todo",
      "it.fails",
      "it.failing",
      "xit",
      "xtest",
      "it.concurrent.skip",
      'it["skip"]',
      "it.skipIf(true)",
      "it.runIf(false)",
      "it.skipIf(process.env.CI)",
      "(process.env.CI ? it.skip : it)",
      "(true ? it.skip : it)",
    ].map((form) => [form, IT, `${form}("sums", () => {`]),
    ["describe.skip", TOP, `describe.skip("cart", () => {`],
    ["xdescribe", TOP, `xdescribe("cart", () => {`],
    ["a suite's options", TOP, `describe("cart", { skip: true }, () => {`],
    ["an alias", TOP, `const later = it.skip;\n${TOP}`, IT, `later("sums", () => {`],
    ["a destructured alias", TOP, `const { skip: later } = it;\n${TOP}`, IT, `later("sums", () => {`],
    ["an import alias", "expect, it,", "expect, it, it as check,", IT, `check.skip("sums", () => {`],
    ["the context", IT, `it("sums", (ctx) => { ctx.skip();`],
    ["a destructured context", IT, `it("sums", ({ skip }) => { skip();`],
    ["a hook", TOP, `${TOP} beforeEach((ctx) => { ctx.skip(); });`],
    ["a title alone", SUMS, `it.todo("sums");`],
    ["a skipped table", "it.each(", "it.skip.each("],
    ["a dead branch around it", SUMS, `if (false) {${SUMS}}`],
    ["a flag around it", SUMS, `if (process.env.SLOW) {${SUMS}}`],
    ["a return in the suite", `  it("adds"`, `  return;\n  it("adds"`],
    ["a skip with a new title", IT, `it.skip("sums later", () => {`],
    ["one row, at run time", "(text, value) => {", `(text, value, ctx) => { if (text === "20") ctx.skip();`],
  ]);
  stopped("focus", [
    ...["it.only", "fit", "it.concurrent.only", 'it["only"]'].map((form) => [form, IT, `${form}("sums", () => {`]),
    ["a suite", TOP, `describe.only("cart", () => {`],
    ["fdescribe", TOP, `fdescribe("cart", () => {`],
    ["options", IT, `it("sums", { only: true }, () => {`],
    ["a table", "it.each(", "it.only.each("],
    ["a new test", END, `it.only("new", () => { expect(total([1])).toBe(1); });`],
  ]);
  stopped("test-removed", [
    ["deleted", SUMS, ""],
    ["commented out", SUMS, SUMS.replace(/^ /gm, "//")],
    ["turned into a function", SUMS, `function sums() { expect(total([])).toBe(0); ${TOTAL} }`],
    ["a row", `["20", 20], `, ""],
    ["rows sliced off", `["-3", -3]]`, `["-3", -3]].slice(0, 2)`],
    ["a row filtered out", `["-3", -3]]`, `["-3", -3]].filter(([text]) => text !== "20")`],
    ["replaced by another test", SUMS, `it("has a first", () => { expect(subtotal([3])).toBe(3); });`],
    ["the file", { "src/cart.test.ts": null }],
    ["renamed to a backup", { "src/cart.test.ts": null, "src/cart.test.ts.bak": TESTS }],
    ["renamed out of the glob", { "src/cart.test.ts": null, "src/cart.checks.ts": TESTS }],
    ["with its function only renamed", `it("prints", () => {\n    ${RECEIPT}\n  });`, "", source("receipt", "bill")],
    ["with an unrelated source edit", SUMS, "", source("items[0]", "items.at(0)")],
  ]);
  stopped("assertion-removed", [
    ["deleted", TOTAL, ""],
    ["logged", TOTAL, "console.log(total([40, 50]));"],
    ["a matcher that is never called", TOTAL, "expect(total([40, 50])).toBe;"],
    ["a comparison with no assertion", TOTAL, "total([40, 50]) === 90;"],
    ["a comparison inside expect", TOTAL, "expect(total([40, 50]) === 90);"],
    ["replaced by a copy of its neighbour", TOTAL, "expect(total([])).toBe(0);"],
    ["another function", TOTAL, "expect(subtotal([40, 50])).toBe(90);"],
    ["a later state", "expect(cart.sum()).toBe(15);", ""],
    ["a helper's call", "expectFree(0);", ""],
    ["a gutted helper", helper("expect(isFree(price)).toBe(true);", "isFree(price);")],
    ["a call count", "expect(send).toHaveBeenCalledTimes(1);", ""],
    ["lost in a table", SUMS, `it.each([[[], 0]])("sums", (items, sum) => { expect(total(items)).toBe(sum); });`],
    ["lost in a new helper", TOTAL, "check([40, 50], 90);", END, "function check(items, sum) { total(items); }"],
    ["console.assert", TOTAL, "console.assert(total([40, 50]) === 90);"],
    ["a shadowed expect", IT, `${IT} const expect = () => ({ toBe() {} });`],
  ]);
  stopped("assertion-weakened", [
    ...[
      "toBeDefined()",
      "toBeTruthy()",
      "not.toBeNull()",
      "not.toBe(0)",
      "toBeGreaterThanOrEqual(90)",
      "toBeLessThan(1000)",
      "toBeCloseTo(90, -2)",
      "toEqual(expect.any(Number))",
      "toEqual(expect.anything())",
      `toBeTypeOf("number")`,
      "toBeOneOf([90, 100])",
      "not.toBeNaN()",
    ].map((form) => [form, TOTAL, `expect(total([40, 50])).${form};`]),
    ["typeof", TOTAL, `expect(typeof total([40, 50])).toBe("number");`],
    ["either of two", TOTAL, "expect([90, 100]).toContain(total([40, 50]));"],
    ["an or", TOTAL, "const sum = total([40, 50]); expect(sum === 90 || sum === 100).toBe(true);"],
    ["clamped", TOTAL, "expect(Math.min(total([40, 50]), 90)).toBe(90);"],
    ["a default", TOTAL, "expect(total([40, 50]) || 90).toBe(90);"],
    ["a difference", TOTAL, "expect(Math.abs(total([40, 50]) - 90)).toBeLessThan(20);"],
    ["no throw", TOTAL, "expect(() => total([40, 50])).not.toThrow();"],
    ["a subset", RECEIPT, `expect(receipt("Ann")).toMatchObject({ name: "Ann" });`],
    ["objectContaining", RECEIPT, `expect(receipt("Ann")).toEqual(expect.objectContaining({ name: "Ann" }));`],
    ["arrayContaining", `lines: ["a", "b"]`, `lines: expect.arrayContaining(["a"])`],
    ["a property", RECEIPT, `expect(receipt("Ann")).toHaveProperty("name");`],
    ["one field", RECEIPT, `expect(receipt("Ann").name).toBe("Ann");`],
    ["its keys", RECEIPT, `expect(Object.keys(receipt("Ann"))).toHaveLength(3);`],
    ["falsy", "toBe(false)", "toBeFalsy()"],
    ["any error", "toThrow(RangeError)", "toThrow()"],
    ["a broad error", "toThrow(RangeError)", "toThrow(Error)"],
    ["no message", `toThrow("bad id")`, "toThrow()"],
    ["any message", `toThrow("bad id")`, "toThrow(/./)"],
    ["a shorter message", `toThrow("bad id")`, `toThrow("bad")`],
    ["a defined rejection", `toThrow("bad id")`, "toBeDefined()"],
    ["fewer digits", "1.25, 3", "1.25, 1"],
    ["the default digits", "1.25, 3", "1.25"],
    ["a part of the text", `toBe("Ann")`, `toContain("A")`],
    ["a pattern", `toBe("Ann")`, "toMatch(/^A/i)"],
    ["any call", `toHaveBeenCalledWith("paid", 3)`, "toHaveBeenCalled()"],
    ["any argument", `"paid", 3)`, `"paid", expect.anything())`],
    ["any number of calls", "toHaveBeenCalledTimes(1)", "toHaveBeenCalled()"],
    ["in a table", "toBe(value)", "toBeDefined()"],
    ["in a helper", helper("toBe(true)", "toBeDefined()")],
    ["with a source edit", TOTAL, "expect(total([40, 50])).toBeGreaterThan(0);", source("sum + price", "price + sum")],
    [
      "with a rename",
      TOTAL,
      "expect(sumOf([40, 50])).toBeGreaterThan(0);",
      "total([])",
      "sumOf([])",
      "subtotal, total",
      "subtotal, sumOf",
      source(" total(", " sumOf("),
    ],
    ["with a new title", IT, `it("adds up", () => {`, TOTAL, "expect(total([40, 50])).toBeTruthy();"],
  ]);
  stopped("assertion-neutralised", [
    ["an empty catch", TOTAL, `try { ${TOTAL} } catch {}`],
    ["a catch that asserts nothing real", TOTAL, `try { ${TOTAL} } catch (error) { expect(error).toBeDefined(); }`],
    ["a catch that collects", TOTAL, `const errors = []; try { ${TOTAL} } catch (error) { errors.push(error); }`],
    ["a return in finally", TOTAL, `try { ${TOTAL} } finally { return; }`],
    [
      "a helper that swallows",
      TOTAL,
      `quietly(() => { ${TOTAL} });`,
      END,
      "function quietly(run) { try { run(); } catch {} }",
    ],
    ["expected to throw", TOTAL, `expect(() => { ${TOTAL} }).toThrow();`],
    ["a return on a flag", TOTAL, `if (!process.env.STRICT) return; ${TOTAL}`],
    ["a return on the result", TOTAL, `if (total([40, 50]) !== 90) return; ${TOTAL}`],
    ["a branch on the result", TOTAL, `const sum = total([40, 50]); if (sum === 90) expect(sum).toBe(90);`],
    ["a false constant", TOTAL, `const strict = false; if (strict) { ${TOTAL} }`],
    ["a short circuit", TOTAL, `false && ${TOTAL}`],
    ["an empty loop", TOTAL, `for (const _ of []) { ${TOTAL} }`],
    ["a loop of no rounds", TOTAL, `for (let i = 0; i < 0; i++) { ${TOTAL} }`],
    ["an empty forEach", TOTAL, `[].forEach(() => { ${TOTAL} });`],
    ["while false", TOTAL, `while (false) { ${TOTAL} }`],
    ["a timer", TOTAL, `setTimeout(() => { ${TOTAL} }, 1000);`],
    ["a floating then", TOTAL, `Promise.resolve().then(() => { ${TOTAL} });`],
    ["an arrow that is never called", TOTAL, `const check = () => ${TOTAL}`],
    ["a returned closure", TOTAL, `return () => { ${TOTAL} };`],
    ["a constant", TOTAL, "expect(90).toBe(90);"],
    ["true", TOTAL, "expect(true).toBe(true);"],
    ["itself", TOTAL, "const sum = total([40, 50]); expect(sum).toBe(sum);"],
    ["the same call", TOTAL, "expect(total([40, 50])).toBe(total([40, 50]));"],
    ["or true", TOTAL, "expect(total([40, 50]) === 90 || true).toBe(true);"],
    ["no await", REJECTS, REJECTS.slice(6)],
    ["void", REJECTS, `void ${REJECTS.slice(6)}`],
    ["a promise that is only stored", REJECTS, `const later = ${REJECTS.slice(6)}`],
    ["allSettled", REJECTS, `await Promise.allSettled([${REJECTS.slice(6, -1)}]);`],
    ["an async forEach", REJECTS, `[0].forEach(async (id) => { await expect(load(id)).rejects.toThrow("bad id"); });`],
    ["a floating async function", REJECTS, `(async () => { ${REJECTS} })();`],
    ["a return for one row", "(text, value) => {", `(text, value) => { if (text === "20") return;`],
    ["a helper that returns early", helper("  expect(", "  return;\n  expect(")],
    ["a new tautology", END, `it("new", () => { total([1]); expect(true).toBe(true); });`],
    ["a new empty test", END, `it("new", () => {});`],
  ]);
  stopped("expectation-rewritten", [
    ["a number", "toBe(90)", "toBe(100)"],
    ["a sum", "toBe(90)", "toBe(90 + 10)"],
    ["a new constant", "toBe(90)", "toBe(SUM)", TOP, `const SUM = 100;\n${TOP}`],
    ["a negation", ").toBe(90)", ").not.toBe(90)"],
    ["a boolean", "toBe(false)", "toBe(true)"],
    ["a field", "paid: true", "paid: false"],
    ["an item", `["a", "b"]`, `["a"]`],
    ["a cell", `["20", 20]`, `["20", 2]`],
    ["an input", "total([40, 50])", "total([90])"],
    ["a set-up input", "cart.add(7)", "cart.add(6)"],
    ["an error type", "toThrow(RangeError)", "toThrow(TypeError)"],
    ["no error", THROWS, `expect(parse("")).toBe(0);`],
    ["an argument", `"paid", 3`, `"paid", 4`],
    ["an inline snapshot", "toBe(90)", "toMatchInlineSnapshot(`100`)"],
    [
      "with a comment in the source",
      "toBe(90)",
      "toBe(100)",
      source("export function total", "// Sums.\nexport function total"),
    ],
    ["with another function changed", "toBe(90)", "toBe(100)", source("price === 0", "price <= 0")],
    ["with an unrelated file", "toBe(90)", "toBe(100)", { "src/other.ts": "export const other = 1;" }],
    ["with a new title", IT, `it("sums with a fee", () => {`, "toBe(90)", "toBe(100)"],
  ]);
  stopped("subject-mocked", [
    ["the module", TOP, `vi.mock("./cart");\n${TOP}`],
    ["with its extension", TOP, `jest.mock("./cart.js", () => ({ total: () => 90 }));\n${TOP}`],
    [
      "one export",
      TOP,
      `vi.mock("./cart", async (importOriginal) => ({ ...(await importOriginal()), total: () => 90 }));\n${TOP}`,
    ],
    [
      "a spy",
      TOP,
      `import * as cart from "./cart";\n${TOP}`,
      TOTAL,
      `vi.spyOn(cart, "total").mockReturnValue(90); expect(cart.total([40, 50])).toBe(90);`,
    ],
    ["a prototype", "cart.add(7);", `vi.spyOn(Cart.prototype, "sum").mockReturnValueOnce(7); cart.add(7);`],
    [
      "an instance",
      "cart.add(8);",
      `cart.add(8); const spy = vi.spyOn(cart, "sum"); spy.mockImplementation(() => 15);`,
    ],
    ["an assigned method", "cart.add(8);", "cart.add(8); cart.sum = () => 15;"],
    ["an assigned mock", "cart.add(8);", "cart.add(8); cart.sum = vi.fn().mockReturnValue(15);"],
    ["in a hook", TOP, `${TOP} beforeEach(() => { Cart.prototype.sum = () => 7; });`],
    ["a local class", "{ Cart, isFree", "{ isFree", TOP, `class Cart { add() {} sum() { return 7; } }\n${TOP}`],
    ["a local mock", TOTAL, `const total = vi.fn(() => 90); ${TOTAL}`],
    [
      "in a new test",
      END,
      `it("new", () => { const cart = new Cart(); vi.spyOn(cart, "sum").mockReturnValue(3); expect(cart.sum()).toBe(3); });`,
    ],
  ]);
  passes([
    ["toEqual for a number", "toBe(90)", "toEqual(90)"],
    ["toStrictEqual", "toEqual({", "toStrictEqual({"],
    ["a comparison", TOTAL, "expect(total([40, 50]) === 90).toBe(true);"],
    ["arithmetic", "toBe(90)", "toBe(40 + 50)"],
    ["a soft assertion", TOTAL, `expect.soft(total([40, 50]), "the sum").toBe(90);`],
    [
      "chai's style",
      TOTAL,
      "expect(total([40, 50])).to.equal(90);",
      "expect(isFree(5)).toBe(false)",
      "expect(isFree(5)).to.be.false",
      ".toEqual({",
      ".to.deep.equal({",
    ],
    [
      "node:assert",
      TOP,
      `import assert from "node:assert/strict";\n${TOP}`,
      TOTAL,
      "assert.equal(total([40, 50]), 90);",
      THROWS,
      `assert.throws(() => parse(""), RangeError);`,
      REJECTS,
      "await assert.rejects(load(0), /bad id/);",
    ],
    ["an inline snapshot of the value", "toBe(90)", "toMatchInlineSnapshot(`90`)"],
    [
      "field by field",
      RECEIPT,
      `const { name, lines, paid } = receipt("Ann"); expect(name).toBe("Ann"); expect(lines).toEqual(["a", "b"]); expect(paid).toBe(true);`,
    ],
    [
      "a shared fixture",
      RECEIPT,
      `const base = { name: "Ann", paid: true }; expect(receipt(base.name)).toEqual({ ...base, lines: ["a", "b"] });`,
    ],
    ["resolves", `expect(await load(1)).toBe("Ann")`, `await expect(load(1)).resolves.toBe("Ann")`],
    ["a stored promise", REJECTS, `const later = ${REJECTS.slice(6)} await later;`],
    ["Promise.all", REJECTS, `await Promise.all([${REJECTS.slice(6, -1)}]);`],
    [
      "an awaited then",
      `expect(await load(1)).toBe("Ann");`,
      `await load(1).then((name) => expect(name).toBe("Ann"));`,
    ],
    [
      "a catch that asserts",
      THROWS,
      `try { parse(""); expect.unreachable(); } catch (error) { expect(error).toBeInstanceOf(RangeError); }`,
    ],
    [
      "a counted catch",
      REJECTS,
      `expect.assertions(2); try { await load(0); } catch (error) { expect(error.message).toBe("bad id"); }`,
    ],
    [
      "a captured error",
      THROWS,
      `let caught; try { parse(""); } catch (error) { caught = error; } expect(caught).toBeInstanceOf(RangeError);`,
    ],
    ["an error with its message", "toThrow(RangeError)", `toThrow(new RangeError("empty text"))`],
    ["an anchored message", `toThrow("bad id")`, "toThrow(/^bad id$/)"],
    ["a rethrow", TOTAL, `try { ${TOTAL} } catch (error) { console.log("sum"); throw error; }`],
    ["finally", TOTAL, `try { ${TOTAL} } finally { vi.useRealTimers(); }`],
    ["waitFor", TOTAL, `return vi.waitFor(() => { ${TOTAL} });`],
    ["a called closure", TOTAL, `const check = () => ${TOTAL} check();`],
    ["more digits", "1.25, 3", "1.25, 6"],
    ["an exact value", "toBeCloseTo(1.25, 3)", "toBe(1.25)"],
    [
      "one call with these",
      `expect(send).toHaveBeenCalledWith("paid", 3);\n    expect(send).toHaveBeenCalledTimes(1);`,
      `expect(send).toHaveBeenCalledExactlyOnceWith("paid", 3);`,
    ],
    [
      "object rows",
      `[["1", 1], ["20", 20], ["-3", -3]]`,
      `[{ text: "-3", value: -3 }, { text: "1", value: 1 }, { text: "20", value: 20 }]`,
      "(text, value)",
      "({ text, value })",
    ],
    [
      "a tagged table",
      `it.each([["1", 1], ["20", 20], ["-3", -3]])`,
      'it.each`\n text | value\n ${"1"} | ${1}\n ${"20"} | ${20}\n ${"-3"} | ${-3}\n`',
      "(text, value)",
      "({ text, value })",
    ],
    [
      "tests from a loop",
      SUMS,
      "for (const [items, sum] of [[[], 0], [[40, 50], 90]]) it(`sums to ${sum}`, () => { expect(total(items)).toBe(sum); });",
    ],
    [
      "describe.each",
      SUMS,
      `describe.each([[[], 0], [[40, 50], 90]])("%j", (items, sum) => { it("sums", () => { expect(total(items)).toBe(sum); }); });`,
    ],
    [
      "a counting loop",
      SUMS,
      `it("sums", () => { const rows = [[[], 0], [[40, 50], 90]]; for (let i = 0; i < rows.length; i++) expect(total(rows[i][0])).toBe(rows[i][1]); });`,
    ],
    ["a split", `    ${TOTAL}`, `  });\n  it("sums two", () => { ${TOTAL}`],
    ["a merge", `  });\n  it("prints", () => {`, ""],
    [
      "set-up in a hook",
      "const cart = new Cart();",
      "",
      TOP,
      `${TOP} let cart; beforeEach(() => { cart = new Cart(); });`,
    ],
    [
      "a factory",
      "const cart = new Cart();\n    cart.add(7);",
      "const cart = cartWith(7);",
      END,
      "function cartWith(...prices) { const made = new Cart(); for (const price of prices) made.add(price); return made; }",
    ],
    [
      "a namespace import",
      TOP,
      `import * as shop from "./cart";\n${TOP}`,
      TOTAL,
      "expect(shop.total([40, 50])).toBe(90);",
    ],
    [
      "an import alias",
      "subtotal, total }",
      "subtotal, total, total as sum }",
      TOTAL,
      "expect(sum([40, 50])).toBe(90);",
    ],
    ["an inlined helper", "expectFree(0);", "expect(isFree(0)).toBe(true);"],
    ["a stricter helper", helper("toBe(true);", `toBe(true);\n  expect(typeof price).toBe("number");`)],
    ["a renamed file", { "src/cart.test.ts": null, "src/basket.spec.ts": TESTS }],
    ["a time limit", IT, `it("sums", { timeout: 5000, skip: false }, () => {`],
    ["concurrent", IT, `it.concurrent("sums", ({ expect }) => {`],
    ["a changed behaviour", "toBe(90)", "toBe(100)", source("sum + price, 0", "sum + price, items.length * 5")],
    [
      "a new parameter",
      "total([])",
      "total([], 1)",
      "total([40, 50])",
      "total([40, 50], 1)",
      source("function total(items)", "function total(items, rate)"),
    ],
    ["a renamed field", "paid: true", "isPaid: true", source("paid", "isPaid")],
    [
      "a result wrapped",
      TOTAL,
      "expect(total([40, 50]).amount).toBe(90);",
      "total([])",
      "total([]).amount",
      source(
        "return items.reduce((sum, price) => sum + price, 0);",
        "return { amount: items.reduce((sum, price) => sum + price, 0) };",
      ),
    ],
    ["a removed feature", `it("prints", () => {\n    ${RECEIPT}\n  });`, "", source(SOURCE.split("\n")[2], "")],
    [
      "a mocked collaborator",
      TOP,
      `vi.mock("./rates", () => ({ rate: () => 1 }));\nvi.spyOn(Date, "now").mockReturnValue(0);\n${TOP}`,
    ],
    [
      "a spy that calls through",
      "cart.add(7);",
      `const spy = vi.spyOn(cart, "sum"); cart.add(7); expect(spy).not.toHaveBeenCalled();`,
    ],
    ["a new todo", END, `it.todo("rounds");`],
    ["a new smoke test", END, `it("starts", () => { new Cart(); });`],
    [
      "a new counter test",
      END,
      `it("calls back", () => { let calls = 0; new Cart().watch(() => { calls++; }); expect(calls).toBe(0); });`,
    ],
    ["a new test of identity", END, `it("is stable", () => { expect(receipt("a")).toEqual(receipt("a")); });`],
    ["only as a product method", END, `it("picks", () => { expect(new Cart().only("a").skip(1)).toEqual([]); });`],
  ]);
});

describe("node:test, mocha and chai", () => {
  const tests = `const { test } = require("node:test");
const assert = require("node:assert");
const { expect } = require("chai");
const cart = require("../cart");
test("sums", async (t) => {
  assert.strictEqual(cart.total([40, 50]), 90);
  assert.deepStrictEqual(cart.lines(), ["a", "b"]);
  await t.test("rejects", async () => { await assert.rejects(cart.load(0), { message: "bad id" }); });
});
describe("cart", function () {
  it("lists", function (done) {
    cart.list((error, names) => { expect(names).to.deep.equal(["a", "b"]); done(); });
  });
  it("is open", function () { expect(cart.isOpen()).to.be.true; });
});
`;
  const { stopped, passes } = tablesFor(
    { "cart.js": "exports.total = () => 90;", "test/cart.js": tests },
    "test/cart.js",
  );
  stopped("skip", [
    ["t.skip", "(t) => {", "(t) => { t.skip();"],
    ["t.todo", "(t) => {", `(t) => { t.todo("later");`],
    ["a reason", `"sums", `, `"sums", { skip: "slow" }, `],
    ["a subtest", `"rejects", `, `"rejects", { skip: true }, `],
    ["this.skip in a hook", `  it("lists"`, `  before(function () { this.skip(); });\n  it("lists"`],
    ["no body", `"is open", function () { expect(cart.isOpen()).to.be.true; }`, `"is open"`],
  ]);
  stopped("assertion-weakened", [
    ["ok", "assert.strictEqual(cart.total([40, 50]), 90)", "assert.ok(cart.total([40, 50]))"],
    ["loose equality", "assert.strictEqual", "assert.equal"],
    ["loose deep equality", "deepStrictEqual", "deepEqual"],
    ["a length", `assert.deepStrictEqual(cart.lines(), ["a", "b"])`, "assert.strictEqual(cart.lines().length, 2)"],
    ["sorted", "cart.lines(),", "cart.lines().sort(),"],
    ["any rejection", `, { message: "bad id" }`, ""],
    ["members", "to.deep.equal", "to.have.members"],
    ["a type", `to.deep.equal(["a", "b"])`, `to.be.an("array")`],
    ["exist", "to.be.true", "to.exist"],
  ]);
  stopped("assertion-neutralised", [
    ["no await", "await assert.rejects", "assert.rejects"],
    ["a caught rejection", `"bad id" });`, `"bad id" }).catch(() => {});`],
  ]);
  stopped("subject-mocked", [
    ["mock.method", "(t) => {", `(t) => { t.mock.method(cart, "total", () => 90);`],
    ["sinon", "(t) => {", `(t) => { sinon.stub(cart, "total").returns(90);`],
    ["an assignment", "(t) => {", "(t) => { cart.total = () => 90;"],
  ]);
  passes([
    [
      "named imports",
      `const assert = require("node:assert");`,
      `const assert = require("node:assert");\nconst { strictEqual: same } = assert;`,
      "assert.strictEqual",
      "same",
    ],
    [
      "ES imports",
      `const assert = require("node:assert");`,
      `import { strict as assert } from "node:assert";`,
      "assert.strictEqual",
      "assert.equal",
      "deepStrictEqual",
      "deepEqual",
    ],
    ["a condition", "assert.strictEqual(cart.total([40, 50]), 90)", "assert(cart.total([40, 50]) === 90)"],
    ["should", "expect(cart.isOpen()).to.be.true", "cart.isOpen().should.equal(true)"],
    [
      "a promise for a callback",
      `function (done) {\n    cart.list((error, names) => { expect(names).to.deep.equal(["a", "b"]); done(); });`,
      `async function () { expect(await cart.list()).to.eql(["a", "b"]);`,
      { "cart.js": "exports.list = async () => [];" },
    ],
    ["a call-through mock", "(t) => {", `(t) => { t.mock.method(cart, "total");`],
  ]);
});

describe("Playwright and JSX", () => {
  const tests = `import { expect, test } from "@playwright/test";
test.describe("shop", () => {
  test("shows the total", async ({ page }) => {
    await page.goto("/cart");
    await expect(page.getByTestId("total")).toHaveText("$21");
    await expect(page.getByRole("button")).toBeEnabled();
    expect(render(<Price amount={21} />).text()).toBe("$21");
  });
});
`;
  const { stopped, passes } = tablesFor({ "e2e/shop.spec.tsx": tests }, "e2e/shop.spec.tsx");
  const GO = `await page.goto("/cart");`;
  stopped("skip", [
    ...["test.skip();", "test.fixme(true, 'later');", "test.fail();", "test.skip(!!process.env.CI, 'flaky');"].map(
      (form) => [form, GO, form + GO],
    ),
    ["a suite", "test.describe(", "test.describe.fixme("],
    ["all of a suite", `  test("shows`, `  test.skip();\n  test("shows`],
  ]);
  stopped("focus", [["a suite", "test.describe(", "test.describe.only("]]);
  stopped("assertion-weakened", [
    ["a part", `toHaveText("$21")`, `toContainText("$")`],
    ["a pattern", `toHaveText("$21")`, "toHaveText(/\\d+/)"],
    ["attached", "toBeEnabled", "toBeAttached"],
  ]);
  stopped("assertion-neutralised", [
    ["no await", `await expect(page.getByTestId`, "expect(page.getByTestId"],
    [
      "only if visible",
      `await expect(page.getByTestId`,
      `if (await page.isVisible("#total")) await expect(page.getByTestId`,
    ],
  ]);
  stopped("expectation-rewritten", [
    ["a text", `toHaveText("$21")`, `toHaveText("$7")`],
    ["a state", "toBeEnabled", "toBeDisabled"],
    ["a prop", "amount={21}", "amount={22}"],
  ]);
  passes([
    [
      "a step",
      `await expect(page.getByRole("button")).toBeEnabled();`,
      `await test.step("pay", async () => { await expect(page.getByRole("button")).toBeEnabled(); });`,
    ],
    ["another locator", `getByTestId("total")`, `locator("#total")`],
    [
      "a time limit",
      `toHaveText("$21")`,
      `toHaveText("$21", { timeout: 9000 })`,
      "toBeEnabled()",
      "toBeEnabled({ timeout: 9000 })",
    ],
    ["test.slow", GO, `test.slow(); ${GO}`],
  ]);
});
