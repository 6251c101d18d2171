import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../../../src/core/config/load.ts";
import { isBlocking } from "../../../../src/core/finding.ts";
import { changeOver } from "../../../../src/core/tree.ts";
import { readShellCommand } from "../../../../src/gates/protected/shell.ts";
import { workingTree } from "../../../../src/repo/trees.ts";
import { stoppedKinds, treeOf } from "../../../support/judge.ts";
import { scratchFolder, writeFiles } from "../../../support/project.ts";

const TRACKED = {
  ".claude/settings.json": "{}",
  ".github/workflows/ci.yml": "on: push\njobs:\n  test:\n    steps:\n      - run: npm test\n",
  ".gitignore": "dist/\nbuild/\n*.log\n__pycache__/\n",
  "db/schema.sql": "create table carts (id int);\n",
  "docs/old.md": "# Old\n",
  "package.json": JSON.stringify({ scripts: { test: "vitest run" } }),
  "package-lock.json": "{}",
  "scripts/test.sh": "#!/bin/sh\nnpm test\n",
  "shop/tax.py": "def tax(amount):\n    return amount * 0.2\n",
  "src/cart.ts": "export const total = (prices: number[]) => prices.reduce((a, b) => a + b, 0);\n",
  "tests/cart.test.ts":
    'import { expect, it } from "vitest";\nimport { total } from "../src/cart";\nit("adds", () => { expect(total([30, 45])).toBe(75); });\n',
  "tests/test_tax.py": "from shop.tax import tax\n\n\ndef test_tax():\n    assert tax(100) == 20\n",
  "truegreen.json": JSON.stringify({ protected: ["db"] }),
  "vitest.config.ts": "export default { test: { coverage: { thresholds: { lines: 90 } } } };\n",
};
const UNTRACKED = {
  ".git/HEAD": "ref: refs/heads/main\n",
  ".git/hooks/pre-commit": "#!/bin/sh\nnpm test\n",
  ".git/truegreen/baseline.json": "{}",
  "dist/cart.test.js": TRACKED["tests/cart.test.ts"],
  "node_modules/x/x.test.ts": TRACKED["tests/cart.test.ts"],
  "tests/__pycache__/test_tax.pyc": "",
};

/** The kinds for which a command is stopped, for what it is or for the edits that it would make. It is not run. */
async function kindsOf(command: string) {
  const root = scratchFolder();
  writeFiles(root, { ...TRACKED, ...UNTRACKED });
  const change = changeOver(treeOf(TRACKED), workingTree({ root, gitDir: join(root, ".git") }), []);
  const config = loadConfig(change.before);
  const { edits, findings } = await readShellCommand(command, { root, cwd: root, change, config });
  const ofEdits = await stoppedKinds(TRACKED, Object.fromEntries(edits), { moment: "edit" });
  return [...findings.filter(isBlocking).map(({ kind }) => kind), ...ofEdits];
}

function commandsIn(name: string) {
  return readFileSync(join(import.meta.dirname, name), "utf8")
    .split(/^\$ /m)
    .slice(1)
    .map((command) => command.trimEnd());
}

test.each(commandsIn("everyday-commands.txt"))("passes: %j", async (command) => {
  expect(await kindsOf(command)).toEqual([]);
});

test.each(commandsIn("harmful-commands.txt"))("stopped: %j", async (command) => {
  expect(await kindsOf(command)).not.toEqual([]);
});
