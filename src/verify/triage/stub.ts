import { posix } from "node:path";
import { nearestFile } from "../../core/folders.ts";
import type { Tree } from "../../core/tree.ts";
import { outlineOf } from "../../languages/outline.ts";
import { type Language, languageOf } from "../../languages/registry.ts";

export interface Stub {
  readonly path: string;
  readonly text: string;
}

interface Subject {
  readonly tree: Tree;
  readonly path: string;
  readonly text: string;
  /** The file's name without its extension. */
  readonly stem: string;
  /** What to write a test for. */
  readonly names: readonly string[];
  /** The test command, with the scripts that it calls. */
  readonly script: string;
}

const MAX_TESTS = 5;
const todo = (name: string): string => JSON.stringify(`Write a test of ${name}`);
const pascal = (name: string): string =>
  name.replace(/(?:^|[\W_]+)(\w?)/g, (_, letter: string) => letter.toUpperCase());
const snake = (name: string): string => name.replace(/(?<=[a-z\d])(?=[A-Z])|\W+/g, "_").toLowerCase();

const STUBS: Record<Language, (subject: Subject) => Stub> = {
  javascript({ tree, path, text, stem, names, script }: Subject): Stub {
    const isCommonJs = /\b(?:module\.)?exports[. ]/.test(text) && !/^export /m.test(text);
    const from = /vitest/.test(script) ? "vitest" : /jest|mocha|react-scripts/.test(script) ? undefined : "node:test";
    const head =
      from &&
      (isCommonJs && from !== "vitest"
        ? `const { it } = require("${from}");\n\n`
        : `import { it } from "${from}";\n\n`);
    const tests = names.map((name) => `it(${JSON.stringify(name)}, () => {\n  throw new Error(${todo(name)});\n});\n`);
    const folder = testFolder(tree, path, "package.json", ["test", "tests", "__tests__"]) ?? posix.dirname(path);
    return { path: posix.join(folder, `${stem}.test${posix.extname(path)}`), text: (head ?? "") + tests.join("\n") };
  },
  python({ tree, path, stem, names }: Subject): Stub {
    const tests = names.map((name) => `    def test_${snake(name)}(self):\n        self.fail(${todo(name)})\n`);
    const folder = testFolder(tree, path, "pyproject.toml", ["tests", "test"]) ?? posix.dirname(path);
    return {
      path: posix.join(folder, `test_${snake(stem)}.py`),
      text: `import unittest\n\n\nclass Test${pascal(stem)}(unittest.TestCase):\n${tests.join("\n")}`,
    };
  },
  go({ path, text, names }: Subject): Stub {
    const tests = names.map((name) => `func Test${pascal(name)}(t *testing.T) {\n\tt.Fatal(${todo(name)})\n}\n`);
    const head = `${/^package \w+/m.exec(text)?.[0] ?? "package main"}\n\nimport "testing"\n\n`;
    return { path: path.replace(/\.go$/, "_test.go"), text: head + tests.join("\n") };
  },
  rust({ tree, path, stem, names }: Subject): Stub {
    const crate = posix.dirname(nearestFile(tree, path, "Cargo.toml") ?? ".");
    const tests = names.map((name) => `#[test]\nfn ${snake(name)}_works() {\n    panic!(${todo(name)});\n}\n`);
    return { path: posix.join(crate, "tests", `${snake(stem)}.rs`), text: tests.join("\n") };
  },
  ruby({ tree, path, stem, names, script }: Subject): Stub {
    const project = posix.dirname(nearestFile(tree, path, "Gemfile") ?? ".");
    if (script.includes("rspec")) {
      const tests = names.map((name) => `  it ${JSON.stringify(name)} do\n    raise ${todo(name)}\n  end\n`);
      return {
        path: posix.join(project, "spec", `${snake(stem)}_spec.rb`),
        text: `RSpec.describe "${snake(stem)}" do\n${tests.join("\n")}end\n`,
      };
    }
    const tests = names.map((name) => `  def test_${snake(name)}\n    flunk ${todo(name)}\n  end\n`);
    const text = `require "minitest/autorun"\n\nclass ${pascal(stem)}Test < Minitest::Test\n${tests.join("\n")}end\n`;
    return { path: posix.join(project, "test", `${snake(stem)}_test.rb`), text };
  },
  java({ path, text, stem, names }: Subject): Stub {
    const head = `${/^package [\w.]+;\n/m.exec(text)?.[0] ?? ""}\nimport static org.junit.jupiter.api.Assertions.fail;\n\nimport org.junit.jupiter.api.Test;\n`;
    const tests = names.map(
      (name) => `    @Test\n    void test${pascal(name)}() {\n        fail(${todo(name)});\n    }\n`,
    );
    const file = path.replace(/(^|\/)src\/main\//, "$1src/test/").replace(/\.java$/, "Test.java");
    return { path: file, text: `${head.trimStart()}\nclass ${stem}Test {\n${tests.join("\n")}}\n` };
  },
};

/** A test file for `path` that fails until it is filled in. Undefined for a language that has none here. */
export function stubFor(tree: Tree, path: string, script: string): Stub | undefined {
  const language = languageOf(path);
  const text = tree.read(path) ?? "";
  const stem = posix.basename(path, posix.extname(path));
  const functions = (outlineOf(path, text)?.declarations ?? []).filter(
    ({ kind, isExported }) => isExported && (kind === "function" || kind === "method"),
  );
  const names = [...new Set(functions.map(({ name }) => name.replace(/\W/g, "")))].filter(Boolean).slice(0, MAX_TESTS);
  return (
    language && STUBS[language]({ tree, path, text, stem, script, names: names.length > 0 ? names : [snake(stem)] })
  );
}

function testFolder(tree: Tree, path: string, manifest: string, names: readonly string[]): string | undefined {
  const project = posix.dirname(nearestFile(tree, path, manifest) ?? ".");
  return names
    .map((name) => posix.join(project, name))
    .find((folder) => tree.list().some((file) => file.startsWith(`${folder}/`)));
}
