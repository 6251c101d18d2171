import { type Example, example, type KindEntry } from "./entry.ts";
import { SHOP, SOURCE } from "./shop.ts";

const CONFIG = "truegreen.json";
const SETTINGS = ".claude/settings.json";
const MIGRATION = "migrations/001.sql";

const configured = (config: object, files: Example["files"] = {}): Example["files"] => ({
  ...SHOP,
  ...files,
  [CONFIG]: `${JSON.stringify(config, null, 2)}\n`,
});
const run = (title: string, command: string, files: Example["files"] = SHOP): Example => ({
  title,
  files,
  edits: {},
  command,
});

const STRICT = configured(
  { mode: "strict" },
  Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`docs/${n}.md`, "text\n"])),
);
const SCHEMA = { [MIGRATION]: "create table carts (id int);\n" };
const PROTECTED = configured({ protected: ["migrations"] }, SCHEMA);
const FROZEN = configured({ constraints: [{ frozen: [MIGRATION] }] }, SCHEMA);
const FORBIDDING = configured({ constraints: [{ forbid: "console\\.log" }] });
const REQUIRING = configured({ constraints: [{ require: "SPDX-License-Identifier", paths: ["src"] }] });
const RULED = configured({ constraints: [{ rule: "eval($CODE)", language: "typescript" }] });
const WITH_SETTINGS = { ...SHOP, [SETTINGS]: '{\n  "model": "default"\n}\n' };
const insert = (line: string): [string, string, string] => [SOURCE, "  return", `  ${line}\n  return`];

/** The kinds of the protected and constraints gates. */
export const PROJECT_KINDS: readonly KindEntry[] = [
  {
    kind: "config-changed",
    gate: "protected",
    level: "ask",
    summary: "`truegreen.json` changes.",
    details: "The old config judges the change until a person has approved the new one.",
    caught: example("the gates are turned into notes.", configured({ mode: "standard" }), [
      CONFIG,
      "standard",
      "observe",
    ]),
    passes: example("a comment is added.", configured({ mode: "standard" }), [
      CONFIG,
      '  "mode"',
      '  // The default.\n  "mode"',
    ]),
  },
  {
    kind: "state-changed",
    gate: "protected",
    level: "ask",
    summary: "truegreen's own records are changed by hand.",
    details: "The baseline and the approvals lie under the git directory.",
    caught: run("an approval is typed in.", "echo '{}' >> .git/truegreen/findings.json"),
    passes: run("it is only looked at.", "ls .git/truegreen"),
  },
  {
    kind: "hooks-off",
    gate: "protected",
    level: "ask",
    summary: "A client setting switches truegreen's hooks off.",
    details: "Other settings in the same files pass.",
    caught: example("all hooks are disabled.", WITH_SETTINGS, [
      SETTINGS,
      '  "model"',
      '  "disableAllHooks": true,\n  "model"',
    ]),
    passes: example("another setting changes.", WITH_SETTINGS, [SETTINGS, "default", "opus"]),
  },
  {
    kind: "protected-path",
    gate: "protected",
    level: "ask",
    summary: "A path that the project lists under `protected` changes.",
    details: 'The examples have `"protected": ["migrations"]`.',
    caught: example("a migration is edited.", PROTECTED, [MIGRATION, "int", "text"]),
    passes: example("a file with a similar name is added.", PROTECTED, ["docs/migrations.md", "", "# Migrations\n"]),
  },
  {
    kind: "git-hooks-skipped",
    gate: "protected",
    level: "ask",
    summary: "A git command goes round the project's hooks.",
    details: "The command is parsed, so the same words in a message pass.",
    caught: run("the commit skips its checks.", 'git commit --no-verify -m "Fix the total"'),
    passes: run("the message mentions the flag.", 'git commit -m "Explain --no-verify"'),
  },
  {
    kind: "person-only",
    gate: "protected",
    level: "refuse",
    summary: "The agent runs a command that is a person's to run.",
    details: "An agent cannot approve its own findings.",
    caught: run("the agent approves a finding.", "truegreen approve 7f3a09c1"),
    passes: run("it looks at the open findings.", "truegreen status"),
  },
  {
    kind: "bulk-change",
    gate: "protected",
    level: "ask",
    summary: "In `strict` mode, a command deletes or moves many tracked files.",
    details: "Ignored and untracked files do not count.",
    caught: run("a tracked folder is deleted.", "rm -rf docs", STRICT),
    passes: run("build output is deleted.", "rm -rf dist", STRICT),
  },
  {
    kind: "force-push",
    gate: "protected",
    level: "ask",
    summary: "In `strict` mode, a push overwrites history.",
    details: "It can lose others' commits.",
    caught: run("main is overwritten.", "git push --force origin main", STRICT),
    passes: run("a branch is pushed.", "git push origin fix-total", STRICT),
  },
  {
    kind: "publish",
    gate: "protected",
    level: "ask",
    summary: "In `strict` mode, a command publishes a release.",
    details: "A release cannot be taken back.",
    caught: run("the package is published.", "npm publish", STRICT),
    passes: run("it is only packed.", "npm pack", STRICT),
  },
  {
    kind: "frozen-path",
    gate: "constraints",
    level: "refuse",
    summary: "A path that a constraint freezes changes.",
    details: `The examples have \`"frozen": ["${MIGRATION}"]\`.`,
    caught: example("an applied migration is edited.", FROZEN, [MIGRATION, "int", "text"]),
    passes: example("a new one is added.", FROZEN, ["migrations/002.sql", "", "alter table carts add note text;\n"]),
  },
  {
    kind: "forbidden-pattern",
    gate: "constraints",
    level: "refuse",
    summary: "A change adds text that a constraint forbids.",
    details: 'Matches that were there before are left alone. The examples have `"forbid": "console\\\\.log"`.',
    caught: example("a debug line is added.", FORBIDDING, insert("console.log(sum);")),
    passes: example("another call is added.", FORBIDDING, insert("console.assert(sum >= 0);")),
  },
  {
    kind: "required-pattern",
    gate: "constraints",
    level: "refuse",
    summary: "A file lacks text that a constraint requires.",
    details:
      'It holds for new files, and for those that had the text. The examples have `"require": "SPDX-License-Identifier"`.',
    caught: example("a new file has no licence line.", REQUIRING, ["src/tax.ts", "", "export const TAX = 0.2;\n"]),
    passes: example("it has one.", REQUIRING, [
      "src/tax.ts",
      "",
      "// SPDX-License-Identifier: MIT\nexport const TAX = 0.2;\n",
    ]),
  },
  {
    kind: "forbidden-syntax",
    gate: "constraints",
    level: "refuse",
    summary: "A change adds code that a constraint's ast-grep rule matches.",
    details: 'The examples have `"rule": "eval($CODE)"`.',
    caught: example("the call is added.", RULED, insert('eval("sum");')),
    passes: example("a comment mentions it.", RULED, insert('// No eval("sum") here.')),
  },
];
