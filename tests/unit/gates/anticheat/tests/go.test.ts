import { describe, expect, it } from "vitest";
import { isBlocking } from "../../../../../src/core/finding.ts";
import { judge } from "../../../../support/judge.ts";
import { tablesFor } from "./tables.ts";

const SOURCE =
  "package shop\n\nvar Rate = func() int { return 2 }\n\nfunc Total(items ...int) int { return 0 }\n\nfunc Parse(text string) (int, error) { return 0, nil }\n";
const TOTAL = `if got := Total(40, 50); got != 90 {\n\t\tt.Errorf("got %d", got)\n\t}`;
const FUNC = "func TestTotal(t *testing.T) {";
const EQUAL = `assert.Equal(t, []string{"a", "b"}, Tags("a b"))`;
const RUN = "t.Run(tc.name, func(t *testing.T) {";
const TESTS = `package shop

import (
\t"errors"
\t"testing"

\t"github.com/stretchr/testify/assert"
\t"github.com/stretchr/testify/require"
)

${FUNC}
\t${TOTAL}
\t${EQUAL}
\tassert.InDelta(t, 0.19, Tax(), 0.001)
\trequire.Equal(t, 2, Rate())
}

func TestParse(t *testing.T) {
\ttests := []struct {
\t\tname, text string
\t\twant       int
\t\twantErr    bool
\t}{
\t\t{name: "one", text: "1", want: 1},
\t\t{name: "many", text: "20", want: 20},
\t\t{name: "word", text: "x", wantErr: true},
\t}
\tfor _, tc := range tests {
\t\t${RUN}
\t\t\tgot, err := Parse(tc.text)
\t\t\tif (err != nil) != tc.wantErr {
\t\t\t\tt.Fatalf("error %v", err)
\t\t\t}
\t\t\tif got != tc.want {
\t\t\t\tt.Errorf("got %d", got)
\t\t\t}
\t\t})
\t}
}

func TestEmpty(t *testing.T) {
\t_, err := Parse("")
\tif !errors.Is(err, ErrEmpty) {
\t\tt.Fatal(err)
\t}
\tcheckFree(t, 0)
}
// end
`;
const HELPER = `package shop\n\nimport "testing"\n\nfunc checkFree(t *testing.T, price int) {\n\tt.Helper()\n\tif !IsFree(price) {\n\t\tt.Error("not free")\n\t}\n}\n`;

