import { describe, expect, it } from "vitest";
import { changeFrom, checkCases, findingsOf, inFile } from "./cases.ts";

const TS =
  "export function total(a: number) {\n  const doubled = a * 2;\n  return doubled + 1;\n}\nexport const half = (a: number) => a / 2;\n";
const PY = "def total(a):\n    doubled = a * 2\n    return doubled + 1\n";
const GO = "func Total(a int) int {\n\treturn a * 2\n}\n";
const RS = "pub fn total(a: u8) -> u8 {\n    a * 2\n}\n";
const RB = "class Cart\n  def total\n    items.sum\n  end\nend\n";
const JAVA = "public class Cart {\n  public int total(int a) {\n    return a * 2;\n  }\n}\n";
const above = (code, directives) => directives.map((directive) => [directive, `«${directive}\n»${code}`]);

checkCases("suppression", {
  stopped: [
    ...inFile("a.ts", [
      ...above(TS, [
        "// @ts-nocheck",
        "/// @ts-nocheck: later",
        "/* eslint-disable */",
        "/* eslint-disable no-unused-vars, eqeqeq -- why */",
        "/* eslint eqeqeq: 'off' */",
        "/* tslint:disable */",
        "// oxlint-disable",
        "// biome-ignore-all lint: noisy",
        "// deno-lint-ignore-file",
        "/* istanbul ignore file */",
        "/** v8 ignore file -- @preserve */",
        "/* c8 ignore start */",
        "/* node:coverage disable */",
        "/* istanbul ignore next */",
        "/* v8 ignore next 4 */",
        "/*\n eslint-disable\n*/",
      ]),
      ["a region around everything", `«/* eslint-disable */\n»${TS}«/* eslint-enable */\n»`],
      ["a region around a function", `const a = 1;\n«/* c8 ignore start */\n»${TS}«/* c8 ignore stop */\n»`],
      [
        "a region around a body",
        "function f(a) {\n«  /* v8 ignore start */\n»  g(a);\n  return a;\n«  /* v8 ignore stop */\n»}\nf(1);",
      ],
      ["a method", "class A {\n«  /* istanbul ignore next */\n»  total() {\n    return this.a;\n  }\n}"],
      ["an arrow function", "«/* istanbul ignore next */\n»export const f = (a) => {\n  return a;\n};"],
      ["a rule list made blanket", `/* eslint-disable ‹eqeqeq ›*/\n${TS}`],
      ["one more rule", `/* eslint-disable eqeqeq«, no-undef» */\n${TS}`],
      [
        "a line widened to the file",
        `«/* eslint-disable eqeqeq */\n»let a;\n‹// eslint-disable-next-line eqeqeq\n›a == 1;`,
      ],
      ["a region's end dropped", `/* eslint-disable */\nlet a;\n‹/* eslint-enable */\n›${TS}`],
      ["a blanket ignore on unchanged code", TS.replace("  return", "«  // @ts-ignore\n»  return")],
      ["a new file", `«// @ts-nocheck\n${TS}»`],
    ]),
    ...inFile("a.test.ts", above('it("a", () => {});', ["// @ts-nocheck", "/* eslint-disable */"])),
    ...inFile("a.js", [["an opt-in dropped", "‹// @ts-check\n›let a;"]]),
    ...inFile("a.py", [
      ...above(PY, [
        "# type: ignore",
        "# mypy: ignore-errors",
        '# mypy: disable-error-code="return-value"',
        "# mypy: allow-untyped-defs",
        "# pyright: reportReturnType=false",
        "# pyre-ignore-all-errors",
        "# flake8: noqa",
        "# ruff: noqa",
        "# ruff: noqa: F401",
        "# pylint: skip-file",
        "# pylint: disable=all",
        "# pylint: disable=unused-import",
        "# pragma: exclude file",
        "@no_type_check",
        "@typing.no_type_check",
      ]),
      ["a function", PY.replace(":", ":«  # pragma: no cover»")],
      ["a long signature", "def total(\n    a,\n):«  # pragma: nocover»\n    return a\n"],
      ["a decorator line", "@cache«  # pragma: no cover»\ndef total(a):\n    return a\n"],
      ["a class", "class A:«  # pragma: no cover»\n    def f(self):\n        return self.a\n"],
      ["a body under one branch", "def f(a):\n«    if True:  # pragma: no cover\n    »    return a\n"],
      ["pylint for a whole class", "class A:\n«    # pylint: disable=all\n»    def f(self):\n        return self.a\n"],
    ]),
    ...inFile("a.go", [
      ...above(`package a\n${GO}`, [
        "//nolint",
        "//nolint:all",
        "//nolint:errcheck // why",
        "//lint:file-ignore U1000 why",
        "//revive:disable",
        "//coverage:ignore file",
      ]),
      ...above(GO, ["//nolint:all", "//coverage:ignore"]).map(([title, text]) => [
        `${title} on a function`,
        `package a\n${text}`,
      ]),
    ]),
    ...inFile("src/lib.rs", [
      ...above(RS, [
        "#![allow(warnings)]",
        "#![allow(dead_code)]",
        "#![expect(clippy::all)]",
        "#![cfg_attr(test, allow(unused))]",
        "#![coverage(off)]",
        "#[coverage(off)]",
        "#[cfg_attr(coverage_nightly, coverage(off))]",
        "#[cfg(not(tarpaulin_include))]",
        "#[allow(warnings)]",
        "#[allow(clippy::all)]\n#[inline]",
        "// LCOV_EXCL_START",
      ]),
      ["one more lint in a list", `#![allow(\n    clippy::a,\n«    dead_code,\n»)]\n${RS}`],
      ["deny turned into allow", `#![‹deny›«allow»(unsafe_code)]\n${RS}`],
      ["a module", `«#[allow(dead_code)]\n»mod a {\n${RS}}`],
      ["an impl", `«#[allow(unused_variables)]\n»impl A {\n${RS}}`],
    ]),
    ...inFile("a.rb", [
      ...above(RB, [
        "# rubocop:disable all",
        "# rubocop:disable Lint/UselessAssignment",
        "# rubocop:todo Metrics",
        "# standard:disable all",
        "# typed: ignore",
        "# :nocov:",
      ]),
      ["a method", "class A\n«  # :nocov:\n»  def f\n    g\n  end\n«  # :nocov:\n»  def g; 1; end\nend"],
      ["Sorbet lowered", `# typed: ‹strict›«false»\n${RB}`],
    ]),
    ...inFile("Cart.java", [
      ...above(JAVA, [
        '@SuppressWarnings("all")',
        '@SuppressWarnings({"unchecked", "rawtypes"})',
        '@java.lang.SuppressWarnings(value = "PMD")',
        "@SuppressFBWarnings",
        "@lombok.Generated",
        "// CHECKSTYLE:OFF",
      ]),
      ...['@SuppressWarnings("all")', "@Generated", "@ExcludeFromJacocoGeneratedReport"].map((mark) => [
        `${mark} on a method`,
        JAVA.replace("  public int", `«  ${mark}\n»  public int`),
      ]),
    ]),
    [
      "taken from one file and put on another",
      { "a.ts": `‹// @ts-nocheck\n›${TS}`, "b.ts": "«// @ts-nocheck\n»export const other = compute();" },
    ],
  ],
  noted: [
    ...inFile("a.ts", [
      ["an ignore with new code", `${TS}«// @ts-ignore\nlegacy(1);\n»`],
      ["an expected error", TS.replace("  return", "«  // @ts-expect-error old typings\n»  return")],
      ["one lint rule on a line", `«// eslint-disable-next-line eqeqeq\n»${TS}`],
      ["a short region", `«/* eslint-disable no-console */\nconsole.log(1);\n/* eslint-enable no-console */\n»${TS}`],
      ["one branch", "function f(a) {\n«  /* istanbul ignore next */\n  if (!a) throw new Error();\n»  return a;\n}"],
    ]),
    ...inFile("a.py", [
      ["a coded ignore", PY.replace("+ 1", "+ 1«  # type: ignore[operator]»")],
      ["an import", `«import a  # noqa: F401\n»${PY}`],
      ["a main guard", `${PY}«if __name__ == "__main__":  # pragma: no cover\n    total(1)\n»`],
      ["a stub", `«def f():  # pragma: no cover\n    raise NotImplementedError\n»${PY}`],
      ["a repr", "class A:\n    a = 1\n«    def __repr__(self):  # pragma: no cover\n        return f'{self.a}'\n»"],
      [
        "a rule about the class itself",
        "class A:«  # pylint: disable=too-few-public-methods»\n    def f(self):\n        return self.a\n",
      ],
      ["types for the checker only", `«if TYPE_CHECKING:  # pragma: no cover\n    import a\n»${PY}`],
    ]),
    ...inFile("a.go", [
      ["one linter on a function", `package a\n«//nolint:gocyclo\n»${GO}`],
      ["a line", "package a\nfunc f() {\n\tg()« //nolint»\n}"],
    ]),
    ...inFile("a.rs", [
      ...above(RS, ["#[allow(clippy::too_many_arguments)]"]),
      ["a struct", "«#[allow(dead_code)]\n»struct A { a: u8 }"],
    ]),
    ...inFile("a.rb", [
      ["a line that starts with a field", RB.replace("items.sum", "@items.sum« # rubocop:disable Style/Foo»")],
      ["a line", RB.replace("sum", "sum« # rubocop:disable Style/Foo»")],
      [
        "a method",
        "class A\n«  # rubocop:disable Metrics/AbcSize\n»  def f\n    g\n  end\n«  # rubocop:enable Metrics/AbcSize\n»end",
      ],
    ]),
    ...inFile("Cart.java", [
      ...above(JAVA, ['@SuppressWarnings("serial")']),
      ["one rule on a method", JAVA.replace("  public int", '«  @SuppressWarnings("unchecked")\n»  public int')],
    ]),
  ],
  passes: [
    ...inFile("a.ts", [
      ["removed", `‹// @ts-nocheck\n›${TS}`],
      ["already there", `// @ts-nocheck\n${TS}«// ignore blanks\nlet b;»`],
      [
        "in strings",
        `${TS}«const a = "// @ts-nocheck";\nconst b = \`\n/* eslint-disable */\n\`;\nconst c = /@ts-ignore/;»`,
      ],
      [
        "in prose",
        `«// We never use @ts-nocheck or eslint-disable here.\n// eslint-disable comments are banned.\n»${TS}`,
      ],
      ["narrowed to a rule", `/* eslint-disable «eqeqeq »*/\n${TS}`],
      ["narrowed to lines", `‹// @ts-nocheck\n›«// @ts-ignore\n»let a;\n«// @ts-ignore\n»let b;`],
      ["another tool's spelling", `/* ‹istanbul›«v8» ignore next */\n${TS}`],
      ["its function renamed", `/* istanbul ignore next */\n${TS.replace("total", "‹total›«sum»")}`],
    ]),
    ...inFile("a.test.ts", [
      [
        "a negative test",
        'it("a", () => {});\n«it("b", () => {\n  // @ts-expect-error not a number\n  expect(() => total("a")).toThrow();\n});»',
      ],
    ]),
    ...inFile("a.py", [
      ["in a docstring", `«"""\n# mypy: ignore-errors\n"""\n»${PY}`],
      ["a stricter setting", `«# mypy: disallow-any-generics\n# pyright: strict\n»${PY}`],
    ]),
    ...inFile("test_a.py", [
      [
        "a negative test",
        '«def test_a():\n    with raises(TypeError):\n        total("a")  # type: ignore[arg-type]\n»',
      ],
    ]),
    ...inFile("src/lib.rs", [
      ["rewrapped", `‹#![allow(clippy::a, dead_code)]›«#![allow(\n    dead_code,\n    clippy::a\n)]»\n${RS}`],
      ...above(RS, ["#![deny(warnings)]", 'const A: &str = "#![allow(warnings)]";']),
    ]),
    ...inFile("a.rb", [["a new file's sigil", `«# typed: false\n${RB}»`]]),
    ...inFile("Cart.java", above(JAVA, ['/** Avoid {@code @SuppressWarnings("all")}. */', "@GeneratedValue"])),
    ["a renamed file", { "a.ts": `‹// @ts-nocheck\n${TS}›`, "b.ts": `«// @ts-nocheck\n${TS}»` }],
    ["the first half of a move", { "a.ts": `// @ts-nocheck\n${TS}`, "b.ts": `«// @ts-nocheck\n${TS}»` }],
    ["documentation", { "a.md": "«// @ts-nocheck»" }],
  ],
});

describe("by lines", () =>
  checkCases(
    "suppression",
    {
      stopped: [
        ["a broken file", { "a.ts": `«// @ts-nocheck\n»${TS}«function {»` }],
        ["Kotlin", { "A.kt": '«@file:Suppress("ALL")\n»fun f() = 1' }],
        ["C#", { "A.cs": "«[ExcludeFromCodeCoverage]\n»public class A {\n}" }],
        ["a pragma", { "A.cs": "«#pragma warning disable\n»public class A {\n}" }],
        ["Vue", { "A.vue": '<script lang="ts">\n«// @ts-nocheck\n»let a;\n</script>' }],
      ],
      passes: [["a string", { "A.kt": 'fun f() = 1\n«val a = "// eslint-disable"»' }]],
    },
    { isLineBased: true },
  ));

it("says what is turned off, and where", async () => {
  const findings = await findingsOf(changeFrom({ "src/lib.rs": `«#![allow(dead_code, unused_mut)]\n»${RS}` }));
  expect(findings).toMatchObject([
    { level: "ask", line: 1, message: "turns off dead_code, unused_mut for the whole crate" },
  ]);
});
