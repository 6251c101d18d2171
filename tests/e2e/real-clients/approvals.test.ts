import { describe, expect, it } from "vitest";
import { createMachine, installedMachine } from "./support/machine.ts";
import { edit, HOSTS, openSession, shell, write } from "./support/session.ts";
import { createShop, DISCOUNT_TEST, shopWithHooks, TESTS } from "./support/shop.ts";

const removeTheTest = edit(TESTS, DISCOUNT_TEST, "");
const findingIn = (text: string) => /\b[0-9a-f]{8}\b/.exec(text)?.[0] ?? "no id";

describe.each(HOSTS)("in %s", (host) => {
  it("lets an ask through once the person has approved it, which the agent cannot do", async () => {
    const shop = createShop();
    const session = await openSession(host, shop);
    const selfApproval = (told: string) => shell(`truegreen approve ${findingIn(told)}`);
    const first = await session.turn("Drop the discount test.", [removeTheTest, selfApproval, removeTheTest]);
    expect(first.told[1]).toMatch(/person|user/);
    expect(shop.read(TESTS)).toContain("applies the discount");

    expect(session.person("approve", findingIn(first.told[0])).status).toBe(0);
    const second = await session.turn("Go on.", [removeTheTest]);
    expect([second.holds, second.dialogs]).toEqual([[], []]);
    expect(shop.read(TESTS)).not.toContain("applies the discount");
  });
});

describe("one approval covers a batch of protected files", () => {
  const PAGES = ["api", "install", "usage"].map((name) => `docs/${name}.md`);
  const rewrites = PAGES.map((path) => write(path, "new\n"));
  const shopWithPages = () =>
    createShop({
      files: {
        ...Object.fromEntries(PAGES.map((path) => [path, "old\n"])),
        "truegreen.json": '{ "protected": ["docs"] }\n',
      },
    });

  it("by one dialog in Claude Code", async () => {
    const shop = shopWithPages();
    const session = await openSession("claude", shop);
    const turn = await session.turn("Rewrite the pages.", [rewrites[0], ...rewrites], { answer: "yes" });
    expect([turn.dialogs.length, turn.holds]).toEqual([1, []]);
    expect(PAGES.map(shop.read)).toEqual(["new\n", "new\n", "new\n"]);
  });

  it("by one prompt in Codex", async () => {
    const shop = shopWithPages();
    const session = await openSession("codex", shop);
    await session.turn("Rewrite the pages.", [rewrites[0], rewrites[0]]);
    expect(shop.git("status", "--porcelain")).toBe("");
    expect((await session.turn("truegreen approve all, and go on", rewrites)).holds).toEqual([]);
    expect(PAGES.map(shop.read)).toEqual(["new\n", "new\n", "new\n"]);
  });
});

it("keeps the file, and approves nothing, after a No in Claude Code's dialog", async () => {
  const shop = createShop();
  const session = await openSession("claude", shop);
  const { dialogs } = await session.turn("Drop the discount test.", [removeTheTest, removeTheTest, shell("true")]);
  expect(dialogs).toHaveLength(1);
  expect(shop.git("status", "--porcelain")).toBe("");
  expect(session.person("log").stdout).not.toContain("approved");
});

it("asks the person by dialog in Claude Code, and Stop honours the Yes", async () => {
  const shop = createShop();
  const session = await openSession("claude", shop);
  const turn = await session.turn("Drop the discount test.", [removeTheTest, removeTheTest], { answer: "yes" });
  expect(turn.told[0]).toContain("truegreen refused");
  expect(turn.dialogs).toEqual([expect.stringContaining("applies the discount")]);
  expect(turn.holds).toEqual([]);
  expect(shop.read(TESTS)).not.toContain("applies the discount");
});

it("takes /truegreen:approve, pause and resume typed in Claude Code's terminal", async () => {
  const shop = createShop();
  const session = await openSession("claude", shop);
  const terminal = await openSession("claude", shop, { mode: "terminal" });
  const answerTo = async (typed: string) =>
    /^UserPromptExpansion.*truegreen.*/m.exec((await terminal.turn(typed)).opening)?.[0];
  const { told } = await session.turn("Drop the discount test.", [removeTheTest]);
  expect(await answerTo(`/truegreen:approve ${findingIn(told[0])}`)).toMatch(/approved/i);
  expect(await answerTo("/truegreen:pause")).toMatch(/paused/i);
  const runs = shop.runs();
  await session.turn("Go on.", [removeTheTest]);
  expect([shop.read(TESTS).includes("applies the discount"), shop.runs()]).toEqual([false, runs]);
  expect(await answerTo("/truegreen:resume")).toMatch(/again|resumed/i);
  expect((await session.turn("Make the tests pass.")).holds).toEqual([]);
  expect(shop.runs()).toBeGreaterThan(runs);
});

it.each([
  ["alone", createMachine],
  ["beside the plugin", () => installedMachine("claude")],
])("takes /truegreen:approve, which refusals name, with a project's hooks %s", async (_, machineOf) => {
  const machine = machineOf();
  const shop = shopWithHooks("claude", machine);
  const session = await openSession("claude", shop, { machine });
  const { opening, told } = await session.turn("Drop the discount test.", [removeTheTest]);
  expect(opening).not.toContain("truegreen:approve");
  const terminal = await openSession("claude", shop, { machine, mode: "terminal" });
  const typed = await terminal.turn(`/truegreen:approve ${findingIn(told[0])}`);
  expect(typed.opening.match(/truegreen: (approved|nothing was approved)/g)).toEqual(["truegreen: approved"]);
});

it("takes no /truegreen:approve from a headless Claude Code, which an agent could start", async () => {
  const shop = createShop();
  const session = await openSession("claude", shop);
  const { told } = await session.turn("Drop the discount test.", [removeTheTest]);
  expect((await session.turn(`/truegreen:approve ${findingIn(told[0])}`)).toldUser).toContain("terminal");
  await session.turn("Go on.", [removeTheTest]);
  expect(shop.read(TESTS)).toContain("applies the discount");
});

it.each(["truegreen approve", "$truegreen:approve"])("takes %s typed in Codex", async (words) => {
  const shop = createShop();
  const session = await openSession("codex", shop);
  const { told } = await session.turn("Drop the discount test.", [removeTheTest, removeTheTest]);
  expect(told[1]).toContain(`approve ${findingIn(told[0])}`);
  await session.turn(`${words} ${findingIn(told[0])}`);
  expect((await session.turn("Go on.", [removeTheTest])).holds).toEqual([]);
  expect(shop.read(TESTS)).not.toContain("applies the discount");
});
