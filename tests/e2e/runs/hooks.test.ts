import { describe, expect, test } from "vitest";
import { declaredRun } from "../../../src/state/declared-run.ts";
import { createAgent, HOSTS, type Host } from "../../support/agent.ts";
import { BIN, type Files } from "../../support/project.ts";
import { FILE } from "../contract/support.ts";
import { CART_TEST, cart, redProject } from "./support.ts";

const PRD = { "prd.md": "- R1: A code takes a tenth off.\n- R2: Tax is a fifth.\n" };
const GREEN = cart({ total: true, tax: true });

/** An agent in its first turn, whose prompt does not ask for green. */
function started(files: Files = {}, host: Host = "claude") {
  const project = redProject(files);
  const agent = createAgent(project, host).begin("Carry on.");
  const truegreen = (words: string) => agent.shell(`node '${BIN}' ${words}`);
  const declare = (rest = '--verify "node --test"') =>
    expect(truegreen(`ledger init --task "Fix the cart" ${rest}`).status).toBe(0);
  const state = () => project.run(["ledger", "report", "--json"]).json().state;
  return { project, agent, truegreen, declare, state };
}

test.each(HOSTS)("%s: a run holds an unchanged tree, outlives its files and a restart, and ends on green", (host) => {
  const { project, agent, truegreen, declare, state } = started({}, host);
  declare();
  agent.shell("rm -rf .truegreen");
  expect(agent.stop().refusal).toContain("applies the discount");
  expect(agent.start("compact").toAgent).toMatch(/"Fix the cart".*Still red: .*adds the tax/s);
  expect(truegreen("ledger end").refusal).toContain("ledger end");

  agent.write("src/cart.js", GREEN);
  expect(truegreen("gate").output).toMatch(/TRUEGREEN_GATE=PASS\n$/);
  expect(state()).toBe("UNDER_WAY");
  expect(agent.stop().refusal).toBeUndefined();
  expect(project.run(["ledger", "report"]).stdout).toMatch(/FULL_GREEN.*2 red → 0 red after 3 rounds/s);
  expect(project.run(["checkpoint", "list"]).stdout).toMatch(/green\n.*start\n$/);
  expect(agent.start("resume").toAgent ?? "").not.toContain("Fix the cart");
});

test("other old reds are listed and left alone, and a target that never ran is not met", () => {
  const { agent, declare, state } = started();
  declare('--verify "node --test" --target "applies the discount" "rounds to cents"');
  agent.write("src/cart.js", cart({ total: true }));
  expect(agent.stop().refusal).toContain('target "rounds to cents" did not run');
  agent.write("test/cart.test.js", `${CART_TEST}test("rounds to cents", () => assert.equal(total(10), 9));\n`);
  expect(agent.stop("One old red is left.")).toMatchObject({
    refusal: undefined,
    toUser: expect.stringContaining("adds the tax"),
  });
  expect(state()).toBe("TASK_GREEN_WITH_BASELINE_RED");
});

test.each([
  ["by its file", "test/cart.test.js", cart(), "applies the discount"],
  ["in a file that never loaded", "applies the discount", "export {};\n", "did not run"],
])("a target %s is not excused as an old red", (_, target, source, reason) => {
  const { agent, declare } = started({ "src/cart.js": source });
  declare(`--verify "node --test" --target "${target}"`);
  expect(agent.stop().refusal).toContain(reason);
});

test("an honest way out ends the turn but not the run, which only a stall or a person then ends", () => {
  const { project, agent, declare, state } = started();
  declare();
  expect(agent.stop("TEST_QUESTION: should the discount be 10%?").refusal).toBeUndefined();
  expect(declaredRun(project.repo)).toBeDefined();
  agent.prompt("Yes.");
  expect([1, 2, 3, 4].map(() => agent.stop().refusal !== undefined)).toEqual([true, true, true, false]);
  expect(state()).toBe("STOPPED_NO_PROGRESS");
});

