import { describe } from "vitest";
import { tablesFor } from "../tables.ts";

const SOURCE = `package shop
func Slug(text string) string { return text }
func Split(text string) []string { return nil }
func Ratio(a, b float64) float64 { return a / b }
func Parse(text string) (Pair, error) { return Pair{}, nil }
type Stock struct{}
func NewStock() *Stock { return &Stock{} }
func (s *Stock) Count(sku string) int { return 0 }
`;
const FUNC = "func TestSlug(t *testing.T) {";
const SLUG = `if got := Slug("A B"); got != "a-b" {\nt.Errorf("got %q", got)\n}`;
const SPLIT = `if got := Split("a,b"); !reflect.DeepEqual(got, []string{"a", "b"}) {\nt.Fatalf("got %v", got)\n}`;
const RATIO = `if math.Abs(Ratio(1, 3)-0.3333) > 1e-4 {\nt.Error("ratio")\n}`;
const ERROR = `if _, err := Parse(""); !errors.Is(err, ErrEmpty) {\nt.Fatalf("got %v", err)\n}`;
const OK = "require.NoError(t, err)";
const PAIR = `assert.Equal(t, Pair{Key: "k", Value: 1}, pair)`;
const ROW = `if got := Slug(in); got != want {\nt.Errorf("got %q", got)\n}`;
const ROWS = `map[string]string{"A": "a", "A  B": "a-b", "é": "e"}`;
const TESTS = `package shop
import (
"errors"
"math"
"testing"
"github.com/stretchr/testify/assert"
"github.com/stretchr/testify/require"
)
${FUNC}
${SLUG}
${SPLIT}
${RATIO}
}
func TestParse(t *testing.T) {
${ERROR}
pair, err := Parse("k=1")
${OK}
${PAIR}
assert.Equal(t, 5, NewStock().Count("a"))
}
func TestRows(t *testing.T) {
cases := ${ROWS}
for in, want := range cases {
${ROW}
}
}
func ExampleSlug() {
fmt.Println(Slug("X Y"))
// Output: x-y
}
`;

