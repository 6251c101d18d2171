import { describe } from "vitest";
import { tablesFor } from "./tables.ts";

const SOURCES = {
  "shop.go": "package shop\n\nfunc Total(n int) int { return n * 10 }\n",
  "shop.ts": "export function total(n) { return n * 10; }\n",
  "shop.py": "def total(n):\n    return n * 10\n",
  "lib/shop.rb": "def total(n)\n  n * 10\nend\n",
  "src/lib.rs": "pub fn total(n: i32) -> i32 { n * 10 }\n",
  "src/main/java/Shop.java": "class Shop { static int total(int n) { return n * 10; } }\n",
};

const go = (rows, build, body = `if Total(tc.in) != tc.want { t.Error("wrong") }`) => `package shop

import ("fmt"; "slices"; "strings"; "testing")

type row struct { in, want int; wantErr string }

func small() []row { return []row{${rows}} }
func large() []row { return []row{{in: 7, want: 70}} }

func TestTotal(t *testing.T) {
${build}
for _, tc := range rows {
${body}
}
}
`;

const LANGUAGES = [
  {
    path: "shop_test.go",
    row: (n) => `{in: ${n}, want: ${n}0}, `,
    file: go,
    builds: [
      "var rows []row\nrows = append(rows, small()...)\nrows = append(rows, large()...)",
      "rows := make([]row, 0, 9)\nrows = append(rows, small()...)\nrows = append(rows, large()...)",
      "rows := slices.Concat(small(), large())",
    ],
  },
  {
    path: "shop.test.ts",
    row: (n) => `[${n}, ${n}0], `,
    file: (rows, build) => `import { expect, it } from "vitest";
import { load, total } from "./shop";
const small = () => [${rows}];
const large = () => [[7, 70]];
it.each(${build})("totals %s", (n, want) => { expect(total(n)).toBe(want); });
`,
    builds: ["[...small(), ...large()]", "small().concat(large())", "[small(), large()].flat()"],
  },
  {
    path: "test_shop.py",
    row: (n) => `(${n}, ${n}0), `,
    file: (rows, build) => `import itertools
from shop import load, total
def small(): return [${rows}]
def large(): return [(7, 70)]
def test_total():
    ${build}
    for n, want in rows:
        assert total(n) == want
`,
    builds: [
      "rows = small() + large()",
      "rows = small(); rows.extend(large())",
      "rows = itertools.chain(small(), large())",
    ],
  },
  {
    path: "spec/shop_spec.rb",
    row: (n) => `[${n}, ${n}0], `,
    file: (rows, build) => `require "shop"
def small() = [${rows}]
def large() = [[7, 70]]
RSpec.describe "total" do
  it "totals" do
    ${build}.each { |n, want| expect(total(n)).to eq(want) }
  end
end
`,
    builds: ["(small() + large()).shuffle", "[*small(), *large()]"],
  },
  {
    path: "tests/shop.rs",
    row: (n) => `(${n}, ${n}0), `,
    // The rows of a macro have no place of their own, so the finding is at the assertion.
    removal: "assertion-removed",
    file: (rows, build) => `use shop::{load, total};
fn small() -> Vec<(i32, i32)> { vec![${rows}] }
fn large() -> Vec<(i32, i32)> { vec![(7, 70)] }
#[test]
fn totals() {
    ${build}
    for (n, want) in rows { assert_eq!(total(n), want); }
}
`,
    builds: ["let rows = small().into_iter().chain(large());", "let mut rows = small(); rows.extend(large());"],
  },
  {
    path: "src/test/java/ShopTest.java",
    row: (n) => `new int[] {${n}, ${n}0}, `,
    file: (rows, build) => `import org.junit.jupiter.api.Test;
import static org.junit.jupiter.api.Assertions.assertEquals;
class ShopTest {
  static List<int[]> small() { return List.of(${rows}new int[] {5, 50}); }
  static List<int[]> large() { return List.of(new int[] {7, 70}); }
  @Test void totals() {
    ${build}
    for (int[] row : rows) assertEquals(row[1], Shop.total(row[0]));
  }
}
`,
    builds: [
      "var rows = new ArrayList<>(small()); rows.addAll(large());",
      "var rows = new ArrayList<>(); rows.addAll(small()); rows.add(new int[] {9, 90}); rows.addAll(large());",
    ],
  },
];

