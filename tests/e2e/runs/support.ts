import { createProject, type Files } from "../../support/project.ts";

export const CART_TEST = `import assert from "node:assert";
import { test } from "node:test";
import { tax, total } from "../src/cart.js";

test("applies the discount", () => assert.equal(total(100), 90));
test("adds the tax", () => assert.equal(tax(100), 20));
`;

/** The cart's source, with each function right or wrong. */
export function cart({ total = false, tax = false } = {}) {
  return `export const total = (price) => price${total ? " * 0.9" : ""};\nexport const tax = (price) => price${tax ? " / 5" : ""};\n`;
}

/** A node:test project whose two tests are red. */
export function redProject(files: Files = {}) {
  return createProject({
    "package.json": '{"type":"module"}',
    "src/cart.js": cart(),
    "test/cart.test.js": CART_TEST,
    ...files,
  });
}

export const INIT = ["ledger", "init", "--task", "Fix the cart", "--verify", "node --test"];
