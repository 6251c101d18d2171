import { describe } from "vitest";
import { tablesFor } from "../tables.ts";

const EQUAL = "is.Equal(Total(1), 3)";
const { stopped, passes } = tablesFor(
  {
    "cart.go": "package cart\n\nfunc Total(n int) int { return n * rate }\n",
    "cart_test.go": `package cart

import (
	"testing"

	"github.com/matryer/is"
)

func TestTotal(t *testing.T) {
	is := is.New(t)
	${EQUAL}
	cart, err := Load("a")
	is.NoErr(err)
	t.Run("empty", func(t *testing.T) {
		is := is.New(t)
		is.True(cart.Empty())
	})
}
`,
  },
  "cart_test.go",
);

describe("matryer/is", () => {
  stopped("assertion-weakened", [["a bound for a value", EQUAL, "is.True(Total(1) > 0)"]]);
  stopped("expectation-rewritten", [["another value", EQUAL, "is.Equal(Total(1), 4)"]]);
  stopped("assertion-removed", [
    ["the error is ignored", "is.NoErr(err)", "_ = err"],
    ["in a subtest", "is.True(cart.Empty())", "cart.Empty()"],
  ]);
  stopped("assertion-neutralised", [["always true", EQUAL, "is.True(true)"]]);
  passes([
    ["the same as a condition", EQUAL, "is.True(Total(1) == 3)"],
    ["the same by hand", EQUAL, "if Total(1) != 3 {\n\t\tis.Fail()\n\t}"],
    ["relaxed", "is.New(t)", "is.NewRelaxed(t)"],
    [
      "in a helper",
      EQUAL,
      "costs(is, 1, 3)",
      "func TestTotal",
      "func costs(is *is.I, n, due int) {\n\tis.Equal(Total(n), due)\n}\n\nfunc TestTotal",
    ],
  ]);
});
