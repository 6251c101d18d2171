// How often the receipt of a real commit says "GREEN, BUT". Each commit is played as one turn through the hooks.
// HISTORY names a folder of full clones, each under its own name and with its test dependencies installed.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { LAUNCHER } from "./support.mjs";

export const onRequest = true;

const COMMITS = Number(process.env.COMMITS ?? 10);
const ENV = { PATH: process.env.PATH, HOME: process.env.HOME };
const REPOSITORIES = {
  "jshttp/cookie": {
    head: "d19eaa1a2bb9ca43ac0951edd852ba4e88e410e0",
    source: /^index\.js$/,
    tests: /^test\//,
    verifier: { run: "npm test" },
  },
  "tkem/cachetools": {
    head: "28d4506f2a49d781ffbcecb095fa7aba5bb80aff",
    source: /^src\/.*\.py$/,
    tests: /^tests\//,
    verifier: { run: "python3 -m pytest -q", env: { PYTHONPATH: "src" } },
  },
  "pallets/click": {
    head: "2c8cd3ac958a7eb316d67f2d316c27086c4c0369",
    source: /^src\/.*\.py$/,
    tests: /^tests\//,
    verifier: { run: ".venv/bin/python -m pytest -q", env: { PYTHONPATH: "src" } },
  },
  "spf13/pflag": {
    head: "5fdac2d16c16d60605cb8baa887e8c5c38ef623f",
    source: /(?<!_test)\.go$/,
    tests: /_test\.go$/,
    verifier: { run: "go test ./..." },
  },
};

export default function receipts() {
  const folder = process.env.HISTORY;
  const names = Object.keys(REPOSITORIES).filter((name) => name.includes(process.env.ONLY ?? ""));
  const missing = names.filter((name) => !folder || !existsSync(join(folder, basename(name))));
  if (missing.length > 0) throw new Error(`Set HISTORY to a folder that holds clones of ${missing.join(", ")}.`);
  const heads = names.flatMap((name) => headsOf(join(folder, basename(name)), REPOSITORIES[name]));
  const count = (head) => heads.filter((one) => one === head).length;
  return [
    ...[...new Set(heads)].map((head) => ({ name: head, value: count(head), unit: `of ${heads.length} commits` })),
    { name: 'share of "GREEN, BUT"', value: count("GREEN, BUT") / heads.length, unit: "", limit: 0.25 },
  ];
}

/** Plays the latest commits that change both source and tests. Prints each receipt, as only reading it shows it true. */
function headsOf(clone, { head, source, tests, verifier }) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "truegreen-bench-")));
  const git = (...args) => execFileSync("git", args, { cwd: root, env: ENV, encoding: "utf8", maxBuffer: 2 ** 28 });
  const hook = (event, fields) => {
    const input = JSON.stringify({ session_id: "bench", cwd: root, hook_event_name: event, ...fields });
    return JSON.parse(
      spawnSync(process.execPath, [LAUNCHER, "claude"], { cwd: root, env: ENV, input, encoding: "utf8" }).stdout ||
        "{}",
    );
  };
  try {
    cpSync(realpathSync(clone), root, { recursive: true, verbatimSymlinks: true });
    const commits = git("log", "--no-merges", "-400", "--format=%x00%h %s", "--name-only", head)
      .split("\0")
      .map((entry) => entry.trim().split(/\n+/))
      .filter(([, ...paths]) => [source, tests].every((pattern) => paths.some((path) => pattern.test(path))));
    return commits.slice(0, COMMITS).map(([title]) => {
      const [commit] = title.split(" ");
      git("checkout", "-qf", "--detach", `${commit}^`);
      git("clean", "-qfd");
      rmSync(join(root, ".git/truegreen"), { recursive: true, force: true });
      writeFileSync(join(root, "truegreen.json"), JSON.stringify({ verifiers: [verifier] }));
      const call = { tool_name: "Bash", tool_input: { command: "./change.sh" }, tool_use_id: "call" };
      hook("SessionStart");
      hook("UserPromptSubmit", { prompt: "Make the change." });
      hook("PreToolUse", call);
      git("read-tree", "-u", "--reset", commit);
      hook("PostToolUse", call);
      const stop = (isRepeat) => hook("Stop", { last_assistant_message: "Done.", stop_hook_active: isRepeat });
      let answer = stop(false);
      const wasHeld = answer.decision === "block";
      while (answer.decision === "block") answer = stop(true);
      const receipt = answer.systemMessage ?? "";
      console.log(`    ${basename(clone)} ${title}${wasHeld ? " (held)" : ""}\n${receipt.replace(/^/gm, "      ")}`);
      return (
        /^truegreen: (GREEN, BUT|GREEN|NO NEW FAILURES|NOT GREEN|NOT VERIFIED)/m.exec(receipt)?.[1] ?? "no receipt"
      );
    });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
