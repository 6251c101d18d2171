// Runs tests/e2e/real-clients against the real clients, with truegreen installed the way the README says.
//   node scripts/test-clients.mjs [--quick] [--oldest] [vitest arguments]
// All that needs the npm registry happens here, first. The tests then run with no network but loopback.
// --quick unpacks this checkout's build instead of installing it, and leaves out the tests of the installs.
// --oldest runs the oldest supported release of each client, as its manifest names it.
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** Each client's package, and its newest release that the suite has passed on. */
const PINNED = {
  claude: ["@anthropic-ai/claude-code", "2.1.358"],
  codex: ["@openai/codex", "0.177.3"],
  gemini: ["@google/gemini-cli", "0.72.0"],
  copilot: ["@github/copilot", "1.0.102"],
};
const OWN_FLAGS = ["--quick", "--oldest"];
const NPM_FLAGS = ["--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"];

if (process.platform === "win32") throw new Error("The real-client suite runs on Linux and macOS.");
const checkout = fileURLToPath(new URL("..", import.meta.url));
const isQuick = process.argv.includes("--quick");
// Not the system temp folder: Codex will not keep its home there.
const cache = process.env.TRUEGREEN_CLIENTS_CACHE ?? join(homedir(), ".cache", "truegreen-clients");
mkdirSync(cache, { recursive: true });
const work = realpathSync(mkdtempSync(join(cache, "run-")));
// Ctrl-C reaches the child, and the clean-up below still runs.
process.on("SIGINT", () => {});

try {
  const clients = installClients();
  if (isQuick) unpackBuild();
  else installFromClone();
  const settings = ["cache", "registry"].map((name) => [`npm_config_${name}`, npm(work, "config", "get", name).trim()]);
  const TRUEGREEN_TEST_NPM = JSON.stringify(Object.fromEntries(settings));
  process.exitCode = runTests({ TRUEGREEN_TEST_CLIENTS: clients, TRUEGREEN_TEST_WORK: work, TRUEGREEN_TEST_NPM });
} finally {
  rmSync(work, { recursive: true, force: true, maxRetries: 3 });
}

function installClients() {
  const versionOf = (id, pinned) => (process.argv.includes("--oldest") ? minimumVersion(id) : pinned);
  const dependencies = Object.fromEntries(
    Object.entries(PINNED).map(([id, [name, pinned]]) => [name, versionOf(id, pinned)]),
  );
  const folder = join(cache, Object.values(dependencies).join("_"));
  if (!existsSync(join(folder, "complete"))) {
    console.log(`Installing the clients (1 GB) into ${folder}`);
    const allowScripts = { "@anthropic-ai/claude-code": true };
    writeManifest(folder, { dependencies, allowScripts });
    npm(folder, "install");
    writeFileSync(join(folder, "complete"), "");
  }
  return join(folder, "node_modules", ".bin");
}

function minimumVersion(id) {
  return /minimumVersion: "(.+)"/.exec(readFileSync(join(checkout, "src/clients", id, "manifest.ts"), "utf8"))[1];
}

function installFromClone() {
  console.log("Installing truegreen from a clone, and from a git URL");
  const [origin, clone, fromGit] = ["origin", "clone", "from-git"].map((name) => join(work, name));
  commitWorkingTree(origin);
  run(work, "git", "clone", "--quiet", origin, clone);
  npm(clone, "ci");
  npm(clone, "install", "--global", "--prefix", join(work, "prefix"), pack(clone));
  writeManifest(fromGit, {});
  npm(fromGit, "install", "--save-dev", `git+${pathToFileURL(origin)}`);
}

function unpackBuild() {
  const folder = join(work, "prefix", "lib", "node_modules", "truegreen");
  mkdirSync(folder, { recursive: true });
  run(folder, "tar", "-xzf", pack(checkout), "--strip-components=1");
  symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"));
  mkdirSync(join(work, "prefix", "bin"));
  symlinkSync(join(folder, "dist", "truegreen.cjs"), join(work, "prefix", "bin", "truegreen"));
}

/** So that the suite tests what is on disk, committed or not. */
function commitWorkingTree(target) {
  const listed = run(checkout, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of listed.filter((name) => name && existsSync(join(checkout, name)))) {
    mkdirSync(dirname(join(target, path)), { recursive: true });
    cpSync(join(checkout, path), join(target, path));
  }
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  run(target, "git", "init", "--quiet");
  run(target, "git", "add", "--all");
  run(target, "git", ...identity, "commit", "--quiet", "--no-verify", "--message=Snapshot");
}

function runTests(env) {
  const passed = process.argv.slice(2).filter((word) => !OWN_FLAGS.includes(word));
  const vitest = [join(checkout, "node_modules", "vitest", "vitest.mjs"), "run", "--project", "clients"];
  const leftOut = isQuick ? ["--testNamePattern", "^(?!installed from)"] : [];
  const [program, ...args] = [...isolation(), process.execPath, ...vitest, ...(passed.includes("-t") ? [] : leftOut)];
  const options = { cwd: checkout, stdio: "inherit", env: { ...process.env, ...env } };
  return spawnSync(program, [...args, ...passed], options).status ?? 1;
}

/** The words that put a command in a network namespace of its own, where this machine allows one. */
function isolation() {
  const flags = process.getuid() === 0 ? ["--net"] : ["--net", "--map-current-user", "--keep-caps"];
  const words = [...flags, "sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];
  if (spawnSync("unshare", [...words, "true"]).status === 0) return ["unshare", ...words];
  console.log("No network namespace here (it needs unshare and ip), so the clients are not cut off from the network.");
  return [];
}

function pack(folder) {
  return join(work, npm(folder, "pack", "--pack-destination", work).trim().split("\n").at(-1));
}

function writeManifest(folder, fields) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, ...fields }));
}

function npm(cwd, ...args) {
  return run(cwd, "npm", ...args, ...NPM_FLAGS);
}

function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}