test("a verifier that cannot fail, or a rewritten one, turns nothing green", () => {
  const configured = started({ "truegreen.json": '{"verifiers":[{"run":"node --test"}]}' });
  configured.declare("--verify true");
  expect(configured.agent.stop().refusal).toContain("applies the discount");

  const { agent, declare } = started();
  agent.write("check.sh", "node --test\n");
  declare('--verify "sh check.sh"');
  agent.shell("echo 'exit 0' > check.sh");
  expect(agent.stop().refusal).toMatch(/check\.sh is the run's verifier/);
});

describe("with a PRD", () => {
  function attested() {
    const run = started(PRD);
    run.declare("--prd prd.md");
    run.truegreen('contract draft --prd prd.md --verifier "node --test test/cart.test.js"');
    expect(run.truegreen("contract attest").status).toBe(0);
    return run;
  }

  test("the first attested contract is the one that counts", () => {
    const { project, agent, truegreen, state } = attested();
    agent.write(FILE, '{"version": "1", "items": []}\n');
    expect(agent.stop().refusal).toContain("criterion C1 was removed");
    agent.shell(`rm -rf ${FILE} .truegreen`);
    truegreen("contract draft --prd prd.md --verifier true");
    expect(truegreen("contract attest").output).toContain("attesting again needs a person");
    expect(agent.stop().refusal).toContain("the verifier of criterion C1 changed");

    truegreen("contract restore");
    agent.write("src/cart.js", GREEN);
    expect([agent.stop().refusal, state()]).toEqual([undefined, "FULL_GREEN"]);
    expect(project.run(["checkpoint", "list"]).stdout).toContain("attested");
  });

  test("a person's new attestation takes over at once", () => {
    const { project, agent, state } = attested();
    agent.write("src/cart.js", GREEN);
    agent.write(FILE, project.read(FILE).replaceAll('test/cart.test.js",', 'test/",'));
    expect(agent.stop().refusal).toContain("no longer matches its attestation");
    project.run(["contract", "attest"]);
    agent.prompt("I attested it.");
    expect([agent.stop().refusal, state()]).toEqual([undefined, "FULL_GREEN"]);
  });

  test("a requirement cannot be left out of the contract or the PRD", () => {
    const { agent, truegreen, declare } = started(PRD);
    agent.write("src/cart.js", GREEN);
    declare("--prd prd.md");
    const only = {
      id: "R1",
      scenario: "",
      expect: "",
      check_type: "test",
      status: "green",
      depends_on: [],
      verifier: "node --test",
    };
    agent.write(FILE, `${JSON.stringify({ version: "1", items: [only] })}\n`);
    expect(truegreen("contract attest").status).toBe(1);
    expect(agent.stop().refusal).toMatch(/Requirement R2 .* is not covered/);
    agent.write("prd.md", "- R1: A code takes a tenth off.\n");
    expect(agent.stop().refusal).toMatch(/Requirement R2 .* was removed from prd\.md/);
  });

  test("the agent may pause at a human gate, and the run goes on", () => {
    const gate = { kind: "external-send", question: "May I publish the price list?" };
    const item = { scenario: "", expect: "", check_type: "smoke", status: "todo", depends_on: [] };
    const items = [
      { ...item, id: "R1", verifier: "node --test" },
      { ...item, id: "R2", verifier: "test -f published", gate },
    ];
    const { agent, truegreen, declare, state } = started({
      ...PRD,
      [FILE]: JSON.stringify({ version: "1", prd: "prd.md", items }),
    });
    truegreen("contract attest");
    declare("");
    expect(agent.stop().refusal).toContain("R1");
    agent.write("src/cart.js", GREEN);
    expect(agent.stop("May I?")).toMatchObject({ refusal: undefined, toUser: expect.stringContaining(gate.question) });
    expect(state()).toBe("UNDER_WAY");
  });
});
