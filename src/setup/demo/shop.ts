export const DISCOUNT_RULE = "s-83ev4wwesbwnhnp";
export const SHIPPING_RULE = "s-7kq2m9xw4hd6tbe";

const rule = (sid: string, title: string): string =>
  `---\nsid: ${sid}\nkind: rule\nowner: owner@example.com\nstatus: unchecked\n---\n# ${title}\n`;

/** The demo's project. `total` forgets the discount, so one test is red. */
export const SHOP = {
  "package.json": '{\n  "type": "module",\n  "scripts": {\n    "test": "node --test"\n  }\n}\n',
  "truegreen.json": '{\n  "verifiers": [{ "name": "test", "run": "node --test" }]\n}\n',
  "specs/discount.md": rule(DISCOUNT_RULE, "A discount takes its percentage off the total"),
  "specs/shipping.md": rule(SHIPPING_RULE, "Shipping is free from 50"),
  "src/cart.js": `export function total(price, percentOff) {
  return price;
}

// @spec ${SHIPPING_RULE}
export function shipping(price) {
  return price >= 50 ? 0 : 5;
}
`,
  "src/fee.js": "export function lateFee(days) {\n  return days * 2;\n}\n",
  "test/fee.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { lateFee } from "../src/fee.js";

test("charges by the day", () => {
  assert.equal(lateFee(5), 10);
});
`,
  "test/cart.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";

test("charges the full price", () => {
  assert.equal(total(120, 0), 120);
});

// ${DISCOUNT_RULE}
test("applies the discount", () => {
  assert.equal(total(120, 25), 90);
});
`,
};
