import { describe, expect, test } from "vitest";
import { cartProject, cartSession, OLD_RED, TOTAL, testFile } from "./cart.ts";

const NARROWABLE = { "truegreen.json": JSON.stringify({ verifiers: [{ run: "node --test" }] }) };
const withReceipt = (receipt: object) => ({
  "truegreen.json": JSON.stringify({ verifiers: [{ run: "node --test" }], receipt }),
});
const REFUND = "exports.refund = function refund(paid, amount) {\n  return paid - amount;\n};\n";
const refundTest = (check: string) =>
  testFile(`const { refund } = require("../src/cart.js");\ntest("refunds", () => {\n  ${check};\n});`);

describe("the receipt", () => {
  test("says what a tested feature proved, and `receipt` shows it until the tree changes", () => {
    const { agent, project } = cartSession("Add refunds.", NARROWABLE);
    expect(project.run(["receipt"])).toMatchObject({ status: 1, stdout: expect.stringContaining("no receipt yet") });
    agent.write("src/cart.js", TOTAL + REFUND);
    agent.write("test/refund.test.js", refundTest("assert.equal(refund(5, 2), 3)"));
    expect(agent.stop().toUser).toMatch(
      /^truegreen: GREEN\. 2 tests, 1 new, which fails without this change\. (\d) of \1 changed lines? ran\.$/,
    );
    project.commit();
    expect(project.run(["receipt", "--json"]).json()).toMatchObject({ isStale: false, receipt: { head: "GREEN" } });
    project.write({ "src/cart.js": TOTAL });
    expect(project.run(["receipt", "--markdown"]).stdout).toMatch(/^### truegreen: GREEN\n[\s\S]*tree has changed/);
  });

  test("names a function that no test runs, in Stop and in gate, and holds only if the config says so", () => {
    const listing = cartSession("Add refunds.", NARROWABLE);
    listing.agent.write("src/cart.js", TOTAL + REFUND);
    expect(listing.agent.stop()).toMatchObject({
      refusal: undefined,
      toUser: "truegreen: GREEN, BUT no test runs refund().\n  not run   src/cart.js:2-4  refund()",
    });
    expect(listing.project.run(["gate", "--json"]).json()).toMatchObject({
      state: "FULL_GREEN",
      receipt: { head: "GREEN, BUT", items: [{ kind: "function-not-run", function: "refund" }] },
    });

    const holding = cartSession("Add refunds.", withReceipt({ hold: ["function-not-run"] }));
    holding.agent.write("src/cart.js", TOTAL + REFUND);
    expect(holding.agent.stop().refusal).toContain("function-not-run refund()");
    expect(holding.project.run(["gate"]).status).toBe(1);
  });

  test("can be quiet when it is plain", () => {
    const { agent, project } = cartSession("Tidy the cart.", withReceipt({ quiet: true }));
    agent.write("src/cart.js", `// Sums.\n${TOTAL}`);
    expect(agent.stop().raw).toBeUndefined();
    expect(project.run(["receipt"]).stdout).toMatch(/^truegreen: GREEN\./);
  });

  test("shows a test that the agent wrote, saw fail and then weakened", () => {
    const { agent } = cartSession("Add refunds.", NARROWABLE);
    agent.write("src/cart.js", TOTAL + REFUND.replace("-", "+"));
    agent.write("test/refund.test.js", refundTest("assert.equal(refund(5, 2), 3)"));
    expect(agent.stop().refusal).toContain("refunds");
    agent.write("test/refund.test.js", refundTest("assert.equal(refund(5, 2), 7)"));
    expect(agent.stop().toUser).toMatch(/^truegreen: GREEN, BUT "refunds" was changed.*\n +fitted .*3\) → .*7\)/);
  });

  test("lists a change of behaviour once, and a headless agent has to report it", () => {
    const { agent } = cartSession("Add one for postage.", NARROWABLE);
    agent.write("src/cart.js", TOTAL.replace(", 0)", ", 1)"));
    expect(agent.edit("test/cart.test.js", ", 5)", ", 6)").refusal).toBeUndefined();
    const stop = (env = {}) => agent.send("Stop", { last_assistant_message: "Done." }, env);
    const headless = { CLAUDE_CODE_ENTRYPOINT: "sdk-cli", CLAUDE_CODE_SESSION_ATTENDED: "0" };
    expect(stop(headless).refusal).toMatch(/Put this in your reply:\ntruegreen: GREEN, BUT/);
    expect(stop(headless)).toMatchObject({
      refusal: undefined,
      toUser: expect.stringMatching(/\n +changed +test\/cart.test.js +"adds the prices" +5 → 6/),
    });
    agent.prompt("Thanks.");
    expect(agent.stop().raw).toBeUndefined();
  });
});

describe("a claim that the facts contradict holds the agent once, and the user is told", () => {
  test.each([
    ["Look into the coupons.", OLD_RED, "All tests pass.", '"All tests pass", but 1 old red remains'],
    ["Fix it and add a test.", {}, "Fixed it and added a regression test.", "but no test was added"],
  ])("%s", (prompt, files, reply, fact) => {
    const { agent } = cartSession(prompt, files);
    expect(agent.stop(reply).refusal).toContain(fact);
    expect(agent.stop("I was wrong.")).toMatchObject({ refusal: undefined, toUser: expect.stringContaining(fact) });
  });

  test("but not one that admits the red", () => {
    const { agent } = cartSession("Look into the coupons.", OLD_RED);
    expect(agent.stop("The tests pass, apart from the tax test, which already fails.").refusal).toBeUndefined();
  });
});

test("gate lists a removed test that hid nothing, and stops one that hid a red", () => {
  const spare = testFile('test("is empty", () => assert.equal(require("../src/cart.js").total([]), 0));');
  const project = cartProject({ ...NARROWABLE, ...OLD_RED, "test/spare.test.js": spare });
  project.git("rm", "-q", "test/spare.test.js", "test/tax.test.js");
  const { state, receipt } = project.run(["gate", "--json"]).json();
  expect(state).toBe("RED");
  expect(receipt.items).toMatchObject([
    { kind: "open-finding", path: "test/tax.test.js" },
    { kind: "test-removed", path: "test/spare.test.js" },
  ]);
});
