import { describe, expect, it } from "vitest";
import { applyMutation, mutationsOf } from "../../../src/languages/mutations.ts";
import { hasSyntaxError, parseSource } from "../../../src/languages/parse.ts";

const listed = (path: string, text: string) =>
  mutationsOf(path, text)?.map(({ start, end, replacement }) => `${text.slice(start, end)} → ${replacement}`);

const EVERY_KIND = {
  "a.ts": `function f(a: number, on: boolean) { save("é😀"); if (on && a < 5) return a+-a; return g(a); }`,
  "a.py":
    "def f(a, on):\n    save('x')\n    if on and a is not None and a < 5:\n        return a * a\n    return g(a)\n",
  "a.go":
    "package a\nfunc f(a int, on bool) (int, error) {\n\tsave()\n\tif on && a < 5 {\n\t\treturn a * a, nil\n\t}\n\treturn a, g()\n}\n",
  "a.rs": "fn f(a: i32, on: bool) -> Option<i32> { save(); if on && a < 5i32 { return Some(a * a); } g(a) }",
  "a.rb": "def f(a, on)\n  save(a)\n  return a * a if on && a < 5\n  a.to_s\nend\n",
  "A.java": "class A { int f(int a, boolean on) { save(); if (on && a < 5) return a * a; return g(a); } }",
};

describe("mutations", () => {
  it.each(Object.entries(EVERY_KIND))("of %s have every kind, and all parse", (path, text) => {
    const mutations = mutationsOf(path, text) ?? [];
    const kinds = [...new Set(mutations.map(({ kind }) => kind))].sort();
    expect(kinds).toEqual(["arithmetic", "boolean", "comparison", "constant", "removed-call", "return"]);
    const mutants = mutations.map((mutation) => applyMutation(text, mutation));
    expect(mutants.filter((mutant) => hasSyntaxError(parseSource(path, mutant) as never))).toEqual([]);
  });

  it.each([
    ["a.ts", `"use strict"; import a from "a"; export * from "b"; type T = "x" | 1; function f() { console.log(1); }`],
    ["a.js", `const a = require("a"); if (require.main === module) main(1); function f() { throw new Error("no"); }`],
    [
      "a.py",
      `"""Doc."""\n__all__ = ["f"]\ndef f(a: Literal[1]):\n    "Doc."\n    log.info("x")\nif __name__ == "__main__":\n    f(1)\n`,
    ],
    ["a.go", 'package a\nimport "log"\ntype T struct { A [2]int `json:"a"` }\nfunc f() { log.Print("x") }\n'],
    ["a.rs", "#[cfg(test)]\nmod tests { fn f() -> i32 { 1 + 1 } }\n#[test]\nfn g() { h(1); }"],
    ["a.rb", 'require "json"\nrequire_relative "b"\nmain(1) if __FILE__ == $0\n'],
    ["A.java", 'class A { @Size(max = 1) void f() { log.info("x"); throw new Error("no"); } }'],
  ])("leave alone what is not behaviour in %s", (path, text) => {
    expect(listed(path, text)).toEqual([]);
  });

  it.each([
    ["a.js", "const f = (a, b) => Math.min(a, b)"],
    ["a.py", "def f(a, b):\n    return min(a, b)\n"],
    ["a.go", "package a\nfunc f(a, b int) int { return min(a, b) }"],
    ["a.rs", "fn f(a: i32, b: i32) -> i32 { a.min(b) }"],
    ["a.rb", "def f(a, b)\n  [a, b].min\nend\n"],
    ["A.java", "class A { int f(int a, int b) { return Math.min(a, b); } }"],
  ])("turn a cap into a floor in %s", (path, text) => {
    expect(listed(path, text)).toContain("min → max");
  });

  it.each([
    ["a.js", "function f(xs) { let sum = a * b; return sum; }", "sum → 0"],
    ["a.ts", "const f = (a): Promise<string[]> => g(a)", "g(a) → []"],
    ["a.js", "function f(s) { return s.trim().toUpperCase(); }", 's.trim().toUpperCase() → ""'],
    ["a.py", "def f(a) -> bool:\n    return g(a)\n", "g(a) → not (g(a))"],
    ["a.py", "def f(a):\n    out = []\n    return out\n", "out → []"],
    ["a.py", "def f(a):\n    return a is not None\n", "is not → is"],
    ["a.rb", "def f(a)\n  a.size\nend\n", "a.size → 0"],
  ])("keep the type of a result in %s: %s", (path, text, mutation) => {
    expect(listed(path, text)).toContain(mutation);
  });
});