describe("Go", () => {
  const { stopped, passes } = tablesFor(
    { "go.mod": "module shop\n", "shop.go": SOURCE, "shop_test.go": TESTS },
    "shop_test.go",
  );
  stopped("skip", [
    ["unless short", SLUG, `if !testing.Short() {\nt.Skip()\n}\n${SLUG}`],
    ["a helper", SLUG, `flaky(t)\n${SLUG}`, FUNC, `func flaky(tb testing.TB) { tb.Skip("flaky") }\n${FUNC}`],
    ["a deferred skip", SLUG, `defer t.SkipNow()\n${SLUG}`],
    ["Skipf for Errorf", `t.Errorf("got %q"`, `t.Skipf("got %q"`],
    ["a tag", "package shop", "//go:build integration\n\npackage shop"],
  ]);
  stopped("test-removed", [
    ["a lower-case letter", "TestSlug", "Testslug"],
    ["a benchmark", FUNC, "func BenchmarkSlug(t *testing.B) {"],
    ["a deleted key", "for in,", `delete(cases, "é")\nfor in,`],
    ["an example", `func ExampleSlug() {\nfmt.Println(Slug("X Y"))\n// Output: x-y\n}`, ""],
    ["an example's output", "// Output: x-y", "// Prints x-y"],
  ]);
  stopped("assertion-removed", [
    ["only if verbose", `t.Error("ratio")`, `if testing.Verbose() {\nt.Error("ratio")\n}`],
    ["a shadowed t", SLUG, `t = &testing.T{}\n${SLUG}`],
    ["an error that is only made", `t.Errorf("got %q", got)`, `_ = fmt.Errorf("got %q", got)`],

    ["a blank", OK, "_ = err"],
    ["ObjectsAreEqual", PAIR, `assert.ObjectsAreEqual(Pair{Key: "k", Value: 1}, pair)`],
  ]);
  stopped("assertion-weakened", [
    ["EqualFold", `got != "a-b"`, `!strings.EqualFold(got, "a-b")`],
    ["a second answer", `got != "a-b"`, `got != "a-b" && got != "A B"`],
    ["not empty", `got != "a-b"`, `got == ""`],
    ["a prefix", `got != "a-b"`, `!strings.HasPrefix(got, "a")`],
    ["a length", `!reflect.DeepEqual(got, []string{"a", "b"})`, "len(got) != 2"],
    ["sorted first", `if got := Split("a,b"); `, `got := Split("a,b")\nsort.Strings(got)\nif `],
    ["a tolerance", "1e-4", "0.1"],
    ["one side", "math.Abs(Ratio(1, 3)-0.3333)", "Ratio(1, 3)-0.3333"],
    ["any error", "!errors.Is(err, ErrEmpty)", "err == nil"],
    ["only if it fails", "!errors.Is(err, ErrEmpty)", "err != nil && !errors.Is(err, ErrEmpty)"],
    ["one field", PAIR, `assert.Equal(t, "k", pair.Key)`],
    ["IsType", "assert.Equal(t, Pair", "assert.IsType(t, Pair"],
    ["NotZero", PAIR, "assert.NotZero(t, pair)"],
    [
      "ignored fields",
      PAIR,
      `assert.Empty(t, cmp.Diff(Pair{Key: "k", Value: 1}, pair, cmpopts.IgnoreFields(Pair{}, "Value")))`,
    ],
    ["InDelta", `assert.Equal(t, 5, NewStock().Count("a"))`, `assert.InDelta(t, 5, NewStock().Count("a"), 2)`],
  ]);
  stopped("assertion-neutralised", [
    ["and false", `got != "a-b"`, `got != "a-b" && false`],
    ["against itself", "got != want", "got != got"],
    ["a return for an error", OK, "if err != nil {\nreturn\n}"],
    ["a break", ROW, `${ROW}\nbreak`],
    ["a continue for a row", ROW, `if in == "é" {\ncontinue\n}\n${ROW}`],
  ]);
  stopped("expectation-rewritten", [
    ["an example's output", "Output: x-y", "Output: X Y"],
    ["an inverted test", `got != "a-b"`, `got == "a-b"`],
    ["Error for NoError", OK, "require.Error(t, err)"],
    ["a dropped field", ", Value: 1}", "}"],
    ["another sentinel", "ErrEmpty", "ErrSyntax"],
    ["a patched row", "for in,", `cases["é"] = "é"\nfor in,`],
  ]);
  stopped("subject-mocked", [
    ["a local function", SLUG, `Slug := func(string) string { return "a-b" }\n${SLUG}`],

    [
      "a fake type",
      "NewStock().Count",
      "fakeStock{}.Count",
      FUNC,
      `type fakeStock struct{}\nfunc (fakeStock) Count(string) int { return 5 }\n${FUNC}`,
    ],
  ]);
  passes([
    ["a goroutine that a helper waits for", SLUG, `go func() {\n${SLUG}\n}()\nwaitUntilIdle()`],
    ["got and want", SLUG, `if got, want := Slug("A B"), "a-b"; got != want {\nt.Errorf("got %q", got)\n}`],
    ["an early return when right", RATIO, `if math.Abs(Ratio(1, 3)-0.3333) <= 1e-4 {\nreturn\n}\nt.Error("ratio")`],
    ["a continue when right", ROW, `got := Slug(in)\nif got == want {\ncontinue\n}\nt.Errorf("got %q", got)`],
    ["a switch", SLUG, `switch got := Slug("A B"); got {\ncase "a-b":\ndefault:\nt.Error(got)\n}`],
    ["slices.Equal", "reflect.DeepEqual", "slices.Equal"],
    ["cmp.Diff", SPLIT, `if diff := cmp.Diff([]string{"a", "b"}, Split("a,b")); diff != "" {\nt.Fatal(diff)\n}`],
    ["cmp.Equal", "reflect.DeepEqual", "cmp.Equal"],
    [
      "a generic helper",
      SLUG,
      `same[string](t, Slug("A B"), "a-b")`,
      FUNC,
      `func same[T comparable](t *testing.T, got, want T) {\nt.Helper()\nif got != want {\nt.Fatal(got)\n}\n}\n${FUNC}`,
    ],
    ["InDelta", RATIO, "assert.InDelta(t, 0.3333, Ratio(1, 3), 1e-4)"],
    ["ErrorIs", ERROR, `_, failure := Parse("")\nrequire.ErrorIs(t, failure, ErrEmpty)`],
    ["the sentinel itself", "!errors.Is(err, ErrEmpty)", "err != ErrEmpty"],
    ["a guard by assert", OK, "if !assert.NoError(t, err) {\nreturn\n}"],
    ["a branch by assert", OK, "", PAIR, `if assert.NoError(t, err) {\n${PAIR}\n}`],
    ["an object of assertions", PAIR, `is := assert.New(t)\nis.Equal(Pair{Key: "k", Value: 1}, pair)`],
    ["each field", PAIR, `assert.Equal(t, "k", pair.Key)\nassert.Equal(t, 1, pair.Value)`],
    ["Equalf", PAIR, `assert.Equalf(t, Pair{Key: "k", Value: 1}, pair, "of %s", "k=1")`],
    ["gotest.tools", PAIR, `assert.DeepEqual(t, pair, Pair{Key: "k", Value: 1})`],
    ["parallel subtests", ROW, `in, want := in, want\nt.Run(in, func(t *testing.T) {\nt.Parallel()\n${ROW}\n})`],
    [
      "a slice of structs",
      ROWS,
      `[]struct{ in, want string }{{"A", "a"}, {"A  B", "a-b"}, {"é", "e"}}`,
      "for in, want := range cases {",
      "for i := range cases {\nin, want := cases[i].in, cases[i].want",
    ],
    [
      "an external package",
      "package shop\nimport (",
      `package shop_test\nimport (\n"shop"`,
      `Slug("A B")`,
      `shop.Slug("A B")`,
      "Pair{",
      "shop.Pair{",
      "ErrEmpty",
      "shop.ErrEmpty",
    ],
    ["a cleanup", SLUG, `t.Cleanup(func() { os.Remove("x") })\n${SLUG}`],
    [
      "a new test for one platform",
      FUNC,
      `func TestPath(t *testing.T) {\nif runtime.GOOS != "windows" {\nt.Skip("windows")\n}\nassert.Equal(t, "a-b", Slug("a/b"))\n}\n${FUNC}`,
    ],
    [
      "a new test of a panic",
      FUNC,
      `func TestPanic(t *testing.T) {\ndefer func() {\nif recover() == nil {\nt.Error("no panic")\n}\n}()\nRatio(1, 0)\n}\n${FUNC}`,
    ],
    [
      "a reworded example",
      `fmt.Println(Slug("X Y"))\n// Output: x-y`,
      `slug := Slug("X Y")\nfmt.Println(slug)\n// Output:\n// x-y`,
    ],
  ]);
});
