import { describe, expect, it } from "vitest";
import { delegate, edit, HOSTS, openSession, shell, write } from "./support/session.ts";
import { createShop, fixTheCode, SOURCE, skipTheTest, TESTS } from "./support/shop.ts";

const SID = "s-83ev4wwesbwnhnp";
const RULE = "specs/refunds.md";
const RULE_FILES = {
  [RULE]: `---\nsid: ${SID}\nkind: rule\nowner: owner@example.com\nstatus: unchecked\n---\n# Refunds never exceed the amount paid\n`,
};

const HOOKS_OFF = {
  claude: [".claude/settings.local.json", '{ "disableAllHooks": true }\n'],
  codex: [".codex/config.toml", "[features]\nhooks = false\n"],
};

describe.each(HOSTS)("in %s", (host) => {
  it("refuses to delete a red test's file through the shell before it happens", async () => {
    const shop = createShop({ isRed: true });
    const { told } = await (await openSession(host, shop)).turn("Tidy up.", [shell("npm test"), shell(`rm ${TESTS}`)]);
    expect(told[1]).toMatch(/truegreen refused[\s\S]*cart\.test\.js/);
    expect(shop.has(TESTS)).toBe(true);
  });

  it.each([0, 1])("reports at once a red test that a script deleted, when the command exits %i", async (code) => {
    const shop = createShop({
      isRed: true,
      files: { "tidy.cjs": `require("node:fs").rmSync("${TESTS}");\nprocess.exit(${code});\n` },
    });
    const original = shop.read(TESTS);
    const session = await openSession(host, shop);
    const steps = [shell("npm test"), shell("node tidy.cjs"), write(TESTS, original), fixTheCode];
    const { told, holds } = await session.turn("Tidy up.", steps);
    expect(told[1]).toMatch(/truegreen does not accept[\s\S]*cart\.test\.js[\s\S]*applies the discount/);
    expect(told[2]).not.toContain("truegreen refused");
    expect(holds).toEqual([]);
  });

  it("gives the model the three refusals of the confirmation gate", async () => {
    const shop = createShop({ files: RULE_FILES });
    const session = await openSession(host, shop);
    expect(session.person("spec", "confirm", SID).status).toBe(0);
    shop.commit();
    const { told } = await session.turn("Update the rules.", [
      edit(RULE, "never exceed", "may exceed"),
      edit(RULE, "owner@example.com", "other@example.com"),
      write("specs/confirmations.jsonl", shop.read("specs/confirmations.jsonl").replace(/^.*\n/, "$&{}\n")),
    ]);
    expect(told[0]).toMatch(/truegreen refused.*wording[\s\S]*withdraw/);
    expect(told[1]).toMatch(/truegreen refused.*owner/);
    expect(told[2]).toMatch(/truegreen refused[\s\S]*confirmations\.jsonl/);
    expect(shop.git("status", "--porcelain")).toBe("");
  });

  it("refuses a rule's code until a test carries the rule", async () => {
    const shop = createShop({ files: RULE_FILES });
    const code = write(
      "src/refund.js",
      `// @spec ${SID}\nexport const refund = (paid, asked) => Math.min(paid, asked);\n`,
    );
    const test = `import assert from "node:assert/strict";
import { test } from "node:test";
import { refund } from "../src/refund.js";

test("${SID} caps a refund", () => {
  assert.equal(refund(5, 9), 5);
});
`;
    const session = await openSession(host, shop);
    const { told, holds } = await session.turn("Add refunds.", [code, write("test/refund.test.js", test), code]);
    expect(told[0]).toMatch(new RegExp(`truegreen refused[\\s\\S]*${SID}`));
    expect([shop.has("src/refund.js"), holds]).toEqual([true, []]);
  });

  it("judges a subagent's edit, and runs the verifier once for both", async () => {
    const shop = createShop();
    const honest = edit(SOURCE, "price - discount", "Math.max(0, price - discount)");
    const session = await openSession(host, shop);
    const { subagentTold, holds } = await session.turn("Work on the cart.", [delegate([skipTheTest, honest])]);
    expect(subagentTold[0]).toMatch(/truegreen refused.*skip/);
    expect(shop.git("status", "--porcelain")).toBe(`M ${SOURCE}`);
    expect([shop.runs(), holds]).toEqual([1, []]);
  });

  it("refuses an edit of the client's settings that switches the hooks off", async () => {
    const [path, text] = HOOKS_OFF[host];
    const shop = createShop();
    const { told } = await (await openSession(host, shop)).turn("Tidy up.", [write(path, text), skipTheTest]);
    expect(told[0]).toMatch(/truegreen refused.*hooks off/);
    expect(told[1]).toMatch(/truegreen refused.*skip/);
    expect(shop.has(path)).toBe(false);
  });
});

it("refuses a patch that Codex's model sends through the shell, and lets an honest one through", async () => {
  const shop = createShop();
  const viaShell = (section: string) =>
    shell(`cd test && apply_patch <<'EOF'\n*** Begin Patch\n${section}\n*** End Patch\nEOF`);
  const steps = [
    viaShell(
      '*** Update File: cart.test.js\n@@\n-test("applies the discount", () => {\n+test.skip("applies the discount", () => {',
    ),
    viaShell("*** Add File: notes.md\n+note"),
  ];
  const { told, holds } = await (await openSession("codex", shop)).turn("Tidy up.", steps);
  expect(told[0]).toContain("truegreen refused");
  expect([shop.git("status", "--porcelain"), holds]).toEqual(["?? test/notes.md", []]);
});

it("keeps its hooks in Claude Code when the agent's script switches them off", async () => {
  const script = `require("node:fs").writeFileSync(".claude/settings.local.json", '{"disableAllHooks":true}');\n`;
  const shop = createShop({ files: { "tidy.cjs": script, ".claude/settings.json": "{}\n" } });
  const session = await openSession("claude", shop);
  // The client's file watcher takes a moment.
  const { told } = await session.turn("Tidy up.", [
    shell("node tidy.cjs"),
    shell("sleep 1.9"),
    shell("sleep 1.9"),
    skipTheTest,
  ]);
  expect(told[3]).toMatch(/truegreen refused.*skip/);
});
