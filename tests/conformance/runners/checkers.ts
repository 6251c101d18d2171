import { join } from "node:path";
import { CHECKOUT, type Files } from "../../support/project.ts";
import { CURRENT_BIN, CURRENT_MODULES, TOOLCHAIN_MODULES, type Toolchain } from "../../support/toolchains.ts";

/** A project in which `file` has one old error, and another file has one too. `added` brings in a new one. */
export interface Checker {
  runner: string;
  needs?: Toolchain;
  run: string;
  modules?: string;
  bin?: string;
  file: string;
  files: Files;
  /** Goes at the end of the file. */
  added: string;
  code?: string;
  /** It has no command for single files. */
  checksWhole?: boolean;
}

const script = (lint: string) => ({ "package.json": JSON.stringify({ scripts: { lint } }) });
const twice = (file: string, other: string, text: string) => ({ file, files: { [file]: text, [other]: text } });
const inScript = (lint: string, config: Files, { file, files }: ReturnType<typeof twice>) => ({
  run: "npm run lint",
  file,
  files: { ...files, ...config, ...script(lint) },
});

const DEBUGGER = twice("src/[id]/it's.js", "src/b.js", "debugger;\n");
const eslint = {
  ...inScript(
    "eslint src --max-warnings 0",
    { "eslint.config.js": 'module.exports = [{ rules: { "no-debugger": "error", "no-undef": "warn" } }];\n' },
    DEBUGGER,
  ),
  runner: "eslint",
  added: "fresh();\n",
  code: "no-undef",
};
const PYTHON = { ...twice("src/it's (a).py", "src/b.py", "OLD = old\n"), added: "FRESH = fresh\n", code: "F821" };
const GO = 'package a\n\nimport "fmt"\n\nfunc Old() { fmt.Printf("%d", "a") }\n';

export const CHECKERS: Record<string, Checker> = {
  tsc: {
    ...twice("a.ts", "b.ts", 'export const old: number = "1";\n'),
    runner: "typescript",
    run: `"${join(CHECKOUT, "node_modules/.bin/tsc")}" --noEmit a.ts b.ts`,
    added: "export const fresh: string = 1;\n",
    code: "TS2322",
    checksWhole: true,
  },
  mypy: {
    ...twice("a.py", "b.py", 'old: int = "1"\n'),
    runner: "mypy",
    needs: "mypy",
    run: "mypy a.py b.py",
    added: "fresh: str = 1\n",
    code: "assignment",
    checksWhole: true,
  },
  eslint: { ...eslint, needs: "eslint", modules: TOOLCHAIN_MODULES },
  "eslint, current": { ...eslint, needs: "current", modules: CURRENT_MODULES, bin: CURRENT_BIN },
  oxlint: {
    ...inScript("oxlint -D no-debugger -D no-eval src", {}, DEBUGGER),
    runner: "oxlint",
    needs: "oxlint",
    modules: TOOLCHAIN_MODULES,
    added: 'eval("1");\n',
    code: "eslint(no-eval)",
  },
  biome: {
    ...inScript("biome lint src", { "biome.json": "{}\n" }, DEBUGGER),
    runner: "biome",
    modules: join(CHECKOUT, "node_modules"),
    added: 'eval("1");\n',
    code: "lint/security/noGlobalEval",
  },
  stylelint: {
    ...inScript(
      "stylelint 'src/**/*.css'",
      { ".stylelintrc.json": '{ "rules": { "block-no-empty": true, "color-no-invalid-hex": true } }' },
      twice("src/[id]/it's.css", "src/b.css", "a {}\n"),
    ),
    runner: "stylelint",
    needs: "stylelint",
    modules: TOOLCHAIN_MODULES,
    added: "b { color: #ggg; }\n",
    code: "color-no-invalid-hex",
  },
  shellcheck: {
    ...twice("tools/it's (a).sh", "tools/b.sh", "#!/bin/sh\ncd old\n"),
    runner: "shellcheck",
    needs: "shellcheck",
    run: "shellcheck -S style tools/*.sh",
    added: "echo $1\n",
    code: "SC2086",
  },
  ruff: { ...PYTHON, runner: "ruff", needs: "ruff", run: "ruff check --select F src" },
  flake8: { ...PYTHON, runner: "flake8", needs: "flake8", run: "flake8 --max-line-length 100 src" },
  rubocop: {
    ...twice("lib/it's (a).rb", "lib/b.rb", "old = 1\n"),
    runner: "rubocop",
    needs: "rubocop",
    run: "rubocop --only Lint --cache false lib",
    added: "byebug\n",
    code: "Lint/Debugger",
  },
  "go vet": {
    runner: "go vet",
    needs: "go",
    run: "go vet ./...",
    file: "a/a.go",
    files: { "go.mod": "module example.com/shop\n\ngo 1.19\n", "a/a.go": GO, "b/b.go": GO },
    added: 'func Fresh() { fmt.Printf("%s", 1) }\n',
  },
};
