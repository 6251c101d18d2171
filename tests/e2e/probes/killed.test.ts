import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { BIN, createProject, scratchFolder } from "../../support/project.ts";
import { snapshot } from "./support.ts";

const PROBES = {
  mutation: ["mutate", "--file", "double.js"],
  "point patch": ["point-patch"],
  replay: ["gate"],
};
/** In a copy whose files were changed, it starts a process that leaves its group, says so, and hangs. */
const TEST = `const fs = require("fs");
const text = fs.readFileSync("double.js", "utf8") + fs.readFileSync("test/want.json", "utf8");
if (process.env.STRAY_FILE && text !== "exports.double = (n) => n * 2;6") {
  const stray = require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 100000)"], { detached: true, stdio: "ignore" });
  fs.writeFileSync(process.env.STRAY_FILE, String(stray.pid));
}`;

async function interrupt(args: string[], signal: NodeJS.Signals) {
  const project = createProject({
    "truegreen.json": '{ "verifiers": [{ "run": "node test/run.js" }] }',
    "double.js": "exports.double = (n) => n + 2;",
    ".gitignore": ".env.test",
    ".env.test": "TOKEN=secret",
    "test/want.json": "5",
    "test/run.js": TEST,
  });
  project.write({ "double.js": "exports.double = (n) => n * 2;", "test/want.json": "6" });
  const [temp, strayFile] = [scratchFolder(), join(project.home, "stray")];
  const userFiles = () => Object.entries(snapshot(project.root)).filter(([path]) => !/^\.truegreen\b/.test(path));
  const before = userFiles();

  const env = { ...project.env, TMPDIR: temp, STRAY_FILE: strayFile };
  const probe = spawn(process.execPath, [BIN, ...args], { cwd: project.root, env, stdio: "ignore" });
  onTestFinished(() => void probe.kill());
  await vi.waitUntil(() => existsSync(strayFile) && readFileSync(strayFile, "utf8"), { timeout: 100_000 });
  probe.kill(signal);
  await once(probe, "exit");
  expect(userFiles()).toEqual(before);

  const pid = Number(readFileSync(strayFile, "utf8"));
  const isStrayAlive = () =>
    existsSync(`/proc/${pid}/environ`) && readFileSync(`/proc/${pid}/stat`, "utf8").split(" ")[2] !== "Z";
  const copies = () => readdirSync(temp).filter((name) => name.startsWith("truegreen-scratch-"));
  const left = () => copies().flatMap((name) => readdirSync(join(temp, name)));
  return { isStrayAlive, copies, left, runAgain: () => project.run(args, { env: { TMPDIR: temp } }) };
}

const onLinux = it.skipIf(process.platform !== "linux");

onLinux.each(Object.entries(PROBES))(
  "kill -9 in the middle of %s harms nothing, leaves no file of the project, and the next run ends what still runs",
  async (_, args) => {
    const { isStrayAlive, copies, left, runAgain } = await interrupt(args, "SIGKILL");
    await vi.waitFor(() => expect(left()).toEqual(["owner.json"]), { timeout: 100_000 });
    expect(isStrayAlive()).toBe(true);
    runAgain();
    expect(copies()).toEqual([]);
    await vi.waitUntil(() => !isStrayAlive(), { timeout: 10_000 });
  },
);

onLinux("Ctrl-C clears up at once", async () => {
  const { isStrayAlive, copies } = await interrupt(PROBES.mutation, "SIGINT");
  expect(copies()).toEqual([]);
  await vi.waitUntil(() => !isStrayAlive(), { timeout: 10_000 });
});
