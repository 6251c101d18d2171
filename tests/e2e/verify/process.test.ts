import { spawn } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parseConfig } from "../../../src/core/config/load.ts";
import { verifierOf } from "../../../src/core/config/verifiers.ts";
import { runCommand } from "../../../src/verify/run/process.ts";
import { runVerifier } from "../../../src/verify/run/run-verifier.ts";
import { BIN, createProject, scratchFolder, writeFiles } from "../../support/project.ts";

/** Ignores SIGTERM, and starts one child in its group and one that leaves it. */
const HANGS = `
const { spawn } = require("node:child_process");
process.on("SIGTERM", () => {});
const children = [false, process.argv[2] === "escape"].map((detached) => spawn("sleep", ["600"], { detached, stdio: "ignore" }).pid);
require("node:fs").writeFileSync("pids", [process.pid, ...children].join(" "));
setInterval(() => {}, 1000);
`;

function isRunning(pid: string) {
  try {
    process.kill(Number(pid), 0);
    // In a container nobody may collect an ended orphan.
    return !existsSync(`/proc/${pid}/stat`) || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const pidsIn = (folder: string) => readFileSync(join(folder, "pids"), "utf8").split(" ");
const patiently = { timeout: 60_000 };

test("a time-out ends everything that the command started", async () => {
  const cwd = scratchFolder();
  writeFiles(cwd, { "hangs.js": HANGS });
  const result = await runCommand({ command: "node hangs.js escape; true", cwd, timeoutMs: 3000 });
  expect(result).toMatchObject({ timedOut: true, exitCode: undefined });
  await vi.waitFor(() => expect(pidsIn(cwd).filter(isRunning)).toEqual([]), patiently);
});

test("so does kill -9 of truegreen itself, and the next run is unharmed", async () => {
  const project = createProject({
    "hangs.js": HANGS,
    "truegreen.json": '{ "verifiers": [{ "run": "node hangs.js" }] }',
  });
  const gate = spawn(process.execPath, [BIN, "gate"], { cwd: project.root, env: project.env, stdio: "ignore" });
  await vi.waitFor(() => expect(pidsIn(project.root)).toHaveLength(3), patiently);
  gate.kill("SIGKILL");
  await vi.waitFor(() => expect(pidsIn(project.root).filter(isRunning)).toEqual([]), patiently);
  project.write({ "hangs.js": "" });
  expect(project.run(["gate"]).status).toBe(0);
});

test("long output is cut in memory and whole in the log", async () => {
  const cwd = scratchFolder();
  const logFile = join(cwd, "log");
  const command = "echo first; yes middle | head -c 20000000; echo last >&2";
  const { output, isOutputCut } = await runCommand({ command, cwd, timeoutMs: 60_000, logFile });
  expect([isOutputCut, output.slice(0, 5), output.slice(-5), output.length < 5e6]).toEqual([
    true,
    "first",
    "last\n",
    true,
  ]);
  expect(statSync(logFile).size).toBe(20_000_011);
});

test("a verifier gets no input and no client key, unless its config passes one, and runs in the sandbox", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "made-up-key-one");
  vi.stubEnv("OPENAI_API_KEY", "made-up-key-two");
  const verifier = verifierOf('cat; echo "$CI/${#ANTHROPIC_API_KEY}/${#OPENAI_API_KEY}/$BOXED"', {
    passEnv: ["OPENAI_API_KEY"],
  });
  const { output } = await runVerifier(verifier, {
    root: scratchFolder(),
    config: parseConfig('{ "sandbox": "env BOXED=yes" }'),
  });
  vi.unstubAllEnvs();
  expect(output).toBe("true/0/15/yes\n");
});

test("a missing folder is named", async () => {
  const run = await runVerifier(verifierOf("true", { cwd: "gone" }), {
    root: scratchFolder(),
    config: parseConfig("{}"),
  });
  expect(run).toMatchObject({ isGreen: false, output: "The working directory gone does not exist." });
});

test("a command that cannot use the added reporter runs again without it", async () => {
  const refuses =
    'case "$PYTEST_ADDOPTS" in *junitxml*) echo "error: unrecognized arguments: --junitxml=x"; exit 4;; esac';
  const run = await runVerifier(verifierOf(refuses), { root: scratchFolder(), config: parseConfig("{}") });
  expect(run.isGreen).toBe(true);
});
