// `npm run setup`: builds this clone, installs the truegreen command, and registers it with each client on the PATH.
// Words after `--` go to `truegreen install`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const clone = fileURLToPath(new URL("..", import.meta.url));
if (!process.env.npm_execpath) fail('Run this as "npm run setup".');

console.log("Building truegreen...");
// Its `prepare` script builds.
const build = npm("ci", "--include=dev", "--no-audit", "--no-fund");
if (!build.isOk) fail(`"npm ci" failed:\n${build.output}`);

console.log("Installing the truegreen command...");
const engine = join(installGlobally() ?? clone, "dist", "truegreen.cjs");
const install = [engine, "install", "--trust", ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, install, { stdio: "inherit" }).status ?? 1;

/** Gives the installed package's folder. A tarball, because npm would only link to a folder. */
function installGlobally() {
  const folder = mkdtempSync(join(tmpdir(), "truegreen-setup-"));
  try {
    const packed = npm("pack", "--pack-destination", folder);
    if (!packed.isOk) fail(`"npm pack" failed:\n${packed.output}`);
    const { isOk, output } = npm(
      "install",
      "--global",
      "--no-audit",
      "--no-fund",
      join(folder, readdirSync(folder)[0]),
    );
    if (isOk) return join(npm("root", "--global").stdout.trim(), "truegreen");
    const cause = output.split("\n").find((line) => /error/i.test(line)) ?? output;
    console.log(`npm could not install it globally (${cause.trim()}), so the hooks will run from this clone. Keep it.`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function npm(...args) {
  const options = { cwd: clone, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], options);
  return { isOk: status === 0, stdout, output: `${stdout}${stderr}` };
}

function fail(message) {
  console.error(message);
  process.exit(2);
}
