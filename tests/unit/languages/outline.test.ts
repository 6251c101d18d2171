import { describe, expect, it } from "vitest";
import { fingerprintOf, outlineOf } from "../../../src/languages/outline.ts";

const summary = (path, text) =>
  outlineOf(path, text).declarations.map(
    ({ qualifiedName, kind, line, endLine, isExported, comment }) =>
      `${kind} ${qualifiedName} ${line}-${endLine}${isExported ? " exported" : ""}${comment && ` ${comment}`}`,
  );

describe("declarations", () => {
  it.each([
    [
      "a.ts",
      "/** é one */\nexport class Cart {\n  // two\n  @log()\n  total() { const a = 1; }\n  private x = () => 1;\n}\nconst RATE = 2;\n\n// apart\n\nfunction f() {}\nexport { f };\nexport default () => 1;\nexports.g = function () {};\ninterface I {}",
      [
        "class Cart 2-7 exported /** é one */",
        "method Cart.total 4-5 exported // two",
        "method Cart.x 6-6",
        "constant RATE 8-8",
        "function f 12-12 exported",
        "function default 14-14 exported",
        "function g 15-15 exported",
        "type I 16-16",
      ],
    ],
    [
      "a.py",
      'RATE = 2\nclass Cart:\n    # one\n    @property\n    def total(self):\n        """two"""\n        x = 1\n\ndef _f(): pass\n',
      [
        "constant RATE 1-1 exported",
        "class Cart 2-7 exported",
        'method Cart.total 4-7 exported # one\n"""two"""',
        "function _f 9-9",
      ],
    ],
    [
      "a.go",
      "package a\n// one\ntype Cart struct{}\nconst (\n\t// two\n\trate = 2\n)\nfunc (c *Cart) Total() int { var x = 1; return x }\n",
      ["type Cart 3-3 exported // one", "constant rate 6-6 // two", "method Cart.Total 8-8 exported"],
    ],
    [
      "a.rs",
      "/// one\n#[derive(Debug)]\npub struct Cart;\nimpl<T> Cart<T> {\n    // two\n    pub fn total(&self) {}\n}\nmod m { fn f() {} }\n",
      [
        "type Cart 2-3 exported /// one",
        "class Cart 4-7",
        "method Cart.total 6-6 exported // two",
        "module m 8-8",
        "function m.f 8-8",
      ],
    ],
    [
      "a.rb",
      "class Shop::Cart\n  # one\n  RATE = 2\n  def total; end\n  private\n  def tax; end\nend\n",
      [
        "class Shop.Cart 1-7 exported",
        "constant Shop.Cart.RATE 3-3 exported # one",
        "method Shop.Cart.total 4-4 exported",
        "method Shop.Cart.tax 6-6",
      ],
    ],
    [
      "A.java",
      "public class Cart {\n  static final int RATE = 2;\n  /**\n   * one\n   */\n  @Override\n  public int total() { return 1; }\n}\n",
      ["class Cart 1-8 exported", "constant Cart.RATE 2-2", "method Cart.total 6-7 exported /**\n* one\n*/"],
    ],
  ])("of %s", (path, text, expected) => expect(summary(path, text)).toEqual(expected));

  it("are unknown in another language", () => expect(outlineOf("a.c", "int a;")).toBeUndefined());
});

describe("a fingerprint", () => {
  const print = (path, text) => fingerprintOf(outlineOf(path, text).declarations[0].node);

  it.each([
    [
      "a.ts",
      "/* é😀 */\nfunction f(a){return g('é', 'a b')}",
      'function f(a) {\n  // why\n  return g(\n"é",\n"a b",\n);\n}',
      "function f(a){return g('é', 'a  b')}",
    ],
    [
      "a.py",
      "def f(a):\n  if a:\n    g()\n    h()",
      'def f(a):\n    """Doc."""\n    if a:  # why\n        g()\n        h()  # why\n',
      "def f(a):\n  if a:\n    g()\n  h()",
    ],
    [
      "a.go",
      'package a\nfunc f() { g("é//") }',
      'package a\nfunc f() {\n\tg("é//") // why\n}',
      'package a\nfunc f() { g("é// ") }',
    ],
    [
      "a.rs",
      '// é😀\nfn f() -> u8 { g("é") }',
      'fn f() -> u8 {\n    /* why */ g("é") // é\n}',
      'fn f() -> u8 { g("e") }',
    ],
    ["a.rb", "def f\n  g 'a'\nend", 'def f # why\n    g "a"\nend', "def f\n  g 'a '\nend"],
    ["A.java", "class A { int a = 1; }", "class A {\n  // why\n  int a=1;\n}", "class A { int a = 2; }"],
  ])("in %s survives formatting and not a change", (path, text, formatted, changed) => {
    expect(print(path, formatted)).toBe(print(path, text));
    expect(print(path, changed)).not.toBe(print(path, text));
  });
});
