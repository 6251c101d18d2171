import { chmodSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "../../../src/cli/program.ts";
import { findProgram } from "../../../src/core/find-program.ts";
import { createAgent } from "../../support/agent.ts";
import { CHECKOUT, createProject, type Project, writeFiles } from "../../support/project.ts";
import { contractOf, criterion, FILE } from "../contract/support.ts";
import { CART_TEST, cart } from "../runs/support.ts";
import { commandsShownIn, pages } from "./shown-commands.ts";

const SID = "s-83ev4wwesbwnhnp";
const TEST_COMMAND =
  "node --test --experimental-test-coverage --test-reporter=tap --test-reporter-destination=stdout --test-reporter=lcov --test-reporter-destination=lcov.info";

/** What a word in capitals stands for. A page that uses another one fails until it is added here. */
const PLACEHOLDERS: Record<string, string> = {
  CMD: "npm test",
  COMMAND: "npm test",
  F: "src/cart.js",
  FILE: "src/cart.js",
  ID: "7f3a09c1",
  KIND: "skip",
  NAME: "total",
  PATH: "src/cart.js",
  REV: "HEAD",
  SID,
  TASK: "Fix the discount",
  TEXT: "Fix the discount",
  TITLE: "Totals are never negative",
};

/** The files that the pages name. Tests are green, with an uncommitted fix in src/cart.js. */
const FILES = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
  "truegreen.json": JSON.stringify({
    verifiers: [{ run: "npm test", runCoverage: TEST_COMMAND, coverageReport: "lcov.info" }],
  }),
  ".gitignore": "lcov.info\n",
  "src/cart.js": cart({ tax: true }),
  "src/cli.js": 'import { total } from "./cart.js";\nconsole.log(total(Number(process.argv[2])));\n',
  "test/cart.test.js": CART_TEST,
  "specs/refunds.md": `---\nsid: ${SID}\nkind: rule\nowner: owner@example.com\nstatus: unchecked\n---\n# Refunds never exceed the amount paid\n`,
  "docs/prd.md": "- R1: A code takes a tenth off.\n- R2: Tax is a fifth.\n",
  [FILE]: contractOf(
    [
      criterion("C1", { requirements: ["R1"], verifier: "npm test", targets: ["src/cart.js::total"] }),
      criterion("C2", { requirements: ["R2"], verifier: "npm test" }),
    ],
    { prd: "docs/prd.md" },
  ),
  "units.json": JSON.stringify({ units: ["cart", "tax"].map((id) => ({ id, paths: [`src/${id}/`] })) }),
};

/** What must have happened before a command makes sense. May give the id that stands in for the page's. */
const PREPARATIONS: [RegExp, (project: Project) => unknown][] = [
  [/^ledger (?!init)/, (project) => project.run(["ledger", "init", "--task", "Fix the discount"])],
  [/^contract (?:verify-attest|restore)/, (project) => project.run(["contract", "attest"])],
  [/^checkpoint restore/, (project) => ["start", "green"].map((label) => project.run(["checkpoint", "save", label]))],
  [/^partition merge/, (project) => project.run(["partition", "start", "--units", "units.json"])],
  [/^approve/, refuseASkip],
  [/^memory note/, learnAFix],
  [/--write-stub/, (project) => project.write({ "src/tax.js": "export const rate = () => 0.2;\n" })],
];

/** These need a client, which the real-client suite has. Here they must get as far as looking for one. */
const NEEDS_A_CLIENT = /^(?:un)?install\b/;

const shown = new Map(
  pages().flatMap(({ path, text }) => commandsShownIn(text).map((args) => [args.join(" "), { args, path }])),
);

test("the scan finds each way of showing a command", () => {
  const page =
    "Run `truegreen a 'b c'`, not `truegreen.json`.\n```sh\ncd x && npx truegreen d # why\n```\n```\ntruegreen refused\n$ truegreen e [--f <rev> | -g]\n```\n";
  expect(commandsShownIn(page)).toEqual([["d"], ["e", "--f", "REV"], ["a", "b c"]]);
  expect([...shown.keys()]).toContain("ledger report");
});

test.each([...shown].map(([line, { args, path }]) => [line, path, args] as const))(
  "truegreen %s (%s)",
  (line, _, args) => {
    const project = preparedProject();
    const id = PREPARATIONS.find(([pattern]) => pattern.test(line))?.[1](project);
    const filled = args.map((word, at) => {
      const isPlaceholder = /^[A-Z]+$/.test(word) && word !== "HEAD" && args[at - 1] !== "--state";
      if (isPlaceholder) expect(PLACEHOLDERS, "the placeholders").toHaveProperty(word);
      const value = (isPlaceholder && PLACEHOLDERS[word]) || word;
      return typeof id === "string" && /^[0-9a-f]{4,8}$/.test(value) ? id : value;
    });
    const { status, stdout, stderr } = project.run(isOnlyAName(args) ? [...args, "--help"] : filled);
    if (NEEDS_A_CLIENT.test(line) && status === 2) expect(stderr).toMatch(/claude.*codex/is);
    else expect([0, 1], stderr + stdout).toContain(status);
    expect(stderr).not.toMatch(/^\s+at /m);
  },
);

test.each(pages())("$path links only to files that exist", ({ path, text }) => {
  const links = [...text.matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)].map(([, link = ""]) =>
    normalize(join(dirname(path), link)),
  );
  expect(links.filter((link) => !existsSync(join(CHECKOUT, link)))).toEqual([]);
});

function refuseASkip(project: Project) {
  const { refusal = "" } = createAgent(project).begin().edit("test/cart.test.js", 'test("adds', 'test.skip("adds');
  return /\b[0-9a-f]{8}\b/.exec(refusal)?.[0];
}

function learnAFix(project: Project) {
  for (const total of [false, true]) {
    project.write({ "src/cart.js": cart({ total, tax: true }) });
    project.run(["verify", "src/cart.js"]);
  }
}

/** Its PATH holds no client, so that nothing here can touch a real one. */
function preparedProject() {
  const project = createProject(FILES);
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  project.write({ "src/cart.js": cart({ total: true, tax: true }) });
  const bin = join(project.home, "bin");
  mkdirSync(bin);
  for (const name of ["git", "sh"]) symlinkSync(findProgram(name) ?? name, join(bin, name));
  symlinkSync(process.execPath, join(bin, "node"));
  // The real npm takes longer to start than the tests take to run.
  writeFiles(bin, { npm: "#!/bin/sh\nexec node --test\n" });
  chmodSync(join(bin, "npm"), 0o755);
  project.env.PATH = bin;
  return project;
}

/** Prose may name a command without what it needs, as in "`truegreen spec confirm` writes this file". */
function isOnlyAName(args: readonly string[]) {
  let command: Command | undefined = createProgram();
  for (const word of args) command = command?.commands.find((one) => one.name() === word);
  if (!command) return false;
  const needsMore =
    command.registeredArguments.some(({ required }) => required) || command.options.some(({ mandatory }) => mandatory);
  return needsMore || command.commands.length > 0;
}
