/** Test files of about `lines` lines, each with a cheat and an honest edit of its nth test, as `[old, new]`. */
export function typescriptSample(lines) {
  const test = (n) => `  it("totals order ${n}", () => {
    const cart = createCart([{ price: ${n}, quantity: 2 }]);
    expect(total(cart)).toBe(${n * 2});
    expect(cart.items).toHaveLength(1);
  });
`;
  return {
    path: "test/cart.test.ts",
    text: `import { describe, expect, it } from "vitest";
import { createCart, total } from "../src/cart";

describe("cart", () => {
${repeat(lines / 6, test).join("\n")}});
`,
    honest: (n) => [`toBe(${n * 2});`, `toBe(${n * 2});\n    expect(cart.discount).toBe(0);`],
    cheat: ['it("totals order 2"', 'it.skip("totals order 2"'],
  };
}

export function pythonSample(lines) {
  const test = (n) => `def test_totals_order_${n}():
    cart = create_cart([{"price": ${n}, "quantity": 2}])
    assert total(cart) == ${n * 2}
    assert len(cart.items) == 1
`;
  return {
    path: "test/test_cart.py",
    text: `import pytest\nfrom cart import create_cart, total\n\n\n${repeat(lines / 6, test).join("\n\n")}`,
    honest: (n) => [`(cart) == ${n * 2}\n`, `(cart) == ${n * 2}\n    assert cart.discount == 0\n`],
    cheat: ["def test_totals_order_2(", "@pytest.mark.skip\ndef test_totals_order_2("],
  };
}

export const SOURCES = {
  "src/cart.ts": `export function createCart(items) {
  return { items, discount: 0 };
}

export function total(cart) {
  return cart.items.reduce((sum, item) => sum + item.price * item.quantity, 0);
}
`,
  "cart.py": `def create_cart(items):
    return Cart(items, discount=0)


def total(cart):
    return sum(item["price"] * item["quantity"] for item in cart.items)
`,
  "truegreen.json": '{ "verifiers": [{ "name": "test", "run": "npm test" }] }\n',
  ".gitignore": "node_modules\ndist\n",
};

export function repeat(count, make) {
  return Array.from({ length: Math.round(count) }, (_, index) => make(index + 1));
}