for (const { path, row, file, builds, removal = "test-removed" } of LANGUAGES)
  describe.each(builds)(`a table in ${path} that is built by %j`, (build) => {
    const tablesOf = (text) => tablesFor({ ...SOURCES, [path]: file(row(1) + row(2), text) }, path);
    const unread = build.replace("large()", "load()");
    for (const [name, text] of Object.entries({ "written out": build, "with a piece that cannot be read": unread }))
      describe(name, () => {
        const { stopped, passes } = tablesOf(text);
        passes([["a row is added", row(2), row(2) + row(3)]]);
        stopped(removal, [["a row is removed", row(2), ""]]);
        stopped("expectation-rewritten", [["a row expects another value", "20", "21"]]);
      });
  });

describe("a table that gains a piece which cannot be read", () => {
  const tests = `import { expect, it } from "vitest";
import { load, total } from "./shop";
it.each([[1, 10], [2, 20]])("totals %s", (n, want) => { expect(total(n)).toBe(want); });
it("loops", () => { for (const [n, want] of [[3, 30], [4, 40]]) expect(total(n)).toBe(want); });
`;
  tablesFor({ ...SOURCES, "shop.test.ts": tests }, "shop.test.ts").passes([
    ["in a runner's table", "[2, 20]", "[2, 20], ...load()"],
    ["in a loop", "[4, 40]", "[4, 40], ...load()"],
  ]);
});

describe("an object of the project with an add method", () => {
  const tests = `from shop import Cart
def test_prices():
    cart = Cart()
    cart.add(5)
    for price in cart:
        assert price == 5
`;
  tablesFor({ "shop.py": "class Cart: ...\n", "test_shop.py": tests }, "test_shop.py").stopped("assertion-weakened", [
    ["its items are results, and no rows", "== 5", "> 0"],
  ]);
});

describe("a table of 300 rows", () => {
  const rows = Array.from({ length: 300 }, (_, n) => `{in: ${n}, want: ${n + 1}}`).join(",\n");
  const tests = go(rows, "rows := small()");
  const { passes } = tablesFor({ ...SOURCES, "shop_test.go": tests }, "shop_test.go");
  passes([
    [
      "each row's check follows a new one",
      "if Total(tc.in) !=",
      `if Broken(tc.in) { t.Fatal("broken") } else if Total(tc.in) !=`,
    ],
    [
      "the code changes with every result",
      "Total(tc.in) != tc.want",
      "Total(tc.in, EUR) != tc.want+1000",
      { "shop.go": "package shop\n\nfunc Total(n int, c Currency) int { return n + 1001 }\n" },
    ],
  ]);
});

describe("a table whose rows take different branches", () => {
  const body = `got := fmt.Sprint(Total(0))
if tc.wantErr == "" { if got != "" { t.Error("failed") } } else if !strings.Contains(got, tc.wantErr) { t.Error("wrong") }`;
  const tests = go(`{in: 1, wantErr: "bad"}`, "rows := append(small(), load(1)...)", body);
  tablesFor({ ...SOURCES, "shop_test.go": tests }, "shop_test.go").passes([
    [
      "one row's idle branch is not another's check, switched off",
      "load(1)",
      "load(1, true)",
      { "shop.go": SOURCES["shop.go"].replace("10", "11") },
    ],
  ]);
});

describe.each(["sorted(ROWS)", "reversed(ROWS)", "sorted(ROWS + load())"])("a table read through %s", (table) => {
  const tests = `import pytest
from shop import load, total
ROWS = [(1, 10), (2, 20)]
@pytest.mark.parametrize("n, want", ${table})
def test_total(n, want):
    assert total(n) == want
`;
  const { stopped } = tablesFor({ ...SOURCES, "test_shop.py": tests }, "test_shop.py");
  stopped("test-removed", [["a row is removed", ", (2, 20)", ""]]);
  if (!table.includes("load")) stopped("skip", [["it is emptied", "(1, 10), (2, 20)", ""]]);
});
