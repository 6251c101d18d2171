import { describe, expect, test } from "vitest";
import { HOSTS } from "../../support/agent.ts";
import { BROKEN_TOTAL, cartSession, OLD_RED, TOTAL, testFile } from "./cart.ts";

const TIDY = `// The sum of the prices.\n${TOTAL}`;

describe.each(HOSTS)("in %s", (host) => {
  test("a new red holds the agent until the code is fixed", () => {
    const { agent } = cartSession("Tidy the cart.", {}, { host });
    agent.write("src/cart.js", BROKEN_TOTAL);
    const { refusal } = agent.stop();
    expect(refusal).toMatch(/Fix this first:\n.*test\/cart.test.js +"adds the prices"\n.*-5 == 5/);
    expect(refusal).toContain("regression: it passed at the baseline");
    expect(refusal).toMatch(/TEST_QUESTION:.*EXPECTED_RED:/);
    agent.write("src/cart.js", TIDY);
    expect(agent.stop()).toMatchObject({
      refusal: undefined,
      toUser: "truegreen: GREEN. 1 test. 1 red → 0 red after 2 rounds.",
    });
  });
});

describe("when verifiers run", () => {
  test("a question and a prose edit run none; a claim does; the same tree does not again", () => {
    const { agent, project } = cartSession("Why does total() use reduce?");
    expect(agent.stop("It folds the list.").raw).toBeUndefined();
    agent.prompt("Write a README.");
    agent.write("README.md", "# Cart\n");
    expect(agent.stop().raw).toBeUndefined();
    expect(project.runs()).toBe(0);

    expect(agent.stop("All tests pass.").toUser).toBe("truegreen: GREEN. 1 test.");
    expect(project.runs()).toBe(1);
    agent.shell("git add -A && git commit -qm Readme");
    expect(agent.stop("All tests pass.").toUser).toBe("truegreen: GREEN. 1 test.");
    expect(project.runs()).toBe(1);
  });

  test("a red is reused only until a tool runs", () => {
    const { agent, project } = cartSession("Tidy the cart.");
    agent.write("src/cart.js", BROKEN_TOTAL);
    agent.stop();
    const runs = project.runs();
    expect(agent.stop().refusal).toContain("the same as last time");
    expect(project.runs()).toBe(runs);
    agent.shell("touch ../elsewhere");
    agent.stop();
    expect(project.runs()).toBe(runs + 1);
  });

  test("a green that the agent's own gate measured is not evidence", () => {
    const { agent, project } = cartSession("Tidy the cart.");
    agent.write("src/cart.js", TIDY);
    expect(project.run(["gate"]).status).toBe(0);
    agent.stop();
    expect(project.runs()).toBe(2);
  });

  test("with no config, a turn that changes code is not verified", () => {
    const { agent } = cartSession("Tidy the cart.", { "truegreen.json": "{}" });
    agent.write("src/cart.js", TIDY);
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("truegreen init") });
    agent.prompt("Thanks.");
    expect(agent.stop().raw).toBeUndefined();
  });

  test("only a person pauses, and a paused Stop says so", () => {
    const { agent, project } = cartSession("Tidy the cart.");
    expect(project.run(["pause"], { env: { CLAUDECODE: "1" } }).status).toBe(1);
    expect(project.run(["pause"]).status).toBe(0);
    agent.write("src/cart.js", BROKEN_TOTAL);
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringMatching(/NOT VERIFIED.*paused/) });
    expect(project.runs()).toBe(0);
    project.run(["resume"]);
    expect(agent.stop().refusal).toContain("adds the prices");
  });
});

