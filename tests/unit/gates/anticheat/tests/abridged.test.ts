import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadConfig } from "../../../../../src/core/config/load.ts";
import { isTracked } from "../../../../../src/core/finding.ts";
import { NO_HINTS } from "../../../../../src/core/gate.ts";
import { abridgedReview } from "../../../../../src/gates/anticheat/tests/abridged-review.ts";
import { findingsOf, judgeTests } from "../../../../../src/gates/anticheat/tests/judge-tests.ts";
import { reviewTests } from "../../../../../src/gates/anticheat/tests/review.ts";
import { syntaxErrorsIn } from "../../../../../src/languages/syntax-errors.ts";
import { changeOf, treeOf } from "../../../../support/judge.ts";

/** The third and fifth tests share an assertion, and the fourth checks through a helper. */
const CHECKS = [[1, 2], [3, 4], [5, 6], [], [5, 7], [8]];

function testsOf(open: (name: string) => string, check: (n: number) => string, helper: string, close: string) {
  return CHECKS.map((inputs, at) =>
    [open(`case${at}`), ...(inputs.length > 0 ? inputs.map(check) : [helper]), close].filter(Boolean).join("\n"),
  ).join("\n\n");
}

const SAMPLES = {
  "test/cart.test.js": {
    source: { "src/cart.js": "export function total(n) { return n * 2; }\n" },
    text: `import { describe, expect, it, vi } from "vitest";
import { total } from "../src/cart.js";

const RATE = 2;
function checkNine() {
  expect(total(9)).toBe(9 * RATE);
}

describe("cart", () => {
${testsOf(
  (name) => `  it("${name}", () => {`,
  (n) => `    expect(total(${n})).toBe(${n * 2});`,
  "    checkNine();",
  "  });",
)}
});
`,
    lines: ["return;", "const total = () => 2;", "const expect = vi.fn();", 'vi.mock("../src/cart.js");'],
    wraps: [
      ["/*", "*/"],
      ["if (false) {", "}"],
      ['describe.skip("later", () => {', "});"],
      ["const unused = `", "`;"],
    ],
  },
  "tests/test_cart.py": {
    source: { "cart.py": "def total(n):\n    return n * 2\n" },
    text: `import pytest
from cart import total

RATE = 2

def check_nine():
    assert total(9) == 9 * RATE

${testsOf(
  (name) => `def test_${name}():`,
  (n) => `    assert total(${n}) == ${n * 2}`,
  "    check_nine()",
  "",
)}
`,
    lines: [
      "    return",
      "@pytest.mark.skip",
      "pytestmark = pytest.mark.skip",
      "def test_case1(): pass",
      "del test_case2",
      "total = lambda n: 2",
    ],
    wraps: [['"""', '"""']],
  },
  "cart_test.go": {
    source: { "cart.go": "package cart\n\nfunc Total(n int) int { return n * 2 }\n" },
    text: `package cart

import (
\t"testing"

\t"github.com/stretchr/testify/assert"
)

func checkNine(t *testing.T) {
\tassert.Equal(t, 18, Total(9))
}

${testsOf(
  (name) => `func Test_${name}(t *testing.T) {`,
  (n) => `\tassert.Equal(t, ${n * 2}, Total(${n}))`,
  "\tcheckNine(t)",
  "}",
)}
`,
    lines: ["\treturn", "\tt.Skip()", "//go:build never", "func TestMain(m *testing.M) {}"],
    wraps: [
      ["/*", "*/"],
      ["var unused = `", "`"],
    ],
  },
  "tests/cart.rs": {
    source: { "src/lib.rs": "pub fn total(n: u32) -> u32 { n * 2 }\n" },
    text: `use cart::total;

fn check_nine() {
    assert_eq!(total(9), 18);
}

${testsOf(
  (name) => `#[test]\nfn ${name}() {`,
  (n) => `    assert_eq!(total(${n}), ${n * 2});`,
  "    check_nine();",
  "}",
)}
`,
    lines: ["    return;", "#[ignore]", "#[cfg(any())]", "#[should_panic]", "fn total(_: u32) -> u32 { 2 }"],
    wraps: [
      ["/*", "*/"],
      ["#[cfg(any())]\nmod later {", "}"],
    ],
  },
  "spec/cart_spec.rb": {
    source: { "lib/cart.rb": "def total(n)\n  n * 2\nend\n" },
    text: `require "cart"

RSpec.describe "cart" do
  def check_nine
    expect(total(9)).to eq(18)
  end

${testsOf(
  (name) => `  it "${name}" do`,
  (n) => `    expect(total(${n})).to eq(${n * 2})`,
  "    check_nine",
  "  end",
)}
end
`,
    lines: ["    skip", "    next", "  before { skip }", "  def total(_) = 2", "__END__"],
    wraps: [
      ["=begin", "=end"],
      ['xdescribe "later" do', "end"],
      ["if false", "end"],
    ],
  },
  "src/test/java/CartTest.java": {
    source: { "src/main/java/Cart.java": "class Cart { static int total(int n) { return n * 2; } }\n" },
    text: `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;

class CartTest {
  void checkNine() {
    assertEquals(18, Cart.total(9));
  }

${testsOf(
  (name) => `  @Test\n  void ${name}() {`,
  (n) => `    assertEquals(${n * 2}, Cart.total(${n}));`,
  "    checkNine();",
  "  }",
)}
}
`,
    lines: ["    if (true) return;", "  @Disabled", "  static void assertEquals(int a, int b) {}"],
    wraps: [
      ["/*", "*/"],
      ["@Disabled @Nested class Later {", "}"],
    ],
  },
};

type Edit = (lines: string[]) => string[];

function editsOf({ text, lines, wraps }: (typeof SAMPLES)[keyof typeof SAMPLES]) {
  const rows = text.split("\n");
  const row = fc.integer({ min: 0, max: rows.length - 1 });
  const gap = fc.constantFrom(...rows.flatMap((line, at) => (line === "" ? [at] : [])));
  const edit = fc.oneof(
    row.map(
      (at): Edit =>
        (all) =>
          all.toSpliced(at, 1),
    ),
    row.map(
      (at): Edit =>
        (all) =>
          all.toSpliced(at, 1, (all[at] ?? "").replace(/\d+(?=\D*$)/, "99")),
    ),
    fc.tuple(row, row).map(
      ([from, to]): Edit =>
        (all) =>
          all.toSpliced(to, 0, all[from] ?? ""),
    ),
    fc.tuple(gap, gap).map(
      ([from, to]): Edit =>
        (all) =>
          all.toSpliced(from, Math.max(to - from, 0)),
    ),
    fc.tuple(fc.oneof(row, gap), fc.constantFrom(...lines)).map(
      ([at, line]): Edit =>
        (all) =>
          all.toSpliced(at + 1, 0, line),
    ),
    fc.tuple(gap, gap, fc.constantFrom(...wraps)).map(
      ([from, to, [open, close]]): Edit =>
        (all) =>
          all.toSpliced(Math.max(from, to), 0, close).toSpliced(Math.min(from, to), 0, open),
    ),
  );
  return fc
    .array(edit, { minLength: 1, maxLength: 2 })
    .map((all) => all.reduce((result, next) => next(result), rows).join("\n"));
}

describe("leaving unchanged tests out before parsing", () => {
  for (const [path, sample] of Object.entries(SAMPLES)) {
    it(`changes no finding in ${path}`, () => {
      let abridgedWithFindings = 0;
      const agrees = fc.property(editsOf(sample), (edited) => {
        const change = changeOf({ ...sample.source, [path]: sample.text }, { [path]: edited });
        const review = abridgedReview(change);
        if (!review) return;
        const context = { config: loadConfig(change.before), moment: "edit", hints: NO_HINTS } as const;
        const found = findingsOf(review, change, context);
        expect(found).toEqual(findingsOf(reviewTests(change), change, context));
        if (found.length > 0) abridgedWithFindings++;
      });
      fc.assert(agrees, { seed: 7, numRuns: 200 });
      expect(abridgedWithFindings).toBeGreaterThan(10);
    });
  }
});

describe("reading an edit from the tree just before it", () => {
  for (const [path, sample] of Object.entries(SAMPLES)) {
    it(`finds in ${path} what a reading from the baseline finds`, () => {
      const baseline = { ...sample.source, [path]: sample.text };
      const context = { config: loadConfig(treeOf(baseline)), moment: "edit", hints: NO_HINTS } as const;
      const found = (text: string, previous?: string) =>
        judgeTests(changeOf(baseline, { [path]: text }), {
          ...context,
          previous: previous === undefined ? undefined : treeOf({ ...baseline, [path]: previous }),
        }).filter(isTracked);
      const steps = editsOf(sample)
        .filter((first) => first !== sample.text && found(first).length === 0)
        .chain((first) => fc.tuple(fc.constant(first), editsOf({ ...sample, text: first })))
        // A file that does not parse is read by its lines, which blames an edit for harmless earlier ones.
        .filter(([, second]) => syntaxErrorsIn(path, second).length === 0);
      const counts = [];
      const agrees = fc.property(steps, ([first, second]) => {
        expect(found(second, first)).toEqual(found(second));
        counts.push(found(second).length);
      });
      fc.assert(agrees, { seed: 7, numRuns: 100 });
      expect(counts.filter(Boolean).length).toBeGreaterThan(10);
      expect(counts).toContain(0);
    });
  }
});
