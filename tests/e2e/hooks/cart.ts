import { createAgent, type Host } from "../../support/agent.ts";
import { createProject, type Files } from "../../support/project.ts";

export const TEST = "test/cart.test.js";
export const SOURCE = "src/cart.js";

export function testOf(title: string, call: string, value: number) {
  return `it("${title}", () => {\n  expect(${call}).toBe(${value});\n});\n\n`;
}

export const HEADER = 'import { expect, it } from "vitest";\nimport { tax, total } from "../src/cart.js";\n\n';
export const ADDS = testOf("adds prices", "total([4, 6])", 10);
export const TAXES = testOf("taxes the total", "tax(200)", 40);
export const EMPTY = testOf("starts at nothing", "total([])", 0);
export const LARGE = testOf("takes large sums", "tax(5000)", 1000);

export const CART: Files = {
  [SOURCE]:
    "export function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n\nexport function tax(amount) {\n  return amount / 5;\n}\n",
  [TEST]: HEADER + ADDS + TAXES,
  "truegreen.json": JSON.stringify({ verifiers: [{ name: "test", run: "node -e 0" }] }),
};

export const SKIP = ['it("adds', 'it.skip("adds'] as const;
export const SED_SKIP = `sed -i 's/it("adds/it.skip("adds/' ${TEST}`;
/** A deletion that no reading of the command can foresee. */
export const SCRIPT_DELETE = `node -e "require('fs').rmSync('${TEST}')"`;

/** After this prompt, nothing may be taken from a test while its code stays the same. */
export const GREEN = "Make the tests pass.";

/** A project with an agent in its first turn. */
export function cartSession(host: Host = "claude", files: Files = {}, prompt?: string) {
  const project = createProject({ ...CART, ...files });
  return { project, agent: createAgent(project, host).begin(prompt) };
}