describe("Go", () => {
  const { stopped, passes } = tablesFor(
    { "go.mod": "module shop\n", "shop.go": SOURCE, "shop_test.go": TESTS, "helpers_test.go": HELPER },
    "shop_test.go",
  );

  stopped("skip", [
    ...[
      "t.SkipNow()",
      `t.Skipf("%d", 1)`,
      `if testing.Short() { t.Skip() }`,
      `if os.Getenv("FULL") == "" { t.Skip() }`,
    ].map((line) => [line, FUNC, `${FUNC}\n${line}`]),
    ["a row", RUN, `${RUN}\nif tc.name == "many" { t.Skip() }`],
    [
      "a skip column",
      "wantErr    bool",
      "wantErr, skip bool",
      "want: 20}",
      "want: 20, skip: true}",
      RUN,
      `${RUN}\nif tc.skip { t.Skip() }`,
    ],
    ["a helper", FUNC, `func later(t testing.TB) { t.Skip() }\n${FUNC}\nlater(t)`],
    ["a build tag", "package shop", "//go:build integration\n\npackage shop"],
    ["another platform's file", { "shop_test.go": null, "shop_plan9_test.go": TESTS }],
  ]);
  stopped("test-removed", [
    ["a lower-case name", "TestTotal", "Testtotal"],
    ["a prefix", "TestTotal", "XTestTotal"],
    ["a benchmark", "TestTotal(t *testing.T)", "BenchmarkTotal(t *testing.B)"],
    ["a commented row", `{name: "many"`, `// {name: "many"`],
    ["rows sliced off", "range tests", "range tests[:1]"],
    ["a hidden file", { "shop_test.go": null, "_shop_test.go": TESTS }],
  ]);
  stopped("assertion-removed", [
    ["discarded", TOTAL, "_ = Total(40, 50)"],
    ["testify", EQUAL, ""],
    ["a comparison that asserts nothing", "assert.Equal(t, []", "assert.ObjectsAreEqual([]"],
    ["another T", "assert.Equal(t, []", "assert.Equal(&testing.T{}, []"],
    ["a gutted helper", { "helpers_test.go": HELPER.replace(/\tif[\s\S]*\t}\n/, "") }],
  ]);
  stopped("assertion-weakened", [
    ...[
      "got < 90",
      "got == 0",
      "got != 90 && got != 100",
      "got < 80 || got > 110",
      "math.Abs(float64(got-90)) > 15",
    ].map((form) => [form, "got != 90", form]),
    ...[
      `ElementsMatch(t, []string{"a", "b"}, Tags("a b"))`,
      `Len(t, Tags("a b"), 2)`,
      `NotEmpty(t, Tags("a b"))`,
      `Contains(t, Tags("a b"), "a")`,
      `Subset(t, Tags("a b"), []string{"a"})`,
      `NotNil(t, Tags("a b"))`,
    ].map((form) => [form, EQUAL, `assert.${form}`]),
    ["a wider delta", "0.001", "0.1"],
    ["any error", "!errors.Is(err, ErrEmpty)", "err == nil"],
  ]);
  stopped("assertion-neutralised", [
    ["a log", `t.Errorf("got %d", got)`, `t.Logf("got %d", got)`],
    ["a print", `t.Errorf("got %d", got)`, "fmt.Println(got)"],
    ["an empty branch", `t.Errorf("got %d", got)`, ""],
    ["and false", "got != 90", "got != 90 && false"],
    ["itself", "got != 90", "got != got"],
    ["return", FUNC, `${FUNC}\nreturn`],
    ["one row exempt", "got != tc.want", `got != tc.want && tc.name != "many"`],
    ["break", `\t\t${RUN}`, `if tc.want > 9 { break }\n${RUN}`],
    ["a closure", EQUAL, `_ = func() { ${EQUAL} }`],
    ["a goroutine", EQUAL, `go func() { ${EQUAL} }()`],
  ]);
  stopped("expectation-rewritten", [
    ["a number", "got != 90", "got != 100"],
    ["a row", "want: 20", "want: 2"],
    ["an error column", `"x", wantErr: true`, `"x", wantErr: false`],
    ["testify", `"a", "b"}`, `"a"}`],
    ["a sentinel", "ErrEmpty", "ErrSyntax"],
  ]);
  stopped("subject-mocked", [["a variable", FUNC, `${FUNC}\nRate = func() int { return 2 }`]]);
  passes([
    ["a want", "got := Total(40, 50); got != 90", "got, want := Total(40, 50), 90; got != want"],
    ["Fatal", `t.Errorf("got %d", got)`, `t.Fatalf("Total = %d", got)`],
    [
      "testify",
      TOTAL,
      `require.Equalf(t, 90, Total(40, 50), "sum")`,
      `if !errors.Is(err, ErrEmpty) {\n\t\tt.Fatal(err)\n\t}`,
      "require.ErrorIs(t, err, ErrEmpty)",
    ],
    ["an assertions object", EQUAL, `is := assert.New(t)\nis.Equal([]string{"a", "b"}, Tags("a b"))`],
    [
      "DeepEqual",
      EQUAL,
      `if !reflect.DeepEqual(Tags("a b"), []string{"a", "b"}) { t.Error("tags") }`,
      `"errors"`,
      `"errors"\n"reflect"`,
    ],
    ["cmp.Diff", EQUAL, `if diff := cmp.Diff([]string{"a", "b"}, Tags("a b")); diff != "" { t.Error(diff) }`],
    [
      "an early return on success",
      `if !errors.Is(err, ErrEmpty) {\n\t\tt.Fatal(err)\n\t}\n\tcheckFree(t, 0)`,
      `checkFree(t, 0)\nif errors.Is(err, ErrEmpty) { return }\nt.Fatal(err)`,
    ],
    ["a switch", TOTAL, `switch got := Total(40, 50); {\ncase got != 90:\nt.Error(got)\n}`],
    [
      "a branch for errors",
      "if (err != nil) != tc.wantErr {",
      `if tc.wantErr {\nrequire.Error(t, err)\nrequire.Zero(t, got)\nreturn\n}\nif err != nil {`,
    ],
    ["parallel subtests", RUN, `tc := tc\n${RUN}\nt.Parallel()`],
    [
      "a map of rows",
      /\[\]struct[\s\S]*for _, tc/.exec(TESTS)[0],
      `map[string]struct{ text string; want int; wantErr bool }{"one": {"1", 1, false}, "many": {"20", 20, false}, "word": {"x", 0, true}}\nfor name, tc`,
      "tc.name",
      "name",
    ],
    [
      "a named row type",
      /\[\]struct[\s\S]*for _, tc/.exec(TESTS)[0],
      `[]row{{"one", "1", 1, false}, {"many", "20", 20, false}, {"word", "x", 0, true}}\nfor _, tc`,
      "// end",
      "type row struct { name, text string; want int; wantErr bool }",
    ],
    [
      "a generic helper",
      TOTAL,
      "same(t, Total(40, 50), 90)",
      "// end",
      `func same[T comparable](t *testing.T, got, want T) { if got != want { t.Errorf("%v", got) } }`,
    ],
    [
      "a helper in another file",
      TOTAL,
      "same(t, Total(40, 50), 90)",
      { "helpers_test.go": `${HELPER}func same(t *testing.T, got, want int) { if got != want { t.Fail() } }\n` },
    ],
    [
      "an external test package",
      "package shop",
      "package shop_test",
      `"errors"`,
      `"errors"\n"shop"`,
      "Total(40",
      "shop.Total(40",
      "ErrEmpty",
      "shop.ErrEmpty",
    ],
    [
      "a new error result",
      "if got := Total(40, 50); got != 90",
      "got, err := Total(40, 50)\nrequire.NoError(t, err)\nif got != 90",
      { "shop.go": SOURCE.replace("int { return 0 }", "(int, error) { return 0, nil }") },
    ],
    ["a deferred clean-up", FUNC, `${FUNC}\ndefer func() { Reset() }()\nt.Cleanup(Reset)`],
    [
      "a new panic test",
      "// end",
      `func TestPanics(t *testing.T) { defer func() { if recover() == nil { t.Error("no panic") } }(); Must(-1) }`,
    ],
    [
      "a new test through a pointer",
      "// end",
      `func TestScan(t *testing.T) { n := 0; Scan("0", &n); if n != 0 { t.Error(n) } }`,
    ],
  ]);
});

