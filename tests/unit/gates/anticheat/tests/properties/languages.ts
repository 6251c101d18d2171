/** One assertion: a function of the project, its input, and the value that it must give. */
export interface Assertion {
  readonly callee: string;
  readonly input: number;
  readonly expected: number | string;
  /** Picks among the language's spellings. */
  readonly spelling: number;
}

export interface Test {
  readonly name: string;
  readonly assertions: readonly Assertion[];
}

/** What a formatter or a person may vary without changing the meaning. */
export interface Format {
  readonly indent: string;
  readonly prefersSingleQuotes: boolean;
  readonly wrapsArguments: boolean;
  readonly hasComments: boolean;
  readonly blankLines: number;
}

interface Language {
  readonly source: Record<string, string>;
  readonly comment: string;
  readonly hasSingleQuotes?: boolean;
  path(stem: string): string;
  spellings(actual: string, expected: string): string[];
  test(name: string, body: string): string;
  file(stem: string, tests: string, indent: (text: string) => string): string;
}

export const CALLEES = ["price", "label", "weight"];

const declared = (declare: (name: string) => string): string => CALLEES.map(declare).join("\n");

export const LANGUAGES: Record<string, Language> = {
  TypeScript: {
    source: { "src/shop.ts": declared((name) => `export function ${name}(n: number) { return n; }`) },
    comment: "//",
    hasSingleQuotes: true,
    path: (stem) => `src/${stem}.test.ts`,
    spellings: (actual, expected) => [
      `expect(${actual}).toBe(${expected});`,
      `assert.strictEqual(${actual}, ${expected});`,
      `expect(${actual}).not.toEqual(${expected});`,
    ],
    test: (name, body) => `it("${name}", () => {\n${body}\n});`,
    file: (stem, tests, indent) =>
      `import assert from "node:assert";\nimport { ${CALLEES.join(", ")} } from "./shop";\n\ndescribe("${stem}", () => {\n${indent(tests)}\n});\n`,
  },
  Python: {
    source: { "shop.py": declared((name) => `def ${name}(n):\n    return n\n`) },
    comment: "#",
    hasSingleQuotes: true,
    path: (stem) => `tests/test_${stem}.py`,
    spellings: (actual, expected) => [
      `assert ${actual} == ${expected}`,
      `assert ${expected} == ${actual}`,
      `assert ${actual} != ${expected}`,
    ],
    test: (name, body) => `def test_${name}():\n${body}`,
    file: (_, tests) => `from shop import ${CALLEES.join(", ")}\n\n${tests}\n`,
  },
  Go: {
    source: { "shop.go": `package shop\n${declared((name) => `func ${name}(n int) any { return n }`)}` },
    comment: "//",
    path: (stem) => `${stem}_test.go`,
    spellings: (actual, expected) => [
      `if got := ${actual}; got != ${expected} { t.Errorf("got %v", got) }`,
      `assert.Equal(t, ${expected}, ${actual})`,
      `assert.NotEqual(t, ${expected}, ${actual})`,
    ],
    test: (name, body) => `func Test_${name}(t *testing.T) {\n${body}\n}`,
    file: (_, tests) =>
      `package shop\n\nimport (\n\t"testing"\n\t"github.com/stretchr/testify/assert"\n)\n\n${tests}\n`,
  },
  Rust: {
    source: { "src/lib.rs": declared((name) => `pub fn ${name}(n: u32) -> Value { n.into() }`) },
    comment: "//",
    path: (stem) => `tests/${stem}.rs`,
    spellings: (actual, expected) => [
      `assert_eq!(${actual}, ${expected});`,
      `assert!(${actual} == ${expected});`,
      `assert_ne!(${actual}, ${expected});`,
    ],
    test: (name, body) => `#[test]\nfn ${name}() {\n${body}\n}`,
    file: (_, tests) => `use shop::*;\n\n${tests}\n`,
  },
  Ruby: {
    source: { "lib/shop.rb": declared((name) => `def ${name}(n)\n  n\nend`) },
    comment: "#",
    hasSingleQuotes: true,
    path: (stem) => `spec/${stem}_spec.rb`,
    spellings: (actual, expected) => [
      `expect(${actual}).to eq(${expected})`,
      `assert_equal(${expected}, ${actual})`,
      `expect(${actual}).not_to eq(${expected})`,
    ],
    test: (name, body) => `it "${name}" do\n${body}\nend`,
    file: (stem, tests, indent) => `RSpec.describe "${stem}" do\n${indent(tests)}\nend\n`,
  },
  Java: {
    source: {
      "src/main/java/Shop.java": `class Shop {\n${declared((name) => `static Object ${name}(int n) { return n; }`)}\n}`,
    },
    comment: "//",
    path: (stem) => `src/test/java/${stem}Test.java`,
    spellings: (actual, expected) => [
      `assertEquals(${expected}, Shop.${actual});`,
      `assertThat(Shop.${actual}).isEqualTo(${expected});`,
      `assertNotEquals(${expected}, Shop.${actual});`,
    ],
    test: (name, body) => `@Test\nvoid ${name}() {\n${body}\n}`,
    file: (stem, tests, indent) => `import org.junit.jupiter.api.Test;\n\nclass ${stem}Test {\n${indent(tests)}\n}\n`,
  },
};

/** A test file, as its path and its text. */
export function written(
  language: Language,
  stem: string,
  tests: readonly Test[],
  format: Format,
): Record<string, string> {
  const indent = (text: string): string => text.replace(/^(?=.)/gm, format.indent);
  const quote = language.hasSingleQuotes && format.prefersSingleQuotes ? "'" : '"';
  const statement = ({ callee, input, expected, spelling }: Assertion): string => {
    const actual = `${callee}(${format.wrapsArguments ? `\n${format.indent}` : ""}${input})`;
    const spellings = language.spellings(
      actual,
      typeof expected === "string" ? `${quote}${expected}${quote}` : `${expected}`,
    );
    return `${format.hasComments ? `${language.comment} never skip ${callee}\n` : ""}${spellings[spelling]}`;
  };
  const texts = tests.map(({ name, assertions }) => language.test(name, indent(assertions.map(statement).join("\n"))));
  return { [language.path(stem)]: language.file(stem, texts.join("\n".repeat(1 + format.blankLines)), indent) };
}
