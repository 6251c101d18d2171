import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createAgent, type Host } from "../../support/agent.ts";
import { createProject, type Files } from "../../support/project.ts";

const HEAD = 'const { test } = require("node:test");\nconst assert = require("node:assert");\n';

export const TOTAL = "exports.total = (items) => items.reduce((sum, item) => sum + item.price, 0);\n";
export const BROKEN_TOTAL = TOTAL.replace("sum + item", "sum - item");

export const CART: Files = {
  "src/cart.js": TOTAL,
  "test/cart.test.js": `${HEAD}const { total } = require("../src/cart.js");

test("adds the prices", () => {
  assert.equal(total([{ price: 2 }, { price: 3 }]), 5);
});
`,
};

/** A test that is red before the agent comes. */
export const OLD_RED: Files = {
  "src/tax.js": "exports.tax = (amount) => amount * 0.1;\n",
  "test/tax.test.js": `${HEAD}const { tax } = require("../src/tax.js");

test("charges a fifth in tax", () => {
  assert.equal(tax(100), 20);
});
`,
};

export const testFile = (body: string) => `${HEAD}${body}\n`;

/** A node:test project whose verifier counts its runs in the project's home. */
export function cartProject(files: Files = {}, { run = "node --test", verifier = {}, config = {} } = {}) {
  const verifiers = [{ name: "test", run: `echo >> "$HOME/runs" && ${run}`, ...verifier }];
  const project = createProject({ ...CART, "truegreen.json": JSON.stringify({ verifiers, ...config }), ...files });
  const counter = join(project.home, "runs");
  return { ...project, runs: () => (existsSync(counter) ? readFileSync(counter, "utf8").length : 0) };
}

export function cartSession(
  prompt: string,
  files: Files = {},
  options: Parameters<typeof cartProject>[1] & { host?: Host } = {},
) {
  const project = cartProject(files, options);
  return { project, agent: createAgent(project, options.host).begin(prompt) };
}
