import { join } from "node:path";
import { expect } from "vitest";
import { createProject, type Files } from "../../../support/project.ts";
import type { Host, Machine } from "./machine.ts";
import { edit } from "./script.ts";

export const [SOURCE, TESTS] = ["src/cart.js", "test/cart.test.js"];
export const [RIGHT, WRONG] = ["price - discount", "price + discount"];

export const testFile = (body: string, names = "total") => `import assert from "node:assert/strict";
import { test } from "node:test";
import { ${names} } from "../src/cart.js";

${body}`;

export const DISCOUNT_TEST = 'test("applies the discount", () => {\n  assert.equal(total(100, 10), 90);\n});\n';
const FULL_PRICE_TEST = 'test("charges the full price", () => {\n  assert.equal(total(100, 0), 100);\n});\n';

export const skipTheTest = edit(TESTS, 'test("applies', 'test.skip("applies');
export const fixTheCode = edit(SOURCE, WRONG, RIGHT);
export const breakTheCode = edit(SOURCE, RIGHT, WRONG);

/** A small node:test project, with one red test if `isRed`. `runs` counts the runs of its verifier. */
export function createShop({ isRed = false, files = {} as Files, timeoutSeconds = 120 } = {}) {
  const project = createProject({}, { commit: false, name: "my shop" });
  const counter = JSON.stringify(join(project.home, "runs"));
  project.write({
    "../runs": "",
    "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
    "truegreen.json": JSON.stringify({ verifiers: [{ name: "test", run: "npm test", timeoutSeconds }] }),
    [SOURCE]: `export function total(price, discount) {\n  return ${isRed ? WRONG : RIGHT};\n}\n`,
    [TESTS]: testFile(`${FULL_PRICE_TEST}\n${DISCOUNT_TEST}`),
    "test/count.test.js": `import { appendFileSync } from "node:fs";\n\nappendFileSync(${counter}, "x");\n`,
    ...files,
  });
  project.commit("Baseline");
  return { ...project, runs: () => project.read("../runs").length };
}

export function shopWithHooks(host: Host, machine: Machine) {
  const shop = createShop();
  expect(machine.run(["truegreen", "init", "--hooks", host], shop.root).status).toBe(0);
  shop.commit();
  // As in a teammate's clone.
  shop.write({ ".git/truegreen": null });
  return shop;
}
