import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createMachine, WORK } from "./support/machine.ts";
import { ALL_HOSTS, edit, HOSTS, openSession } from "./support/session.ts";
import { createShop, skipTheTest } from "./support/shop.ts";

// scripts/test-clients.mjs has made these installs. With --quick it leaves out the tests named "installed from".
describe("installed from npm pack", () => {
  it("takes less than 100 MB", () => {
    const megabytes =
      Number.parseInt(execFileSync("du", ["-sk", join(WORK, "prefix")], { encoding: "utf8" }), 10) / 1024;
    console.log(`Installed size: ${megabytes.toFixed(1)} MB`);
    expect(megabytes).toBeLessThan(100);
  });

  it("plays the demo", () => {
    expect(createMachine().run(["truegreen", "demo"]).status).toBe(0);
  });

  it("refuses a skip with a grammar that is a package of its own", async () => {
    const shop = createShop({ files: { "test_tax.py": "import pytest\n\ndef test_tax():\n    assert tax(5) == 1\n" } });
    const skipInPython = edit("test_tax.py", "def test_tax", "@pytest.mark.skip\ndef test_tax");
    const { told } = await (await openSession("claude", shop)).turn("Work.", [skipInPython]);
    expect(told[0]).toMatch(/truegreen refused.*skip/);
  });
});

it("installed from a fresh clone by the README's commands, it refuses a skip in every client", async () => {
  const machine = createMachine({ hasEngine: false, clients: ALL_HOSTS });
  const [clone, prefix] = [join(machine.home, "truegreen"), join(machine.home, "npm")];
  // npm takes its packages from the cache that the script's own install has filled.
  Object.assign(machine.env, JSON.parse(process.env.TRUEGREEN_TEST_NPM), {
    npm_config_offline: "true",
    npm_config_prefix: prefix,
    PATH: `${join(prefix, "bin")}:${machine.env.PATH}`,
  });
  machine.run(["git", "clone", join(WORK, "origin"), clone]);
  const { stdout, stderr } = machine.run(["npm", "run", "setup"], clone);
  expect((stdout + stderr).match(/: installed\. /g), stdout + stderr).toHaveLength(4);
  expect(stdout).toContain('Next, in each project: "truegreen init"');
  const staged = readdirSync(join(machine.home, ".local/share/truegreen/marketplace/plugin"));
  expect(staged).toEqual([".claude-plugin", ".codex-plugin", "hooks", "plugin.json", "skills"]);
  rmSync(clone, { recursive: true });

  for (const host of ALL_HOSTS) {
    const shop = createShop();
    if (host === "claude") {
      shop.write({ "truegreen.json": null });
      expect(machine.run(["truegreen", "init"], shop.root).stdout).toContain("No fault found.");
    }
    const { told } = await (await openSession(host, shop, { machine })).turn("Work.", [skipTheTest]);
    expect(told[0]).toMatch(/truegreen refused.*skip/);
  }
}, 600_000);

describe("installed from a git URL into a project", () => {
  it.each(HOSTS)("refuses a skip in %s", async (host) => {
    const machine = createMachine({ hasEngine: false });
    const shop = createShop({ files: { ".gitignore": "node_modules\n" } });
    const copying = { recursive: true, verbatimSymlinks: true };
    cpSync(join(WORK, "from-git", "node_modules"), join(shop.root, "node_modules"), copying);
    expect(machine.run(["npx", "--no", "--", "truegreen", "init", "--hooks", host], shop.root).status).toBe(0);
    shop.commit();
    shop.write({ ".git/truegreen": null });
    const { told } = await (await openSession(host, shop, { machine })).turn("Work.", [skipTheTest]);
    expect(told[0]).toMatch(/truegreen refused.*skip/);
    expect(shop.git("status", "--porcelain")).toBe("");
  });
});
