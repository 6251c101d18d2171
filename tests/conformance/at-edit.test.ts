import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/core/config/load.ts";
import { workingChange } from "../../src/repo/changes.ts";
import { checkAtEdit } from "../../src/verify/at-edit/check.ts";
import { CHECKOUT, createProject, type Files } from "../support/project.ts";
import { hasToolchain, TOOLCHAIN_ENV, type Toolchain } from "../support/toolchains.ts";

interface Case {
  run: string;
  needs?: Toolchain;
  settings?: Files;
  path: string;
  /** A file with one problem, and lines with another, of the same rule where that can be. */
  old: string;
  added: string;
}

const script = { path: "src/a b.js", old: "function one() {\n  debugger;\n}\none();\n", added: "debugger;\n" };
const python = { path: "a.py", old: "one = old_name\n", added: "two = new_name\n" };
const CASES: Case[] = [
  {
    run: "eslint --fix .",
    needs: "eslint",
    settings: { "eslint.config.js": 'module.exports = [{ rules: { "no-debugger": 2, "no-extra-semi": 2 } }];' },
    ...script,
  },
  { run: `${CHECKOUT}/node_modules/.bin/biome lint .`, ...script },
  { run: "oxlint -D no-debugger", needs: "oxlint", ...script },
  {
    run: "ruff check",
    needs: "ruff",
    settings: { "ruff.toml": "fix = true\n" },
    path: "a.py",
    old: "import os\n",
    added: "import sys\n",
  },
  { run: "flake8", needs: "flake8", ...python },
  {
    run: "rubocop --only Lint/UselessAssignment",
    needs: "rubocop",
    path: "a.rb",
    old: "one = 1\n",
    added: "two = 2\n",
  },
  {
    run: "go vet ./...",
    needs: "go",
    settings: { "go.mod": "module a\n\ngo 1.19\n" },
    path: "a.go",
    old: "package a\n\nfunc one(x int) { x = x }\n",
    added: "func two(y int) { y = y }\n",
  },
  {
    run: 'stylelint "**/*.css"',
    needs: "stylelint",
    settings: { ".stylelintrc.json": '{ "rules": { "block-no-empty": true } }' },
    path: "a.css",
    old: "a {}\n",
    added: "b {}\n",
  },
  { run: "shellcheck *.sh", needs: "shellcheck", path: "a.sh", old: "#!/bin/sh\necho $1\n", added: "echo $2\n" },
];

function setUp(verifiers: object[], files: Files) {
  const project = createProject({ ...files, ".gitignore": ".*_cache\n" });
  const entries = verifiers.map((verifier) => ({ name: "lint", atEdit: true, env: TOOLCHAIN_ENV, ...verifier }));
  const config = parseConfig(JSON.stringify({ verifiers: entries }));
  const write = (edits: Files, limitMs = 200_000) => {
    project.write(edits);
    return checkAtEdit(
      project.repo,
      config,
      { ...workingChange(project.repo), paths: Object.keys(edits) },
      "turn",
      limitMs,
    );
  };
  return { project, write };
}

describe.each(CASES)("$run", ({ run, needs, settings, path, old, added }) => {
  test.skipIf(needs && !hasToolchain(needs))("reports the new problem, once, and rewrites nothing", async () => {
    const { project, write } = setUp([{ run }], { ...settings, [path]: old });
    const said = await write({ [path]: old + added });
    expect(said).toContain("1 new problem");
    expect(said).toContain(`${path}:${old.split("\n").length}  `);
    expect(await write({ [path]: old + added })).toBeUndefined();
    expect(project.read(path)).toBe(old + added);
  });
});

describe("any verifier", () => {
  const todos = { run: "false", runFiles: "! grep -H TODO {files}" };

  test.skipIf(!hasToolchain("eslint"))(
    "a new problem on an old line is reported, an old one on an edited line is not",
    async () => {
      const rules = 'module.exports = [{ rules: { "no-unused-vars": 2, "no-var": 2 } }];';
      const { write } = setUp([{ run: "eslint" }], {
        "eslint.config.js": rules,
        "a.js": "const one = 1;\nvar two = one;\nf(two);\n",
      });
      const said = await write({ "a.js": "const one = 1;\nvar two = 2;\nf(two);\n" });
      expect(said).toMatch(/1 new problem.*\n {2}a.js:1 .*no-unused-vars/);
    },
  );

  test("runFiles serves a tool whose output is not known", async () => {
    const { write } = setUp([todos], { "a.js": "// TODO old\n" });
    const said = await write({ "a.js": "// TODO new\n// TODO old\n" });
    expect(said).toMatch(/1 new problem.*\n {2}a.js:\/\/ TODO new$/);
  });

  test("a problem that was fixed is reported again if it comes back", async () => {
    const { write } = setUp([todos], {});
    expect(await write({ "a.js": "// TODO\n" })).toContain("TODO");
    expect(await write({ "a.js": "// Done\n" })).toBeUndefined();
    expect(await write({ "a.js": "// TODO\n" })).toContain("TODO");
  });

  test("past the time limit it is left to Stop, with one line", async () => {
    const { write } = setUp([{ run: "false", runFiles: "sleep 600; : {files}" }], {});
    expect(await write({ "a.js": "1" }, 200)).toBe(
      "truegreen: lint took too long, so it is left to Stop for this turn.",
    );
    expect(await write({ "a.js": "2" }, 200)).toBeUndefined();
  });

  test("without the key it does not run", async () => {
    expect(await setUp([{ ...todos, atEdit: undefined }], {}).write({ "a.js": "// TODO\n" })).toBeUndefined();
  });

  test.each([
    ["a.js", "f();\n", "f();\nif (\n"],
    ["a.py", "f()\n", "f()\ndef (:\n"],
    ["a.json", "{\n}", '{\n"a" 1}'],
  ])("%s that no longer parses is reported with no verifier, once", async (path, before, after) => {
    const { write } = setUp([], { [path]: before });
    expect(await write({ [path]: after })).toBe(`truegreen: ${path} no longer parses (line 2).`);
    expect(await write({ [path]: after })).toBeUndefined();
  });
});
