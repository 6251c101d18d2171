/** A small project whose discount test is red. */
export const SHOP = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
  "AGENTS.md": "Use cents.\n",
  "specs/discount.md":
    "---\nsid: s-83ev4wwesbwnhnp\nkind: rule\nowner: owner@example.com\nstatus: unchecked\n---\n# A discount never exceeds half\n",
  "src/index.js": 'export * from "./cart.js";\nexport * from "./mailer.js";\n',
  "src/cart.js":
    'import { roundCents } from "./money.js";\n\n// @spec s-83ev4wwesbwnhnp\nexport function applyDiscount(total, percent) {\n  return roundCents(total - percent);\n}\n',
  "src/money.js": "export function roundCents(amount) {\n  return Math.round(amount * 100) / 100;\n}\n",
  "src/mailer.js": "export function sendReceipt(address) {\n  return `receipt to ${address}`;\n}\n",
  "test/cart.test.js":
    'import assert from "node:assert";\nimport { test } from "node:test";\nimport { applyDiscount } from "../src/index.js";\n\ntest("takes off a tenth", () => {\n  assert.equal(applyDiscount(200, 10), 180);\n});\n',
};