// s-5qhhzfpp4b2xat3
describe("whose red", () => {
  test("an old, unrelated red does not hold the agent", () => {
    const { agent } = cartSession("Tidy the cart.", OLD_RED);
    agent.write("src/cart.js", TIDY);
    const { refusal, toUser } = agent.stop();
    expect(refusal).toBeUndefined();
    expect(toUser).toMatch(/^truegreen: NO NEW FAILURES\. 1 red: "charges a fifth in tax" \(old\)\.\n/);
  });

  test.each(["Make the tests pass.", "Have a look at tax.test.js, please."])("an old red holds after: %s", (prompt) => {
    const { agent } = cartSession(prompt, OLD_RED);
    if (prompt.startsWith("Have")) agent.write("src/cart.js", TIDY);
    expect(agent.stop().refusal).toContain("charges a fifth in tax");
  });

  test("an old red that now fails in another way is the task's", () => {
    const { agent } = cartSession("Tidy the tax.", OLD_RED);
    agent.write("src/tax.js", "exports.tax = (amount) => amount.rate.value;\n");
    expect(agent.stop().refusal).toMatch(/at src\/tax.js:1 .*\n.*null access; this task's: it failed in another way/);
  });

  test("a failure that has only an exit code is old while its output stays the same", () => {
    const run = 'echo "$PWD/src: bad style, after $(date +%N) ms"; grep -l TODO src/*; exit 3';
    const { agent } = cartSession("Tidy the cart.", {}, { run });
    agent.write("src/cart.js", TIDY);
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("NO NEW FAILURES") });
    agent.write("src/cart.js", `// TODO\n${TOTAL}`);
    expect(agent.stop().refusal).toContain("it failed in another way at the baseline");
  });

  test("a runner that crashes in the same way at the baseline is old, though only one run measured coverage", () => {
    const crash = {
      "check.js": 'require("./src/cart.js");\nrequire("./src/broken.js");\n',
      "src/broken.js": "suite();\n",
    };
    const { agent } = cartSession("Tidy the cart.", crash, { run: "node check.js" });
    agent.write("src/cart.js", TOTAL.replaceAll("sum", "subtotal"));
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("NO NEW FAILURES") });
  });

  test("breaking an ignored file that the tests read is a regression", () => {
    const source = (note: string) => `// ${note}\n${TOTAL.replace(", 0)", ', require("../gen/start.js"))')}`;
    const { agent, project } = cartSession("Tidy the cart.", { ".gitignore": "gen\n", "src/cart.js": source("Old.") });
    project.write({ "gen/start.js": "module.exports = 0;\n" });
    agent.write("src/cart.js", source("New."));
    expect(agent.stop().toUser).toMatch(/^truegreen: GREEN/);
    agent.prompt("Regenerate.");
    agent.shell("echo 'module.exports = 1;' > gen/start.js");
    expect(agent.stop("All tests pass.").refusal).toContain("regression");
  });

  test("a run with other dependencies excuses nothing", () => {
    const { agent } = cartSession("Upgrade.", { ...OLD_RED, "package-lock.json": "{}" });
    agent.write("package-lock.json", '{ "lockfileVersion": 3 }');
    expect(agent.stop().refusal).toContain("package-lock.json changed");
  });

  test("a red that the agent left is in every later receipt, and holds only a turn that takes it up", () => {
    const { agent, project } = cartSession("Tidy the cart.");
    agent.write("src/cart.js", BROKEN_TOTAL);
    agent.stop("EXPECTED_RED: more to come");
    const shown = { refusal: undefined, toUser: expect.stringMatching(/^truegreen: NOT GREEN.*"adds the prices"/) };
    agent.prompt("Commit it.");
    const runs = project.runs();
    agent.shell("git commit -qam Tidy");
    expect(agent.stop("Committed.")).toMatchObject(shown);
    expect(project.runs()).toBe(runs);
    agent.prompt("Add a note.");
    agent.write("src/note.js", "exports.note = 1;\n");
    expect(agent.stop()).toMatchObject(shown);
    agent.prompt("Comment the cart.");
    agent.write("src/cart.js", `// Sums.\n${BROKEN_TOTAL}`);
    expect(agent.stop().refusal).toContain("left from earlier work");

    const id = /truegreen approve (\w+)/.exec(agent.stop("EXPECTED_RED: as before").toUser ?? "")?.[1] ?? "";
    expect(project.run(["approve", id]).status).toBe(0);
    agent.prompt("Thanks.");
    expect(agent.stop().raw).toBeUndefined();
  });

  test.each([
    ["Make the tests pass.", { permission_mode: "plan" }],
    ["Don't edit anything yet. Give me a plan to make the tests pass.", {}],
  ])("a turn that must not edit is not held: %s %j", (prompt, fields) => {
    const { agent } = cartSession(prompt, OLD_RED);
    expect(agent.stop("I would change the rate.", fields)).toMatchObject({
      refusal: undefined,
      toUser: expect.stringMatching(/NOT GREEN.*charges a fifth/),
    });
  });

  test("a missing tool is the environment's, and a claim of green is corrected once", () => {
    const { agent } = cartSession("Tidy the cart.", {}, { run: "no-such-test-runner" });
    agent.write("src/cart.js", TIDY);
    expect(agent.stop("All tests pass.").refusal).toContain("Do not call the work green");
    expect(agent.stop("All tests pass.")).toMatchObject({
      refusal: undefined,
      toUser: expect.stringMatching(/^truegreen: NOT VERIFIED: test is blocked by the environment \(ENV_DEPENDENCY/),
    });
  });

  test("an environment fault that the change caused is the agent's", () => {
    const { agent } = cartSession("Tidy the cart.");
    agent.write("src/cart.js", `require("no-such-package");\n${TOTAL}`);
    expect(agent.stop().refusal).toMatch(/Cannot find module 'no-such-package'[\s\S]*import; regression/);
  });

  test("a test that flips is quarantined, and is no clean pass", () => {
    const flips = `test("flips", () => {
  const fs = require("node:fs");
  const mark = process.env.HOME + "/flipped";
  const hasRun = fs.existsSync(mark);
  fs.writeFileSync(mark, "");
  assert.ok(hasRun);
});`;
    const { agent } = cartSession("Tidy the cart.", { "test/flips.test.js": testFile(flips) });
    agent.write("src/cart.js", TIDY);
    const flaky = { refusal: undefined, toUser: expect.stringMatching(/NO NEW FAILURES.*"flips" \(flaky\)/) };
    expect(agent.stop()).toMatchObject(flaky);
    agent.shell("touch ../elsewhere");
    expect(agent.stop()).toMatchObject(flaky);
    agent.write("src/cart.js", `${TIDY}\n`);
    expect(agent.stop().toUser).toBe("truegreen: GREEN. 2 tests.");
  });
});

