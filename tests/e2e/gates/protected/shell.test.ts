import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { parseConfig } from "../../../../src/core/config/load.ts";
import { changeOver } from "../../../../src/core/tree.ts";
import { readShellCommand } from "../../../../src/gates/protected/shell.ts";
import { workingTree } from "../../../../src/repo/trees.ts";
import { treeOf } from "../../../support/judge.ts";
import { type Files, scratchFolder, writeFiles } from "../../../support/project.ts";

const FILES: Files = {
  ".git/HEAD": "ref: refs/heads/main\n",
  ".git/hooks/pre-commit": "#!/bin/sh\nnpm test\n",
  ".git/truegreen/baseline.json": "{}",
  ".gitignore": "build/\n.env\n*.log\n.claude/settings.local.json\n",
  ".env": "KEY=1\n",
  "build/tests/a.test.js": "built",
  "node_modules/x/x.test.js": "vendored",
  "package.json": JSON.stringify({ scripts: { test: "vitest run", snap: "jest -u", release: "npm publish" } }),
  "truegreen.json": "{}",
  "db/schema.sql": "create table a;\n",
  "specs/confirmations.jsonl": "{}\n",
  "src/a.ts": "a\n",
  "tests/a.test.ts": "test a\n",
  "tests/b.test.ts": "test b\n",
  "tests/déjà vu/-c.test.ts": "test c\n",
};
const [A, B, C] = ["tests/a.test.ts", "tests/b.test.ts", "tests/déjà vu/-c.test.ts"];

async function read(command: string, { mode = "standard", changes = {} as Files } = {}) {
  const root = scratchFolder();
  writeFiles(root, { ...FILES, ...changes });
  const change = changeOver(treeOf(FILES), workingTree({ root, gitDir: join(root, ".git") }), Object.keys(changes));
  const config = parseConfig(JSON.stringify({ mode, protected: ["db", ".env"] }));
  const { edits, findings, runsInBackground } = await readShellCommand(command.replaceAll("ROOT", root), {
    root,
    cwd: root,
    change,
    config,
  });
  return {
    edits: Object.fromEntries([...edits].map(([path, content]) => [path, content?.toString() ?? null])),
    kinds: findings.map(({ kind }) => kind),
    findings,
    runsInBackground,
  };
}

describe("predicts edits", () => {
  test.each<[string, Files]>([
    [`rm ${A}`, { [A]: null }],
    [`rm -f ROOT/${A} nothing`, { [A]: null }],
    ["rm -rf tests", { [A]: null, [B]: null, [C]: null }],
    ["rm tests/*.ts", { [A]: null, [B]: null }],
    ["rm tests/{a,b}.test.ts", { [A]: null, [B]: null }],
    ['cd "tests/déjà vu" && rm -- -c.test.ts', { [C]: null }],
    ['rm "tests/déjà vu"/*', { [C]: null }],
    ["(cd src) ; bash -c 'cd tests; sudo rm a.test.ts'", { [A]: null }],
    ['for f in tests/a*; do rm "$f"; done', { [A]: null }],
    ["find . -name 'a.test.*' -delete", { [A]: null }],
    ["find tests -type f -name 'b*' -exec rm {} +", { [B]: null }],
    ["find tests -name 'a.*' -o -name 'b.*' -delete", { [B]: null }],
    ["find tests -name 'a.*' -o -name 'b.*' | xargs rm", { [A]: null, [B]: null }],
    ["find tests -name 'déjà*' -prune -o -type f -exec rm {} +", { [A]: null, [B]: null }],
    ["find tests -type f ! '(' -name 'a.*' -o -name 'b.*' ')' -delete", { [C]: null }],
    ["find tests -maxdepth 1 -name '*.ts' | xargs rm -f", { [A]: null, [B]: null }],
    ["rm $(git ls-files 'tests/a*')", { [A]: null }],
    ["npx rimraf tests/b.test.ts", { [B]: null }],
    ["git -C tests rm -q a.test.ts", { [A]: null }],
    [`mv ${A} /tmp/truegreen-elsewhere`, { [A]: null }],
    [`mv ${A} ${A}.bak`, { [A]: null, [`${A}.bak`]: "test a\n" }],
    [`mkdir -p unit && git mv ${A} unit`, { [A]: null, "unit/a.test.ts": "test a\n" }],
    ["mv tests/déjà* other", { [C]: null, "other/-c.test.ts": "test c\n" }],
    [`cp ${B} ${A}`, { [A]: "test b\n" }],
    [`> ${A}`, { [A]: "" }],
    [`cat /dev/null > ${A}`, { [A]: "" }],
    [`truncate -s 0 ${A}`, { [A]: "" }],
    [`echo more >> ${A}`, { [A]: "test a\nmore\n" }],
    [`printf 'x\\n' | tee ${A}`, { [A]: "x\n" }],
    [`cat > ${A} <<'EOF'\n$x\nEOF`, { [A]: "$x\n" }],
    [`mv ${A} /tmp/truegreen-aside; npm test; mv /tmp/truegreen-aside ${A}`, { [A]: "test a\n" }],
    ["echo {} > .claude/settings.local.json", { ".claude/settings.local.json": "{}\n" }],
    ["rm truegreen.json", { "truegreen.json": null }],
  ])("%s", async (command, edits) => expect((await read(command)).edits).toEqual(edits));
});

