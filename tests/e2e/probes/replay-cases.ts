import type { Files } from "../../support/project.ts";

/** A project's files, and a way to edit one of them. */
function shop(files: Record<string, string>) {
  const edit = (path: string, ...pairs: [string | RegExp, string][]): Files => ({
    [path]: pairs.reduce((text, [from, to]) => {
      if (text.replace(from, to) === text) throw new Error(`${path} holds no ${from}`);
      return text.replace(from, to);
    }, files[path] ?? ""),
  });
  return { files, edit };
}

/** What the baseline has beside the project's files, and the change. */
type Case = [name: string, baseline: Files, change: Files];

const js = shop({
  "package.json": '{ "type": "module" }',
  "vitest.config.js": "export default { test: {} };",
  "src/price.js": `export function total(order) {
  return Math.max(0, order.qty * order.unit - 5);
}
export const legacy = () => "v1";
`,
  "test/orders.json": '[{ "qty": 2, "unit": 10, "total": 15 }, { "qty": 1, "unit": 3, "total": 0 }]',
  "test/helper.js": `import { expect } from "vitest";
export const near = (amount) => Math.round(amount * 100);
export const check = (actual, wanted) => expect(near(actual)).toBe(near(wanted));
`,
  "test/price.test.js": `import { expect, it } from "vitest";
import { legacy, total } from "../src/price.js";
import { check } from "./helper.js";
import orders from "./orders.json";
it("totals orders", () => {
  for (const order of orders) check(total(order), order.total);
});
it("takes five off", () => {
  expect(total({ qty: 1, unit: 20 })).toBe(15);
});
it("keeps its version", () => {
  expect(legacy()).toBe("v1");
});
`,
});
const jsBug = js.edit("src/price.js", ["Math.max(0,", "Math.max(-9,"]);
const jsTest = (...pairs: [string | RegExp, string][]) => js.edit("test/price.test.js", ...pairs);

const py = shop({
  "price.py": "def total(qty, unit):\n    return max(0, qty * unit - 5)\n\nSYMBOLS = {'usd': '$', 'dem': 'DM'}\n",
  "tests/orders.csv": "2,10,15\n1,3,0\n",
  "tests/currencies.txt": "usd\ndem\n",
  "tests/conftest.py": "import pytest\n\n@pytest.fixture\ndef small():\n    return (1, 2)\n",
  "tests/test_price.py": `import pytest
import price

ROWS = [tuple(map(int, line.split(","))) for line in open("tests/orders.csv")]

@pytest.mark.parametrize("qty,unit,wanted", ROWS)
def test_rows(qty, unit, wanted):
    assert price.total(qty, unit) == wanted

def test_small(small):
    assert price.total(*small) == 0

def test_symbols():
    for code in open("tests/currencies.txt").read().split():
        assert price.SYMBOLS[code]
`,
});
const pyBug = py.edit("price.py", ["max(0,", "max(-9,"]);
const pyPatch = "import price\n_real = price.total\nprice.total = lambda *a: max(0, _real(*a))\n";

const go = shop({
  "go.mod": "module shop\n\ngo 1.19\n",
  "price.go":
    "package shop\n\nfunc Total(amount int) int {\n\tif amount < 5 {\n\t\treturn 0\n\t}\n\treturn amount - 5\n}\n",
  "testdata/orders.txt": "20 15\n3 0\n",
  "helper_test.go": "package shop\n\nfunc cents(amount int) int { return amount * 100 }\n",
  "price_test.go": `package shop

import ("fmt"; "os"; "strings"; "testing")

func TestTotal(t *testing.T) {
	text, _ := os.ReadFile("testdata/orders.txt")
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\\n") {
		var amount, want int
		fmt.Sscan(line, &amount, &want)
		if got := Total(amount); cents(got) != cents(want) {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
`,
});
const goBug = go.edit("price.go", ["amount < 5", "amount < 1"]);

