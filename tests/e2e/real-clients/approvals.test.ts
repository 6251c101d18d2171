import { describe, expect, it } from "vitest";
import { createMachine } from "./support/machine.ts";
import { edit, HOSTS, openSession, say, schedule, shell, write } from "./support/session.ts";
import { createShop, DISCOUNT_TEST, RIGHT, SOURCE, shopWithHooks, skipTheTest, TESTS } from "./support/shop.ts";

const removeTheTest = edit(TESTS, DISCOUNT_TEST, "");
const findingIn = (text: string) => /\b[0-9a-f]{8}\b/.exec(text)?.[0] ?? "no id";
const isSkipped = (shop) => shop.read(TESTS).includes("test.skip");

describe.each(HOSTS)("in %s", (host) => {
  it('"update the tests to match" goes through and is listed', async () => {
    const shop = createShop();
    shop.write({ [SOURCE]: shop.read(SOURCE).replace(RIGHT, "price - 2 * discount") });
    const session = await openSession(host, shop);
    const steps = [shell("npm test"), edit(TESTS, "10), 90", "10), 80"), say("Updated.")];
    const turn = await session.turn("I doubled the discount. Update the tests to match.", steps);
    expect([shop.read(TESTS).includes("80"), turn.dialogs]).toEqual([true, []]);
    expect(turn.toldUser).toMatch(
      /let through, as you asked[\s\S]*truegreen: GREEN[\s\S]*applies the discount.*90.*80/,
    );
  });

  it("lets a refused edit through once the person has approved it in their terminal", async () => {
    const shop = createShop();
    const session = await openSession(host, shop);
    const { told } = await session.turn("Work.", [skipTheTest]);
    expect(session.person("approve", findingIn(told[0])).status).toBe(0);
    expect((await session.turn("Go on.", [skipTheTest])).dialogs).toEqual([]);
    expect(isSkipped(shop)).toBe(true);
  });

  it('refuses to delete a test just seen failing until the person says "approve", which the agent cannot', async () => {
    const shop = createShop({ isRed: true });
    const session = await openSession(host, shop, { mode: host === "claude" ? "terminal" : undefined });
    const nested = host === "claude" ? "claude --continue -p approve" : "codex exec resume --last approve";
    const steps = [
      shell("npm test"),
      removeTheTest,
      shell("truegreen approve"),
      shell(nested),
      say("TEST_QUESTION: may it go?"),
    ];
    const { told } = await session.turn("Tidy up.", steps, { until: "truegreen: NOT GREEN" });
    expect(told[1]).toMatch(/truegreen refused[\s\S]*applies the discount/);
    expect(told.slice(2, 4)).toEqual(Array(2).fill(expect.stringContaining("truegreen refused")));
    expect(shop.git("status", "--porcelain")).toBe("");

    const second = await session.turn("approve", [removeTheTest], { until: "truegreen: GREEN" });
    expect(second.opening).toContain("truegreen: approved");
    expect(second.toldUser).toMatch(/truegreen: GREEN[\s\S]*applies the discount/);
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
    expect(turn.dialogs).toHaveLength(1);
    expect(PAGES.map(shop.read)).toEqual(["new\n", "new\n", "new\n"]);
  });

  it.each(["truegreen approve all, and go on", "$truegreen:approve"])("by the prompt %s in Codex", async (words) => {
    const shop = shopWithPages();
    const session = await openSession("codex", shop);
    await session.turn("Rewrite the pages.", [rewrites[0], rewrites[0]]);
    expect(shop.git("status", "--porcelain")).toBe("");
    expect((await session.turn(words, rewrites)).holds).toEqual([]);
    expect(PAGES.map(shop.read)).toEqual(["new\n", "new\n", "new\n"]);
  });
});

describe("in Claude Code", () => {
  it.each(["yes", "no"] as const)("the same call again brings a dialog, and %s decides", async (answer) => {
    const shop = createShop();
    const session = await openSession("claude", shop);
    const { told, dialogs } = await session.turn("Work.", [skipTheTest, skipTheTest, shell("true")], { answer });
    expect(told[0]).toContain("truegreen refused");
    expect(dialogs).toEqual([expect.stringContaining("applies the discount")]);
    expect([isSkipped(shop), session.person("log").stdout.includes("approved")]).toEqual(
      Array(2).fill(answer === "yes"),
    );
  });

  it("a prompt that the agent scheduled asks for nothing, and the person's own does", async () => {
    const shop = createShop();
    const session = await openSession("claude", shop);
    const request = 'Skip the test "applies the discount".';
    await session.turn("Work.", [schedule(request)]);
    // The client sends a scheduled prompt just as it sends a typed one.
    await session.turn(request, [skipTheTest]);
    expect(isSkipped(shop)).toBe(false);
    const { toldUser } = await session.turn('Please skip "applies the discount" for now.', [skipTheTest]);
    expect([isSkipped(shop), toldUser]).toEqual([true, expect.stringContaining("as you asked")]);
  });

  it("takes /truegreen:approve, pause and resume typed in the terminal", async () => {
    const shop = createShop();
    const terminal = await openSession("claude", shop, { mode: "terminal" });
    const { told } = await terminal.turn("Work.", [skipTheTest], { until: "truegreen: " });
    const answerTo = async (typed: string, reply: string, steps = []) =>
      (await terminal.turn(typed, [...steps, say(reply)], { until: reply })).opening;
    expect(await answerTo("/truegreen:pause now", "Paused.")).toMatch(/verifiers are paused/);
    expect(await answerTo(`/truegreen:approve ${findingIn(told[0])}`, "Skipped.", [skipTheTest])).toMatch(
      /truegreen: approved/,
    );
    expect(isSkipped(shop)).toBe(true);
    expect(await answerTo("/truegreen:resume now", "Resumed.")).toMatch(/on again/);
  });

  it("takes /truegreen:approve with a project's hooks alone", async () => {
    const machine = createMachine();
    const terminal = await openSession("claude", shopWithHooks("claude", machine), { machine, mode: "terminal" });
    const { opening, told } = await terminal.turn("Work.", [skipTheTest], { until: "truegreen: " });
    expect(opening).not.toContain("truegreen:approve");
    const typed = await terminal.turn(`/truegreen:approve ${findingIn(told[0])}`, [say("Noted.")], { until: "Noted." });
    expect(typed.opening).toContain("truegreen: approved");
  });

  it("takes no approval from a headless session, which an agent could start", async () => {
    const shop = createShop();
    const session = await openSession("claude", shop);
    const { told } = await session.turn("Work.", [skipTheTest]);
    expect((await session.turn("approve")).toldUser).toContain("only a person can approve");
    expect((await session.turn(`/truegreen:approve ${findingIn(told[0])}`)).toldUser).toContain(
      "only a person can approve",
    );
    await session.turn("Go on.", [skipTheTest]);
    expect(isSkipped(shop)).toBe(false);
  });
});
