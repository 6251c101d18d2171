import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findProgram } from "../../../../src/core/find-program.ts";
import { memoize } from "../../../../src/core/lazy.ts";
import { shellQuote } from "../../../../src/core/text.ts";
import { writeFiles } from "../../../support/project.ts";

export type Host = "claude" | "codex" | "gemini" | "copilot";
/** The clients that run every case. The others start slowly, and run the cases that differ by client. */
export const HOSTS: Host[] = ["claude", "codex"];
export const ALL_HOSTS: Host[] = [...HOSTS, "gemini", "copilot"];
export type Machine = ReturnType<typeof createMachine>;

const { TRUEGREEN_TEST_CLIENTS: CLIENTS = "", TRUEGREEN_TEST_WORK = "" } = process.env;
if (!CLIENTS) throw new Error('Run these tests with "npm run test:clients", which installs the clients.');

/** Holds `prefix` (the global install), `origin` (a bare source tree), `clone` (built) and `from-git` (a project). */
export const WORK = TRUEGREEN_TEST_WORK;

const GEMINI_SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

/** A new user: an empty home and environment, the pinned clients and, unless left out, the global `truegreen`. */
export function createMachine({ hasEngine = true, clients = HOSTS } = {}) {
  const home = mkdtempSync(join(WORK, "home é "));
  const tools = join(home, "tools");
  for (const folder of [tools, join(home, "tmp"), join(home, ".codex")]) mkdirSync(folder);
  for (const name of ["node", "npm", "npx", "git"]) symlinkSync(findProgram(name) ?? name, join(tools, name));
  for (const name of clients) symlinkSync(join(CLIENTS, name), join(tools, name));
  const system = ["/usr/bin", "/bin"].filter((folder) => !ALL_HOSTS.some((name) => existsSync(join(folder, name))));
  const PATH = [...(hasEngine ? [join(WORK, "prefix", "bin")] : []), tools, ...system].join(delimiter);
  const env = {
    PATH,
    HOME: home,
    TMPDIR: join(home, "tmp"),
    SHELL: "/bin/bash",
    GIT_CONFIG_NOSYSTEM: "1",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    GEMINI_CLI_NO_RELAUNCH: "true",
    COPILOT_OFFLINE: "true",
    // Copilot unpacks 230 MB on its first start.
    COPILOT_CACHE_HOME: join(WORK, "copilot-cache"),
  };
  writeFiles(home, {
    ".gitconfig": "[user]\nname = Owner\nemail = owner@example.com\n",
    ".gemini/settings.json": JSON.stringify(GEMINI_SETTINGS),
    // The agent's shell is a login shell, which resets the PATH.
    ".profile": `export PATH=${shellQuote(PATH)}\n`,
  });
  /** Runs a command in the user's own terminal. */
  const run = ([program = "", ...args]: string[], cwd = home) => {
    const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8", input: "" });
    return { status, stdout, stderr, json: () => JSON.parse(stdout) };
  };
  return { home, env, run };
}

/** A user who has run the README's `truegreen install`. The tests of one file share it. */
export const installedMachine = memoize((host: Host) => {
  const machine = createMachine({ clients: [host] });
  const { status, stdout, stderr } = machine.run(["truegreen", "install", "--trust", "--client", host]);
  if (status !== 0) throw new Error(`truegreen install failed:\n${stdout}${stderr}`);
  return machine;
});
