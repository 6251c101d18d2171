#!/usr/bin/env node
// The hook for the pre-commit framework. That installs Node hooks with `npm install -g`, which gives a git checkout no
// devDependencies to build with, so this builds the framework's own clone on first use.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const bin = join(root, "dist", "truegreen.cjs");

if (!existsSync(bin)) {
  // Through a shell, because npm is a .cmd file on Windows.
  const command = "npm ci --ignore-scripts --include=dev --no-audit --no-fund && npm run build";
  const { status, stdout, stderr } = spawnSync(command, { cwd: root, shell: true, encoding: "utf8" });
  if (status !== 0) {
    console.error(`${stdout}${stderr}truegreen could not be built in ${root}, so this commit was not checked.`);
    process.exit(2);
  }
}

process.exitCode = spawnSync(process.execPath, [bin, ...command()], { stdio: "inherit" }).status ?? 2;

function command() {
  const args = process.argv.slice(2);
  if (args[0] === "trailers") return args;
  // `pre-commit run --from-ref A --to-ref B` and the pre-push stage name a range, and stage nothing.
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to } = process.env;
  if (from && to) return ["check", `--base=${from}`, `--head=${to}`, ...args];
  const isStaged = spawnSync("git", ["diff", "--cached", "--quiet"]).status !== 0;
  if (!isStaged) console.log("truegreen judges changes, and nothing is staged. In CI, use --from-ref and --to-ref.");
  return ["check", "--staged", ...args];
}
