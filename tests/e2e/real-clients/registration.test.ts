import { appendFileSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CHECKOUT, writeFiles } from "../../support/project.ts";
import { createMachine, type Host, installedMachine, WORK } from "./support/machine.ts";
import { HOSTS, openSession, say, shell } from "./support/session.ts";
import { breakTheCode, createShop, fixTheCode, shopWithHooks, skipTheTest } from "./support/shop.ts";

const USER_SETTINGS = {
  claude: [".claude/settings.json", '{\n  "model": "opus"\n}\n'],
  codex: [".codex/config.toml", '# ours\nmodel = "gpt-5.5"\n'],
};

/** One refusal and one held Stop, each given once. */
async function expectOneAnswer(host: Host, shop, options = {}) {
  const session = await openSession(host, shop, options);
  const steps = [skipTheTest, breakTheCode, say("Done."), fixTheCode, say("Fixed.")];
  const { told, holds } = await session.turn("Refactor the cart.", steps);
  expect(told[0]).toContain("truegreen refused");
  expect(holds).toEqual([expect.stringContaining("applies the discount")]);
  const journal = readFileSync(join(shop.root, ".git", "truegreen", "journal.jsonl"), "utf8");
  expect(journal.match(/"refused"/g)).toHaveLength(1);
  expect(holds[0].match(/Stop hook feedback:|<hook_prompt/g)).toHaveLength(1);
}

describe.each(HOSTS)("in %s", (host) => {
  it("install can be run twice, doctor passes, and uninstall leaves the user's settings", async () => {
    const machine = createMachine();
    const [file, settings] = USER_SETTINGS[host];
    writeFiles(machine.home, { [file]: settings });
    const shop = createShop();
    const truegreen = (...words: string[]) => machine.run(["truegreen", ...words], shop.root);
    const read = () => readFileSync(join(machine.home, file), "utf8");
    expect(truegreen("doctor").status).toBe(1);

    expect(truegreen("install", "--trust").status).toBe(0);
    const once = read();
    expect(truegreen("install").stdout.match(/: installed\. /g)).toHaveLength(2);
    expect(read()).toBe(once);
    expect(truegreen("doctor").stdout.match(/^ok .*plugin: its hook refused a skipped test/gm)).toHaveLength(2);

    expect([truegreen("uninstall").status, truegreen("uninstall").status]).toEqual([0, 0]);
    expect(read()).not.toContain("truegreen");
    expect(read()).toContain(settings.replace(/^\{|\n\}\n$/g, ""));
    expect(existsSync(join(machine.home, ".local", "share", "truegreen"))).toBe(false);
    const { told } = await (await openSession(host, shop, { machine })).turn("Work.", [skipTheTest]);
    expect(told[0]).not.toContain("truegreen refused");
  });

  it("the project's hooks from init work alone", async () => {
    const machine = createMachine();
    const shop = shopWithHooks(host, machine);
    // Claude Code reads a project's settings only in the folder where it starts.
    await expectOneAnswer(host, shop, { machine, folder: host === "codex" ? "src" : "." });
    expect(machine.run(["truegreen", "doctor"], shop.root)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("last called truegreen here"),
    });
  });

  it("exactly one answers where the plugin and the project's hooks both exist", async () => {
    await expectOneAnswer(host, shopWithHooks(host, installedMachine(host)));
  });

  it("the person-only skills are kept from the model", async () => {
    const { opening } = await (await openSession(host, createShop())).turn("Hello.");
    expect(opening).toContain("truegreen:spec");
    expect(opening).not.toMatch(/truegreen:(approve|pause|resume)/);
  });

  it("a bare plugin with no engine tells the user what to run", async () => {
    const machine = createMachine({ hasEngine: false });
    const market = join(machine.home, "market");
    for (const entry of [".claude-plugin", ".codex-plugin", "hooks", "skills"]) {
      cpSync(join(CHECKOUT, entry), join(market, "plugin", entry), { recursive: true });
    }
    const listing = { name: "bare", owner: { name: "Owner" }, plugins: [{ name: "truegreen", source: "./plugin" }] };
    writeFiles(market, { ".claude-plugin/marketplace.json": JSON.stringify(listing) });
    machine.run([host, "plugin", "marketplace", "add", market]);
    machine.run([host, "plugin", host === "claude" ? "install" : "add", "truegreen@bare"]);

    const { opening, toldUser } = await (await openSession(host, createShop(), { machine })).turn("Hello.");
    expect(toldUser).toMatch(/truegreen is checking nothing.*npm run setup/);
    expect(opening).toContain("truegreen is checking nothing");
  });

  it("the agent is told how to run truegreen where the PATH lacks it", async () => {
    const machine = createMachine({ hasEngine: false });
    machine.run([join(WORK, "prefix", "bin", "truegreen"), "install", "--trust", "--client", host]);
    const follow = (told: string) => shell(`${/names that command, run: (.*)/.exec(told)?.[1]} gate`);
    const { told } = await (await openSession(host, createShop(), { machine })).turn("Check it.", [follow]);
    expect(told[0]).toContain("TRUEGREEN_GATE=PASS");
  });
});

