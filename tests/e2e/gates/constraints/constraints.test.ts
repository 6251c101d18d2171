import { describe, expect, test } from "vitest";
import { proposeProtectedPaths } from "../../../../src/gates/constraints/propose.ts";
import { judge, treeOf } from "../../../support/judge.ts";
import type { Files } from "../../../support/project.ts";

async function breaches(constraint: object, before: Files, edits: Files) {
  const findings = await judge({ ...before, "truegreen.json": JSON.stringify({ constraints: [constraint] }) }, edits);
  return findings.filter(({ gate }) => gate === "constraints").map(({ kind, path, line }) => `${kind} ${path}:${line}`);
}

test("a frozen path may not be changed, added to or deleted, generated or not", async () => {
  const before = { "dist/a.js": "1\n2", "dist/b.js": "b" };
  const edits = { "dist/a.js": "1\n3", "dist/b.js": null, "dist/c.js": "c", "dist/README.md": "x", "src/a.js": "" };
  expect(await breaches({ frozen: ["dist"], except: ["*.md"] }, before, edits)).toEqual([
    "frozen-path dist/a.js:2",
    "frozen-path dist/b.js:1",
    "frozen-path dist/c.js:1",
  ]);
});

test("a finding carries the rule's name, level and reason", async () => {
  const constraints = [{ name: "no-todo", forbid: "TODO", level: "ask", reason: "Open an issue" }];
  expect(await judge({ "truegreen.json": JSON.stringify({ constraints }) }, { "a.txt": "x TODO y" })).toMatchObject([
    { test: "no-todo", level: "ask", now: "x TODO y", next: expect.stringMatching(/^Open an issue\. /) },
  ]);
});

describe("a forbidden pattern", () => {
  const rule = { forbid: "console\\.log", paths: ["src"] };
  const before = { "src/a.js": "console.log(1)\n" };

  test.each<[string, Files, string[]]>([
    [
      "added above an old one",
      { "src/a.js": "console.log(0)\r\nconsole.log(1)\r\n" },
      ["forbidden-pattern src/a.js:1"],
    ],
    ["copied", { "src/b.js": "\nconsole.log(1)\n" }, ["forbidden-pattern src/b.js:2"]],
    ["moved", { "src/a.js": null, "src/b.js": "  console.log(1)\n" }, []],
    ["on an edited line", { "src/a.js": "console.log(2)\n" }, []],
    ["outside its paths", { "scripts/a.js": "console.log(1)\n" }, []],
    ["in a binary file", { "src/a.bin": Buffer.from("\0console.log") }, []],
  ])("%s", async (_, edits, expected) => expect(await breaches(rule, before, edits)).toEqual(expected));
});

test("a required pattern binds new files and those that had it", async () => {
  const before = { "had.py": "# SPDX\n", "never.py": "a = 1\n", "moved.py": "b = 1\n" };
  const edits = {
    "had.py": "",
    "never.py": "a = 2\n",
    "new.py": "c = 1\n",
    "ok.py": "#!x\n# SPDX\n",
    "moved.py": null,
    "to.py": "b = 1\n",
  };
  expect(await breaches({ require: "^# SPDX", paths: ["*.py"] }, before, edits)).toEqual([
    "required-pattern had.py:1",
    "required-pattern new.py:1",
  ]);
});

test.each([
  ["typescript", "eval($$$)", "a.jsx", "// eval(a)\neval(b);"],
  ["python", { kind: "except_clause", not: { has: { kind: "identifier" } } }, "a.py", "try: pass\nexcept: pass\n"],
  ["rust", "$A.unwrap()", "a.rs", "fn f() {\n g().unwrap(); }"],
  ["java", "System.out.println($$$)", "A.java", "class A { void f() {\n System.out.println(1); } }"],
  ["ruby", { rule: { pattern: "sleep($N)" }, constraints: { N: { kind: "integer" } } }, "a.rb", "sleep(x)\nsleep(1)\n"],
])("an ast-grep rule for %s", async (language, rule, path, text) => {
  expect(await breaches({ language, rule }, {}, { [path]: text })).toEqual([`forbidden-syntax ${path}:2`]);
  expect(await breaches({ language, rule }, { [path]: text }, { [path]: `\n${text}` })).toEqual([]);
});

test.each([
  [{ forbid: "eval(" }, /constraints\[0\]\.forbid is "eval\(".*Unterminated group/],
  [{ forbid: "a", require: "b", paths: ["."] }, /exactly one of/],
  [{ require: "b" }, /"paths"/],
  [{ rule: "eval($A)" }, /needs a "language"/],
  [{ forbids: "a" }, /Did you mean "forbid"/],
  [{ language: "go", rule: { kind: "no_such_kind" } }, /constraints\[0\]\.rule is not a valid ast-grep rule for go/],
  [{ language: "python", rule: "eval(($A" }, /constraints\[0\]\.rule is not a valid/],
])("%j is a config error", async (constraint, message) => {
  await expect(breaches(constraint, {}, { "a.txt": "a" })).rejects.toThrow(message);
});

describe("proposes protected paths", () => {
  const paths = ["gen/a.ts", "db/schema.sql", "docs/rules.md", "src/a.ts", "yarn.lock", "pkg/api/a.go"];
  const files = Object.fromEntries(paths.map((path) => [path, ""]));

  test.each([
    ["Do NOT modify `gen/` or `db/schema.sql`.", ["gen/", "db/schema.sql"]],
    ["- **Never** edit yarn.lock.", ["yarn.lock"]],
    ["Don’t touch `*.sql`; edit `src/a.ts` instead.", ["*.sql"]],
    ["Never edit gen/, see docs/rules.md or https://example.com/src/a.ts", ["gen/"]],
    ["`gen/` is generated from `src/`. Do not edit it.", ["gen/"]],
    ["`db/` is read-only.", ["db/"]],
    ["## Do not modify\n\n- `gen/` - built from `src/`\n- yarn.lock\n\n## Layout\n- `src/`", ["gen/", "yarn.lock"]],
    ["Do not modify `missing/` or `userId`.", []],
    ["Use readonly arrays in `src/`.", []],
    ["Do not change behaviour without updating `docs/rules.md`.", []],
    ["```\n# do not edit src/\n```", []],
  ])("from %j", (text, expected) => {
    expect(proposeProtectedPaths(treeOf({ ...files, "CLAUDE.md": text })).map(({ path }) => path)).toEqual(expected);
  });

  test("relative to a nested guide", () => {
    expect(proposeProtectedPaths(treeOf({ ...files, "pkg/AGENTS.md": "# Pkg\r\nNever modify `api`.\r\n" }))).toEqual([
      { path: "pkg/api", source: "pkg/AGENTS.md:2" },
    ]);
  });
});
