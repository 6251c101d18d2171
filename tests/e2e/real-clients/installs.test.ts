import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createMachine, WORK } from "./support/machine.ts";
import { edit, HOSTS, openSession } from "./support/session.ts";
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

  it("stages the thin plugin alone", () => {
    const machine = createMachine();
    machine.run(["truegreen", "install"]);
    const staged = readdirSync(join(machine.home, ".local/share/truegreen/marketplace/plugin"));
    expect(staged).toEqual([".claude-plugin", ".codex-plugin", "hooks", "plugin.json", "skills"]);
  });

  it.each(HOSTS)("refuses a skip in %s, also with a grammar that is a package of its own", async (host) => {
    const shop = createShop({ files: { "test_tax.py": "import pytest\n\ndef test_tax():\n    assert tax(5) == 1\n" } });
    const skipInPython = edit("test_tax.py", "def test_tax", "@pytest.mark.skip\ndef test_tax");
    const { told } = await (await openSession(host, shop)).turn("Work.", [skipTheTest, skipInPython]);
    expect(told.slice(0, 2)).toEqual(Array(2).fill(expect.stringMatching(/truegreen refused.*skip/)));
  });
});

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