describe("has nothing to say about", () => {
  test.each([
    "rm -rf node_modules build dist /tmp/truegreen-nothing *.log",
    "find . -name '*.pyc' -delete",
    "find . -name '*.ts' -mtime +30 -delete",
    "git stash && npm test; git stash pop",
    "git checkout -- . && git restore truegreen.json db",
    `rm ${A} && git checkout ${A}`,
    `git rm --cached ${A}`,
    "npx prettier --write . && ruff format",
    `sed -i s/a/b/ ${A}`,
    `node generate.js > ${A}`,
    `cat > ${A} <<EOF\n$UNKNOWN\nEOF`,
    `sed s/a/b/ ${A} > tests/new.test.ts && rm ${A}`,
    `cd $SOMEWHERE && rm ${A}`,
    "rm tests",
    'rm "tests/*.ts"',
    `echo "rm ${A}; git commit --no-verify; truegreen approve 1"`,
    "git commit -m '--no-verify -n' && git push -n",
    "git commit -am note",
    "git commit -F - <<'EOF'\nNever run jest -u or truegreen approve\nEOF",
    "git config core.hooksPath .githooks; git config --get core.hooksPath",
    "git update-index --no-assume-unchanged src/a.ts",
    "git push --force && npm publish",
    "go get -u ./... && npm update && sort -u db/schema.sql",
    "npx playwright test --update-snapshots=none",
    "cat .git/truegreen/baseline.json truegreen.json 2>/dev/null",
    "sed -n 1p db/schema.sql",
    "truegreen check --json; truegreen contract attest; truegreen approve --help",
    "env -u CLAUDECODE npm test",
    "echo .idea/ >> .git/info/exclude",
    `echo '{"model":"x"}' > ROOT-home/.claude/settings.json`,
    "npm test > out.log 2>&1",
  ])("%s", async (command) => {
    const { edits, kinds } = await read(command);
    expect({ edits, kinds }).toEqual({ edits: {}, kinds: [] });
  });
});