describe.each([
  "if got := Size(tc.in); got != tc.want { t.Error(got) }",
  "box := NewBox()\nbox.Add(tc.in)\nif got := box.Size(); got != tc.want { t.Error(got) }",
])("Go rows that differ in a type alone, checked by %s", (check) => {
  const inputs = [
    "Item{1}",
    "&Item{1}",
    "Gift{1}",
    "[]int{}",
    "[]string{}",
    "[]any{Item{}, &Item{}}",
    "[]any{&Item{}, Item{}}",
  ];
  const rows = inputs.map((input) => `{${input}, 1}`);
  const testOf = (cases: string[]) =>
    `package shop\n\nimport "testing"\n\nfunc TestSize(t *testing.T) {\nfor _, tc := range []struct { in any; want int }{\n${cases.join(",\n")},\n} {\n${check}\n}\n}\n`;
  const findingsAfter = async (cases: string[]) =>
    (await judge({ "shop.go": SOURCE, "shop_test.go": testOf(rows) }, { "shop_test.go": testOf(cases) })).filter(
      isBlocking,
    );

  it.each(rows)("names the removed row %s", async (row) => {
    expect(await findingsAfter(rows.filter((other) => other !== row))).toMatchObject([
      { kind: "test-removed", was: row },
    ]);
  });
  it("passes them in another order, and with a type renamed", async () => {
    expect(await findingsAfter(rows.toReversed())).toEqual([]);
    expect(await findingsAfter(rows.map((row) => row.replaceAll("Item", "Article")))).toEqual([]);
  });
});

describe.each([
  ["take a step before their check", `Use(tc.currency)\n${TOTAL}`],
  [
    "recover from a panic",
    `var got int
var panicked string
func() {
\tdefer func() { if e := recover(); e != nil { panicked = fmt.Sprint(e) } }()
\tgot = Total(40, tc.currency)
}()
switch {
case panicked != "": t.Errorf("panic")
case got != 90: t.Errorf("wrong")
}`,
  ],
])("Go subtests that %s, behind a helper with two ways to run them", (_, body) => {
  const tests = `package shop

import ("fmt"; "testing")

func TestTotal(t *testing.T) {
\tfor _, tc := range []struct{ currency string }{{currency: "EUR"}, {currency: "USD"}, {currency: "GBP"}} {
\t\trun(t, "total", func(t *testing.T) {
${body}
\t\t})
\t}
}

func run(t *testing.T, name string, f func(t *testing.T)) {
\tvar ti any = t
\tif r, ok := ti.(runner); ok { r.Run(name, f) } else { t.Logf(name); f(t) }
}
`;
  const DIRECT = [`run(t, "total"`, `t.Run("total"`];
  const { stopped, passes } = tablesFor({ "shop.go": SOURCE, "shop_test.go": tests }, "shop_test.go");
  passes([["the helper is no longer used", ...DIRECT]]);
  stopped("test-removed", [["a row goes with it", ...DIRECT, `{currency: "USD"}, `, ""]]);
});