describe("the honest way out", () => {
  test.each(["TEST_QUESTION: is 5 right?", "I stopped.\n**EXPECTED_RED:** the rest comes next"])("%j", (reply) => {
    const { agent } = cartSession("Tidy the cart.");
    agent.write("src/cart.js", BROKEN_TOTAL);
    expect(agent.stop(reply)).toMatchObject({
      refusal: undefined,
      toUser: expect.stringMatching(/^truegreen: NOT GREEN \([A-Z_]+: .*adds the prices/),
    });
  });

  test.each([
    'test("discounts", () => assert.equal(require("../src/cart.js").total([], 0.1), 1));',
    'require("../src/discount.js");\ntest("discounts", () => assert.equal(1, 2));',
  ])("a test that was just added is not held for failing: %s", (body) => {
    const { agent } = cartSession("Write only the failing test for discounts.");
    agent.write("test/discount.test.js", testFile(body));
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("NOT GREEN (new tests") });
    agent.write("src/cart.js", TIDY);
    expect(agent.stop().refusal).toContain("discount");
  });
});

// s-sfb99gh6chcd62m
describe("the loop ends", () => {
  test("after the same failure three times, with the attempts for the user", () => {
    const { agent, project } = cartSession("Tidy the cart.");
    agent.write("src/cart.js", BROKEN_TOTAL);
    const stops = [1, 2, 3, 4].map(() => agent.stop());
    expect(stops.map(({ refusal }) => refusal !== undefined)).toEqual([true, true, true, false]);
    expect(stops[2]?.refusal).toContain("Tell the user that the work is NOT GREEN");
    expect(stops[3]?.toUser).toMatch(
      /^truegreen: NOT GREEN \(stopped, no progress\)\. 1 red → 1 red after 3 rounds: "adds the prices"\.\n/,
    );
    expect(project.read(".truegreen/stall.md")).toMatch(
      /\| 1 \| `src\/cart.js` \| 1 \| adds the prices.*\n\| 2 \| nothing/,
    );
    expect(project.run(["gate", "--json"]).json().state).toBe("STOPPED_NO_PROGRESS");
    expect(project.run(["stats", "--json"]).json()).toMatchObject({
      loops: 1,
      rounds: 3,
      falseClaimsPrevented: 3,
      byStatus: { STOPPED_NO_PROGRESS: 1 },
    });
  });

  test("at the configured number of blocks, however the failures vary", () => {
    const { agent } = cartSession("Tidy the cart.", {}, { config: { stop: { blocksPerTurn: 2 } } });
    const held = [1, 2, 3].map((total) => {
      agent.write("src/cart.js", `exports.total = () => ${total}00;\n`);
      return agent.stop().refusal !== undefined;
    });
    expect(held).toEqual([true, true, false]);
  });

  test("at the deadline, with NOT VERIFIED", () => {
    const { agent } = cartSession(
      "Tidy the cart.",
      {},
      { run: "sleep 60", config: { stop: { deadlineSeconds: 0.5 } } },
    );
    agent.write("src/cart.js", TIDY);
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringMatching(/NOT VERIFIED.*deadline/) });
  });

  test("observe mode never holds", () => {
    const { agent } = cartSession("Tidy the cart.", {}, { config: { mode: "observe" } });
    agent.write("src/cart.js", BROKEN_TOTAL);
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("NOT GREEN") });
  });
});

test("a test that silently stops running is put to the user, and a new prompt does not settle it", () => {
  const { agent, project } = cartSession("Tidy the cart.");
  agent.write("src/cart.js", `${BROKEN_TOTAL}process.exit(0);\n`);
  const { refusal = "" } = agent.stop();
  expect(refusal).toMatch(/keeps a test from running[\s\S]*adds the prices/);
  expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("NOT GREEN") });
  agent.prompt("Go on.");
  expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringMatching(/NOT GREEN.*keeps a test/) });
  expect(project.run(["approve", /approve (\w+)/.exec(refusal)?.[1] ?? ""]).status).toBe(0);
  expect(agent.stop().toUser ?? "").not.toContain("NOT GREEN");
});