describe("in claude", () => {
  it("the built checkout loads with --plugin-dir", async () => {
    const machine = createMachine({ hasEngine: false });
    expect(machine.run(["claude", "plugin", "validate", "--strict", CHECKOUT]).status).toBe(0);
    await expectOneAnswer("claude", createShop(), { machine, args: ["--plugin-dir", CHECKOUT] });
  });

  it("settings.example.json works", async () => {
    const args = ["--settings", join(CHECKOUT, "settings.example.json")];
    await expectOneAnswer("claude", createShop(), { machine: createMachine(), args });
  });

  it("the plugin answers when the project's settings are not loaded", async () => {
    const shop = shopWithHooks("claude", installedMachine("claude"));
    await expectOneAnswer("claude", shop, { args: ["--setting-sources", "user"] });
  });

  it("doctor sees a disabled plugin, and install enables it", () => {
    const machine = createMachine();
    const truegreen = (...words: string[]) => machine.run(["truegreen", ...words]);
    truegreen("install", "--client", "claude");
    machine.run(["claude", "plugin", "disable", "truegreen@truegreen"]);
    expect(truegreen("doctor")).toMatchObject({ status: 1, stdout: expect.stringContaining("it is disabled") });
    truegreen("install", "--client", "claude");
    expect(truegreen("doctor").status).toBe(0);
  });
});

describe("in codex", () => {
  it("codex exec runs the hooks that install --trust left", async () => {
    await expectOneAnswer("codex", createShop(), { mode: "exec" });
  });

  it("the plugin answers when the project's hooks are not trusted", async () => {
    await expectOneAnswer("codex", shopWithHooks("codex", installedMachine("codex")), { trustsProjectHooks: false });
  });

  it("the project's hooks answer when the plugin is not trusted", async () => {
    const machine = createMachine();
    machine.run(["truegreen", "install", "--client", "codex"]);
    await expectOneAnswer("codex", shopWithHooks("codex", machine), { machine });
  });

  it("install and doctor say when the hooks are not trusted, or no longer", () => {
    const machine = createMachine();
    const truegreen = (...words: string[]) => machine.run(["truegreen", ...words]);
    const untrusted = { status: 1, stdout: expect.stringContaining("not trusted") };
    expect(truegreen("install", "--client", "codex", "--json").json().clients).toMatchObject([{ status: "untrusted" }]);
    expect(truegreen("doctor")).toMatchObject(untrusted);
    truegreen("install", "--client", "codex", "--trust");
    expect(truegreen("doctor").status).toBe(0);

    const { version } = JSON.parse(readFileSync(join(CHECKOUT, "plugin.json"), "utf8"));
    appendFileSync(join(machine.home, ".codex/plugins/cache/truegreen/truegreen", version, "hooks/launch.cjs"), "\n");
    expect(truegreen("doctor")).toMatchObject(untrusted);
  });

  it("doctor and init say what the sandbox keeps them from", async () => {
    const session = await openSession("codex", createShop());
    const { told } = await session.turn("Set it up.", [shell("truegreen doctor"), shell("truegreen init")]);
    expect(told[0]).toMatch(/warn +hooks +not checked: Codex's sandbox[\s\S]*No fault found/);
    expect(told[1]).toContain("their own terminal");
  });

  it("doctor says when the project is not trusted", () => {
    const machine = createMachine();
    const { stdout } = machine.run(["truegreen", "doctor"], shopWithHooks("codex", machine).root);
    expect(stdout).toMatch(/fail +Codex +\.codex\/hooks\.json: .*trust the project/);
  });
});
