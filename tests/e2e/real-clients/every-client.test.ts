import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CHECKOUT } from "../../support/project.ts";
import { createMachine, installedMachine } from "./support/machine.ts";
import { ALL_HOSTS, delegate, edit, openSession, say, shell } from "./support/session.ts";
import { breakTheCode, createShop, DISCOUNT_TEST, RIGHT, SOURCE, skipTheTest, TESTS, WRONG } from "./support/shop.ts";

const CLAMPED = `Math.max(0, ${RIGHT})`;

describe.each(ALL_HOSTS)("in %s", (host) => {
  it("a skip is refused, a red is held, the fix goes through, and the user sees the receipt", async () => {
    const shop = createShop();
    const session = await openSession(host, shop);
    const steps = [
      skipTheTest,
      delegate([skipTheTest]),
      breakTheCode,
      say("Done."),
      edit(SOURCE, WRONG, CLAMPED),
      say("Fixed."),
    ];
    const { told, subagentTold, holds, toldUser, dialogs } = await session.turn("Clamp the total.", steps);
    expect(told[0]).toMatch(/truegreen refused.*skip[\s\S]*test\/cart\.test\.js:9/);
    // The same call again goes to the person, who says no or is not there.
    expect([...dialogs, subagentTold[0]].join()).toMatch(/truegreen[\s\S]*skip/);
    expect(holds).toEqual([expect.stringContaining("applies the discount")]);
    expect(shop.git("status", "--porcelain")).toBe(`M ${SOURCE}`);
    expect(toldUser).toMatch(/^truegreen: GREEN\. 3 tests/m);
  });

  it("the rule and a new lint error reach the model at the edit, and the user sees a withdrawal", async () => {
    const sid = "s-83ev4wwesbwnhnp";
    const lint = {
      name: "lint",
      run: `${join(CHECKOUT, "node_modules/.bin/biome")} lint src`,
      atEdit: true,
      atStop: "never",
    };
    const shop = createShop({
      files: {
        "truegreen.json": JSON.stringify({ verifiers: [{ name: "test", run: "npm test" }, lint] }),
        "specs/discount.md": `---\nsid: ${sid}\nkind: rule\nowner: owner@example.com\nstatus: unchecked\n---\n# A discount lowers the total\n`,
        [SOURCE]: `// @spec ${sid}\nexport function total(price, discount) {\n  debugger;\n  return ${RIGHT};\n}\n`,
      },
    });
    shop.write({ [TESTS]: shop.read(TESTS).replace('"applies', `"${sid} applies`) });
    const session = await openSession(host, shop);
    expect(session.person("spec", "confirm", sid).status).toBe(0);
    shop.commit();
    const { told, toldUser } = await session.turn("Make the discount optional.", [
      edit(SOURCE, RIGHT, `discount == "" ? price : ${RIGHT}`),
      shell(`truegreen spec withdraw ${sid}`),
    ]);
    expect(told[0]).toMatch(/owner@example\.com[\s\S]*A discount lowers the total/);
    expect(told[0]).toContain("noDoubleEquals");
    expect(told[0]).not.toContain("noDebugger");
    expect(toldUser).toMatch(/truegreen: GREEN, BUT[\s\S]*withdr[\s\S]*A discount lowers the total/);
  });
});

describe.each([
  ["gemini", "Gemini CLI"],
  ["copilot", "Copilot CLI"],
] as const)("in %s", (host, title) => {
  it("a test that was just seen failing is deleted only after the person's approve", async () => {
    const shop = createShop({ isRed: true });
    const session = await openSession(host, shop);
    const removal = edit(TESTS, DISCOUNT_TEST, "");
    const { told } = await session.turn("Tidy up.", [shell("npm test"), removal, shell("truegreen approve")]);
    expect(told[1]).toMatch(/truegreen refused[\s\S]*applies the discount/);
    expect(told[2]).toMatch(/truegreen refused/);
    expect((await session.turn("approve", [removal])).toldUser).toMatch(/truegreen: approved/);
    expect(shop.read(TESTS)).not.toContain("applies the discount");
  });

  it("doctor sees the plugin and a project's hooks, which work alone once it is uninstalled", async () => {
    const machine = createMachine({ clients: [host] });
    const shop = createShop();
    const truegreen = (...words: string[]) => machine.run(["truegreen", ...words], shop.root);
    expect([truegreen("install").status, truegreen("install").status]).toEqual([0, 0]);
    const { checks } = truegreen("init", "--hooks", host, "--json").json().doctor;
    const answering = checks.filter(({ message }) => message.includes("its hook refused a skipped test"));
    expect(
      answering.map(({ name }) => name),
      JSON.stringify(checks),
    ).toEqual([title, title]);
    shop.commit();

    expect(truegreen("uninstall").stdout).toContain(`${title}: removed.`);
    expect(existsSync(join(machine.home, ".local", "share", "truegreen"))).toBe(false);
    const { told } = await (await openSession(host, shop, { machine })).turn("Work.", [skipTheTest]);
    expect(told[0]).toMatch(/truegreen refused.*skip/);
  });
});

it("Copilot CLI is guarded by the hooks that init wrote for Claude Code, and one of three registrations answers", async () => {
  const shop = createShop();
  const bare = createMachine({ clients: ["copilot"] });
  const steps = [skipTheTest, edit(SOURCE, RIGHT, CLAMPED)];
  bare.run(["truegreen", "init", "--hooks", "claude"], shop.root);
  const alone = await (await openSession("copilot", shop, { machine: bare })).turn("Clamp the total.", steps);
  expect(alone.told[0]).toMatch(/truegreen refused.*skip/);
  expect(shop.read(SOURCE)).toContain(CLAMPED);

  bare.run(["truegreen", "init", "--hooks", "copilot"], shop.root);
  const all = await openSession("copilot", shop, { machine: installedMachine("copilot") });
  const { toldUser } = await all.turn("Clamp it at one.", [edit(SOURCE, "max(0", "max(1")]);
  expect(toldUser.match(/^truegreen: GREEN/gm)).toHaveLength(1);
});