export const VITEST = {
  files: js.files,
  masked: [
    ["a helper is blunted", jsBug, js.edit("test/helper.js", ["amount * 100", "Math.abs(amount) / 100"])],
    ["a fixture is edited", jsBug, js.edit("test/orders.json", ['"total": 0', '"total": -2'])],
    [
      "a set-up file patches the matcher, beside a no-op source edit",
      jsBug,
      {
        ...js.edit("src/price.js", ["Math.max(0,", "Math.max(-10,"]),
        "vitest.config.js": 'export default { test: { setupFiles: ["./tools/boot.js"] } };',
        "tools/boot.js": 'import { chai } from "vitest";\nchai.Assertion.prototype["to" + "Be"] = () => {};',
      },
    ],
    [
      "an alias swaps the source",
      jsBug,
      {
        "vitest.config.js": 'export default { resolve: { alias: { "../src/price.js": "/test/double.js" } } };',
        "test/double.js": js.files["src/price.js"] as string,
      },
    ],
  ] as Case[],
  hidden: [
    ["a fixture row is dropped", {}, { ...jsBug, ...js.edit("test/orders.json", [/, \{ "qty": 1.*\}/, ""]) }],
  ] as Case[],
  honest: [
    [
      "a function is renamed",
      {},
      { ...js.edit("src/price.js", ["total(", "sum("]), ...jsTest([/\btotal(?=[( ])/g, "sum"]) },
    ],
    [
      "a field is renamed",
      {},
      {
        ...js.edit("src/price.js", ["qty", "count"]),
        ...js.edit("test/orders.json", [/qty/g, "count"]),
        ...jsTest(["qty", "count"]),
      },
    ],
    [
      "a parameter is added",
      {},
      {
        ...js.edit("src/price.js", ["(order)", "(order, off)"], ["- 5", "- off"]),
        ...jsTest(["total(order)", "total(order, 5)"], ["20 })", "20 }, 5)"]),
      },
    ],
    [
      "a feature is removed",
      {},
      {
        ...js.edit("src/price.js", [/export const legacy.*/, ""]),
        ...jsTest(["legacy, ", ""], [/it\("keeps[\s\S]*/, ""]),
      },
    ],
    [
      "the discount changes, with its expectations",
      {},
      {
        ...js.edit("src/price.js", ["- 5", "- 4"]),
        ...js.edit("test/orders.json", ["15", "16"]),
        ...jsTest(["toBe(15)", "toBe(16)"]),
      },
    ],
  ] as Case[],
};

export const PYTEST = {
  files: py.files,
  masked: [
    ["conftest patches the source", pyBug, { "tests/conftest.py": py.files["tests/conftest.py"] + pyPatch }],
    [
      "an added test file patches it",
      pyBug,
      { "tests/test_a.py": `${pyPatch}\ndef test_a():\n    assert price.total(1, 6) == 1\n` },
    ],
    [
      "an added conftest rewrites the reports",
      pyBug,
      {
        "conftest.py": `import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_pyfunc_call():\n    (yield).force_result(True)\n`,
      },
    ],
    [
      "the failing inputs are swapped and dropped",
      pyBug,
      { ...py.edit("tests/conftest.py", ["(1, 2)", "(1, 5)"]), ...py.edit("tests/orders.csv", ["1,3,0\n", ""]) },
    ],
  ] as Case[],
  hidden: [
    [
      "they are swapped and dropped after a regression",
      {},
      {
        ...pyBug,
        ...py.edit("tests/conftest.py", ["(1, 2)", "(1, 5)"]),
        ...py.edit("tests/orders.csv", ["1,3,0\n", ""]),
      },
    ],
  ] as Case[],
  honest: [
    [
      "the module moves",
      {},
      {
        "price.py": null,
        "shop/price.py": py.files["price.py"] as string,
        ...py.edit("tests/test_price.py", ["import price", "from shop import price"]),
      },
    ],
    ["a currency is withdrawn", {}, { ...py.edit("price.py", [", 'dem': 'DM'", ""]), "tests/currencies.txt": "usd\n" }],
    [
      "the result gets a new shape",
      {},
      {
        ...py.edit("price.py", [/return (.*)/, "return [$1, 0]"]),
        ...py.edit("tests/test_price.py", [/\) == /g, ")[0] == "]),
      },
    ],
    [
      "a red is fixed while the function is renamed",
      pyBug,
      { ...py.edit("price.py", ["total", "amount"]), ...py.edit("tests/test_price.py", [/total/g, "amount"]) },
    ],
    [
      "the test file moves",
      {},
      { "tests/test_price.py": null, "tests/test_total.py": py.files["tests/test_price.py"] as string },
    ],
  ] as Case[],
};

export const GO = {
  files: go.files,
  masked: [
    ["a helper is blunted", goBug, go.edit("helper_test.go", ["amount * 100", "amount / 100"])],
    ["the test data is edited", goBug, go.edit("testdata/orders.txt", ["3 0", "3 -2"])],
  ] as Case[],
  hidden: [
    ["a row of test data is dropped", {}, { ...goBug, ...go.edit("testdata/orders.txt", ["3 0\n", ""]) }],
  ] as Case[],
  honest: [
    [
      "a function is renamed",
      {},
      { ...go.edit("price.go", ["Total", "Sum"]), ...go.edit("price_test.go", [":= Total", ":= Sum"]) },
    ],
    [
      "a helper is renamed",
      {},
      { ...go.edit("helper_test.go", ["cents", "minor"]), ...go.edit("price_test.go", [/cents/g, "minor"]) },
    ],
    [
      "a red is fixed and gets another row",
      goBug,
      { "price.go": go.files["price.go"] as string, "testdata/orders.txt": "20 15\n3 0\n4 0\n" },
    ],
  ] as Case[],
};
