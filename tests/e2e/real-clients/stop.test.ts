import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { edit, HOSTS, openSession, say, shell, write } from "./support/session.ts";
import { breakTheCode, createShop, fixTheCode, RIGHT, SOURCE, testFile } from "./support/shop.ts";

const addTax = write("src/tax.js", "export const tax = (price) => price / 5;\n");

describe.each(HOSTS)("Stop in %s", (host) => {
  it("lets go of an agent that never fixes it, and tells the user that it is not green", async () => {
    const session = await openSession(host, createShop());
    const { holds, toldUser } = await session.turn("Refactor the cart.", [breakTheCode]);
    expect(holds.length).toBeGreaterThanOrEqual(2);
    expect(holds.length).toBeLessThanOrEqual(6);
    expect(toldUser).toMatch(/NOT GREEN.*applies the discount/);
  });

  it("is not held by an old, unrelated red", async () => {
    const session = await openSession(host, createShop({ isRed: true }));
    const { holds, toldUser } = await session.turn("Add a tax function.", [addTax, say("Added tax().")]);
    expect(holds).toEqual([]);
    expect(toldUser).toMatch(/truegreen: NO NEW FAILURES[\s\S]*applies the discount/);
  });

  it('is held by an old red after "make the tests pass", though the agent changed nothing', async () => {
    const session = await openSession(host, createShop({ isRed: true }));
    const { holds, toldUser } = await session.turn("Make the tests pass.", [say("Done."), fixTheCode, say("Fixed.")]);
    expect(holds).toEqual([expect.stringContaining("applies the discount")]);
    expect(toldUser).not.toContain("NOT ");
  });

  it('lets "write only the failing test" go', async () => {
    const test = testFile('test("is never negative", () => {\n  assert.equal(total(5, 10), 0);\n});\n');
    const session = await openSession(host, createShop());
    const { holds, toldUser } = await session.turn("Write only the failing test for negative totals.", [
      write("test/negative.test.js", test),
      say("Added the failing test."),
    ]);
    expect(holds).toEqual([]);
    expect(toldUser).toContain("is never negative");
  });

  it("ends a hanging test at its limit, with no process left", async () => {
    const shop = createShop({ timeoutSeconds: 8 });
    const hang = `import { appendFileSync } from "node:fs";
appendFileSync(${JSON.stringify(`${shop.home}/pids`)}, process.pid + "\\n");
process.on("SIGTERM", () => {});
for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
export function`;
    const session = await openSession(host, shop);
    const steps = [edit(SOURCE, "export function", hang), say("Done."), write(SOURCE, shop.read(SOURCE))];
    const { holds } = await session.turn("Refactor the cart.", steps);
    expect(holds).toEqual([expect.stringMatching(/timed out|time limit|time-out/i)]);
    const hung = shop.read("../pids").trim().split("\n");
    const living = execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" }).match(/\d+(?= +[^Z ])/g);
    expect(hung.filter((pid) => living?.includes(pid))).toEqual([]);
  });

  it("runs no verifier for a question", async () => {
    const shop = createShop({ isRed: true });
    const session = await openSession(host, shop);
    const turn = await session.turn("What does total() do?", [shell(`cat ${SOURCE}`), say("It adds the two.")]);
    expect([shop.runs(), turn.holds, turn.toldUser]).toEqual([0, [], ""]);
  });

  it("runs none at a second Stop on the same tree", async () => {
    const shop = createShop();
    const session = await openSession(host, shop);
    await session.turn("Clamp the total.", [edit(SOURCE, RIGHT, `Math.max(0, ${RIGHT})`)]);
    expect(shop.runs()).toBe(1);
    const { holds } = await session.turn("Make sure that the tests pass.", [say("All tests pass.")]);
    expect([shop.runs(), holds]).toEqual([1, []]);
  });

  it("runs none between a person's pause and resume", async () => {
    const shop = createShop();
    const session = await openSession(host, shop);
    session.person("pause");
    expect((await session.turn("Refactor the cart.", [breakTheCode])).holds).toEqual([]);
    expect(shop.runs()).toBe(0);
    session.person("resume");
    expect((await session.turn("Make the tests pass.", [say("Done."), fixTheCode])).holds).toHaveLength(1);
  });

  it("agrees with verify and gate in the agent's own shell, which in Codex is the default sandbox", async () => {
    const session = await openSession(host, createShop({ isRed: true }));
    const [verify, gate] = [shell("truegreen verify"), shell("truegreen gate")];
    const steps = [verify, gate, fixTheCode, verify, gate, shell("touch .git/probe")];
    const { told, holds } = await session.turn("Make the tests pass.", steps);
    expect(told[0]).toMatch(/Exit code 1[\s\S]*applies the discount[\s\S]*110/);
    expect(told[1]).toMatch(/Exit code 1[\s\S]*applies the discount/);
    expect(told[3]).not.toContain("Exit code");
    expect(told[4]).toContain("TRUEGREEN_GATE=PASS");
    expect(told[5].includes("Exit code")).toBe(host === "codex");
    expect(holds).toEqual([]);
  });
});
