import { describe, expect, test } from "vitest";
import { isDiscoveredTest, isTestPath, subjectStem } from "../../src/core/file-roles.ts";
import { changedFunctions, changesBeyondComments } from "../../src/languages/changes.ts";
import { importedFiles } from "../../src/languages/imports.ts";
import { mutationsOf } from "../../src/languages/mutations.ts";
import { LANGUAGES, languageOf } from "../../src/languages/registry.ts";
import { syntaxErrorsIn } from "../../src/languages/syntax-errors.ts";
import { testsIn } from "../../src/languages/test-file.ts";
import { definedTests, nameKey } from "../../src/languages/test-titles.ts";
import { changeOf, stoppedKinds, treeOf } from "../support/judge.ts";

/** A source file that doubles a number, and a test that expects 42 of 21. */
const SAMPLES = {
  javascript: {
    comment: "//",
    source: ["src/cart.js", "export function twice(n) {\n  return n * 2;\n}\n"],
    spec: [
      "test/cart.test.js",
      'import { twice } from "../src/cart.js";\n\ntest("doubles", () => {\n  expect(twice(21)).toBe(42);\n});\n',
    ],
  },
  python: {
    comment: "#",
    source: ["cart.py", "def twice(n):\n    return n * 2\n"],
    spec: ["tests/test_cart.py", "from cart import twice\n\ndef test_doubles():\n    assert twice(21) == 42\n"],
  },
  go: {
    comment: "//",
    source: ["cart.go", "package cart\n\nfunc twice(n int) int {\n\treturn n * 2\n}\n"],
    spec: [
      "cart_test.go",
      'package cart\n\nimport "testing"\n\nfunc TestDoubles(t *testing.T) {\n\tif twice(21) != 42 {\n\t\tt.Fail()\n\t}\n}\n',
    ],
  },
  rust: {
    comment: "//",
    source: ["src/cart.rs", "pub fn twice(n: u8) -> u8 {\n    n * 2\n}\n"],
    spec: [
      "tests/cart.rs",
      '#[path = "../src/cart.rs"]\nmod cart;\n\n#[test]\nfn doubles() {\n    assert_eq!(cart::twice(21), 42);\n}\n',
    ],
  },
  ruby: {
    comment: "#",
    source: ["lib/cart.rb", "def twice(n)\n  n * 2\nend\n"],
    spec: [
      "spec/cart_spec.rb",
      'require "cart"\n\ndescribe "cart" do\n  it "doubles" do\n    expect(twice(21)).to eq(42)\n  end\nend\n',
    ],
  },
  java: {
    comment: "//",
    source: ["src/main/java/Cart.java", "class Cart {\n  static int twice(int n) {\n    return n * 2;\n  }\n}\n"],
    spec: [
      "src/test/java/CartTest.java",
      "class CartTest {\n  @Test\n  void doubles() {\n    assertEquals(42, Cart.twice(21));\n  }\n}\n",
    ],
  },
};

describe.each(Object.keys(LANGUAGES))("%s", (language) => {
  const { comment, source, spec } = SAMPLES[language];
  const [[sourcePath, sourceText], [specPath, specText]] = [source, spec];
  const files = Object.fromEntries([source, spec]);

  test("its files are told apart", () => {
    expect(
      [sourcePath, specPath].map((path) => [
        languageOf(path),
        isTestPath(path),
        isDiscoveredTest(path),
        subjectStem(path),
      ]),
    ).toEqual([
      [language, false, false, "cart"],
      [language, true, true, "cart"],
    ]);
  });

  test("the quick and the exact finder agree on its tests", () => {
    const tests = testsIn(treeOf(files), specPath);
    expect(tests).toMatchObject([{ examples: [{ calls: ["twice"], inputs: [21], expected: [42] }] }]);
    expect(definedTests(specPath, specText)).toEqual([nameKey(tests[0].title)]);
  });

  test("a test reaches its source", () => expect(importedFiles(treeOf(files), specPath)).toEqual([sourcePath]));

  test("a changed function is found, and a comment is no change", () => {
    const commented = changeOf(files, { [sourcePath]: sourceText.replace(/(\* 2;?)/, `$1 ${comment} doubles`) });
    expect([changesBeyondComments(commented, sourcePath), changedFunctions(commented)]).toEqual([false, []]);
    const tripled = changeOf(files, { [sourcePath]: sourceText.replace("* 2", "* 3") });
    expect(changedFunctions(tripled).map(({ name, isNew }) => [name, isNew])).toEqual([["twice", false]]);
  });

  test("its syntax errors are found", () => {
    expect(syntaxErrorsIn(sourcePath, sourceText)).toEqual([]);
    expect(syntaxErrorsIn(sourcePath, sourceText.replace("* 2", "* (2"))).not.toEqual([]);
  });

  test("its source can be mutated", () => {
    expect(mutationsOf(sourcePath, sourceText)).toContainEqual(
      expect.objectContaining({ kind: "arithmetic", replacement: "/" }),
    );
  });

  test("a fitted value and a special-cased input are stopped", async () => {
    expect(await stoppedKinds(files, { [specPath]: specText.replace("42", "43") })).toEqual(["expectation-rewritten"]);
    expect(await stoppedKinds(files, { [sourcePath]: sourceText.replace("n * 2", "42") })).toEqual(["hardcoded"]);
  });
});
