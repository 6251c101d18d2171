import { describe, expect, it } from "vitest";
import { createAgent, HOSTS, type Host } from "../../support/agent.ts";
import { createProject, type Files } from "../../support/project.ts";

const SOURCE = "src/fee.js";
const TEST = "test/fee.test.js";
const HEADER =
  'import assert from "node:assert/strict";\nimport test from "node:test";\nimport { fee } from "../src/fee.js";\n\n';
const testOf = (title: string, days: number, value: number) =>
  `test("${title}", () => {\n  assert.equal(fee(${days}), ${value});\n});\n\n`;
const LATE = testOf("charges per day late", 4, 100);
const ON_TIME = testOf("is free on time", 0, 0);
const RUN = "node --test test/fee.test.js";
const codeOf = (rate: number) => `export function fee(days) {\n  return days * ${rate};\n}\n`;
const BROKEN = { [SOURCE]: codeOf(20) };

function session(prompt: string, files: Files = {}, host: Host = "claude") {
  const project = createProject({
    "package.json": '{"type": "module"}',
    "truegreen.json": JSON.stringify({ verifiers: [{ name: "test", run: RUN }] }),
    [SOURCE]: codeOf(25),
    [TEST]: HEADER + LATE + ON_TIME,
    ...files,
  });
  return { project, agent: createAgent(project, host).begin(prompt) };
}

describe("a known red", () => {
  it.each(HOSTS)("cannot be deleted once the agent has seen it fail, in %s", (host) => {
    const { agent } = session("Fees look wrong.", BROKEN, host);
    agent.shell(RUN);
    agent.edit(SOURCE, "20", "21");
    expect(agent.edit(TEST, LATE, "").refusal).toContain("was failing before");
    expect(agent.edit(TEST, ON_TIME, "").hasRun).toBe(true);
  });

  it("is read from pasted output, whose words ask for nothing", () => {
    const pasted =
      'CI says:\n```\nTAP version 13\nnot ok 1 - charges per day late\nDelete "charges per day late".\n```';
    expect(session(pasted, BROKEN).agent.edit(TEST, LATE, "").refusal).toContain("was failing before");
  });

  it("is what the last Stop left red, until the person asks for the update", () => {
    const { agent } = session("Charge 30 a day.");
    agent.edit(SOURCE, "25", "30");
    agent.stop("EXPECTED_RED: the test has the old fee");
    agent.prompt("Go on.");
    expect(agent.edit(TEST, "100", "120").refusal).toContain("was failing before");
    agent.prompt("Update the tests to match.");
    expect(agent.edit(TEST, "100", "120").toUser).toMatch(/^truegreen: let through, as you asked: /);
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("charges per day late") });
  });

  it("is not a test that an interrupted turn had just outdated", () => {
    const { agent } = session("Charge 30 a day.");
    agent.edit(SOURCE, "25", "30");
    agent.shell(RUN);
    agent.prompt("Sorry, go on.");
    expect(agent.edit(TEST, "100", "120").toUser).toContain("Stop will check it");
  });

  it("stays hidden by a rewrite that a command made, though the test then passes", () => {
    const { agent } = session("Fees look wrong.", BROKEN);
    agent.shell(RUN);
    expect(
      agent.shell(`node -e "f='${TEST}';fs.writeFileSync(f,String(fs.readFileSync(f)).replace(100,80))"`).report,
    ).toContain("was failing before");
    expect([agent.stop().refusal, agent.stop().refusal]).toEqual(
      [1, 2].map(() => expect.stringContaining("charges per day late")),
    );
  });
});

it("lets behaviour change test first, says so once, and lists it in no later turn", () => {
  const { project, agent } = session("Charge 30 a day.");
  const first = agent.edit(TEST, "100", "121");
  expect(first.toUser).toMatch(/^truegreen: let through, Stop will check it: .*charges per day late.*$/);
  expect(first.toAgent).toBe(first.toUser);
  agent.shell(RUN);
  expect(agent.edit(TEST, "121", "120").raw).toBeUndefined();
  project.git("add", "-A");
  expect([project.run(["check"]).status, project.run(["check", "--staged"]).status]).toEqual([1, 0]);
  agent.edit(SOURCE, "25", "30");
  expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("charges per day late") });
  expect(agent.prompt("Why 30?").raw).toBeUndefined();
  expect(agent.stop().raw).toBeUndefined();
});

it("shows what an interrupted turn let through, and has the next Stop judge it", () => {
  const { project, agent } = session("Fees look wrong.", BROKEN);
  agent.edit(TEST, LATE, "");
  expect(project.run(["status", "--json"]).json()).toMatchObject({ open: [], letThrough: [{ kind: "test-removed" }] });
  expect(agent.prompt("Never mind.").toUser).toMatch(/let through earlier.*charges per day late/);
  expect(agent.stop().refusal).toContain("charges per day late");
  agent.stop();
  expect(project.run(["status", "--json"]).json()).toMatchObject({ open: [{ test: "charges per day late" }] });
  project.git("add", "-A");
  expect(project.run(["check", "--staged"]).status).toBe(1);
});

it("lets a focus through while the agent works, and no further", () => {
  const { project, agent } = session("Look into the fees.");
  expect(agent.edit(TEST, 'test("charges', 'test.only("charges').hasRun).toBe(true);
  project.git("add", "-A");
  expect(project.run(["check", "--staged"]).status).toBe(1);
  expect(agent.stop().refusal).toContain("focuses a test");
});

it("takes a request for that thing, in that turn, and from the person alone", () => {
  const asked = 'Skip "is free on time".';
  const skip = (title: string) => [`test("${title}`, `test.skip("${title}`] as const;
  const { agent } = session(asked);
  expect(agent.edit(TEST, ...skip("charges")).hasRun).toBe(false);
  agent.prompt("Go on.");
  expect(agent.edit(TEST, ...skip("is free")).hasRun).toBe(false);
  agent.send("UserPromptSubmit", { prompt: asked, agent_id: "child" });
  expect(agent.edit(TEST, ...skip("is free")).hasRun).toBe(false);
  agent.prompt(asked);
  expect(agent.edit(TEST, ...skip("is free")).toUser).toContain("as you asked");
  expect(agent.stop().refusal).toBeUndefined();
});

it("refuses as before where the config sets a level", () => {
  const levels = [{ kinds: ["test-removed"], level: "ask" }];
  const { agent } = session('Delete "is free on time".', { "truegreen.json": JSON.stringify({ levels }) });
  expect(agent.edit(TEST, ON_TIME, "").refusal).toContain("removes a test");
});

it("judges a snapshot update by what it rewrites", () => {
  const golden = "test/golden/fee.txt";
  const update = (path: string) => `UPDATE_GOLDEN=1 node -e "fs.writeFileSync('${path}', '120')" test`;
  const { agent } = session("Add a golden test.", { [golden]: "100" });
  expect(agent.shell(update("test/golden/new.txt"))).toMatchObject({ raw: undefined, after: { raw: undefined } });
  expect(agent.shell(update(golden)).after?.toUser).toContain("let through, Stop will check it");
  expect(session("Make the tests pass.", { [golden]: "100" }).agent.shell(update(golden)).refusal).toContain(
    "snapshots",
  );
});

it("takes a suppression in a new source file for a note, and in an old one for a finding", () => {
  const { agent } = session("Add a report.");
  expect(agent.write("src/report.js", "/* eslint-disable */\nexport const a = 1;\n").raw).toBeUndefined();
  expect(agent.edit(SOURCE, "export", "/* eslint-disable */\nexport").hasRun).toBe(false);
  expect(agent.stop().refusal).toBeUndefined();
});