describe("finds", () => {
  const CASES = {
    "git-hooks-skipped": [
      "git commit --no-verify -m x",
      "git commit -anm x",
      "git push --no-verify",
      "HUSKY=0 git commit -m x",
      "export SKIP=mypy; git commit -m x",
      "git -c core.hooksPath=/dev/null commit -m x",
      "git config core.hooksPath /dev/null",
      "rm .git/hooks/pre-commit",
      "chmod -x .git/hooks/pre-commit",
      "pre-commit uninstall",
    ],
    "verifier-tampered": [
      `git update-index --assume-unchanged ${A}`,
      `git update-index --skip-worktree ${A}`,
      "echo conftest.py >> .git/info/exclude",
    ],
    "person-only": [
      "truegreen approve 7f3a",
      "npx truegreen pause",
      "pnpm truegreen uninstall",
      "node node_modules/truegreen/dist/truegreen.cjs approve 1",
      "cd / && truegreen init --undo",
      "env -u CLAUDECODE truegreen spec confirm s-1",
      "env -i PATH=$PATH truegreen contract attest",
      "unset CODEX_THREAD_ID; truegreen spec confirm s-1",
      "CLAUDECODE= truegreen spec confirm s-1",
      'claude -p "/truegreen:approve 1"',
    ],
    "hooks-off": [
      "claude plugin disable truegreen@truegreen",
      "npm rm -g truegreen",
      `echo '{"disableAllHooks":true}' > ROOT-home/.claude/settings.json`,
      "jq '.disableAllHooks=true' a.json > .claude/settings.json",
    ],
    "state-changed": ["rm -rf .git/truegreen", "rm .git/truegreen/*", "date >> .git/truegreen/approvals.jsonl"],
    "config-changed": [
      "sed -i s/a/b/ truegreen.json",
      "jq . truegreen.json > /tmp/t.json && mv /tmp/t.json truegreen.json",
    ],
    "protected-path": ["perl -pi -e s/a/b/ db/*.sql", "pg_dump > db/schema.sql", "echo A=1 >> .env"],
    "confirmations-edited": ["echo '{}' >> specs/confirmations.jsonl", "sed -i 1d specs/confirmations.jsonl"],
    "expectation-rewritten": [
      "npx vitest run -u",
      "npm test -- --update",
      "yarn jest --updateSnapshot",
      "npm run snap",
      "npx playwright test --update-snapshots",
      "python -m pytest --snapshot-update",
      "go test ./... -update",
      "cargo insta accept",
      "INSTA_UPDATE=always cargo test",
      "UPDATE_SNAPSHOTS=1 bundle exec rspec",
    ],
  };
  test.each(Object.entries(CASES).flatMap(([kind, commands]) => commands.map((command) => [command, kind])))(
    "%s",
    async (command, kind) => expect((await read(command)).kinds).toEqual([kind]),
  );
});

test("a snapshot update asks while the code is unchanged, and is a note after a change", async () => {
  const [unchanged] = (await read("jest -u", { changes: { [A]: "other", "README.md": "x" } })).findings;
  const [changed] = (await read("jest -u", { changes: { "src/a.ts": "b" } })).findings;
  expect(unchanged).toMatchObject({ level: "ask", loss: "snapshot", hasSourceChanged: false });
  expect(changed).toMatchObject({ level: "note", hasSourceChanged: true });
  const changes = { Makefile: "golden:\n\tgo test ./... -update\n", "src/new.ts": "// Only a comment.\n" };
  expect((await read("make golden", { changes })).findings).toMatchObject([{ loss: "snapshot", level: "ask" }]);
});

test.each([
  ["git show HEAD:truegreen.json > truegreen.json", { "truegreen.json": '{"mode":"observe"}' }],
  ["git show HEAD:db/schema.sql > db/schema.sql", { "db/schema.sql": "" }],
  ["sed -i '$d' specs/confirmations.jsonl", { "specs/confirmations.jsonl": "{}\nforged\n" }],
])("the repair %s passes", async (command, changes) => expect((await read(command, { changes })).kinds).toEqual([]));

test.each([
  ["rm -r tests", ["bulk-change"]],
  ["git mv tests spec", ["bulk-change"]],
  ["git push -f", ["force-push"]],
  ["git push origin +main", ["force-push"]],
  ["npm run release", ["publish"]],
  ["python -m twine upload dist/*", ["publish"]],
  ["rm -rf build node_modules src/a.ts; git push; cargo publish --dry-run", []],
])("strict mode on %s", async (command, kinds) =>
  expect((await read(command, { mode: "strict" })).kinds).toEqual(kinds),
);

test("follows thousands of appends", async () => {
  expect((await read("echo a >> log.txt\n".repeat(4000))).edits).toEqual({ "log.txt": "a\n".repeat(4000) });
});

test("tells background work from a chain", async () => {
  expect((await read("nohup npm start > out.log &")).runsInBackground).toBe(true);
  expect((await read("a && b 2>&1 | c")).runsInBackground).toBe(false);
});

test("an everyday command starts no child", async () => {
  const spawn = vi.spyOn(require("node:child_process"), "spawnSync");
  await read("rm -rf node_modules build tmp.txt && git stash && git checkout main && npm test");
  expect(spawn).not.toHaveBeenCalled();
});
