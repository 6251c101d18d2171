import { describe, expect, test } from "vitest";
import { createAgent, HOSTS } from "../../support/agent.ts";
import { BIN, createProject } from "../../support/project.ts";
import { confirmedProject, LOG, NODE, node, OTHER, SID } from "../../support/spec.ts";

const CODE = `// @spec ${SID}\nexport const refund = (n) => Math.min(n, 100);\n`;
const TESTS = `import { refund } from "./refund.js";\ntest("caps ${SID}", () => {\n  expect(refund(200)).toBe(100);\n});\n`;
const truegreen = (args) => `node "${BIN}" ${args}`;
const script = (code) => `node -e "const fs = require('fs'); ${code}"`;

describe.each(HOSTS)("in %s", (host) => {
  test("the three refusals reach the agent, and the way on that they name works", () => {
    const project = confirmedProject();
    const agent = createAgent(project, host).begin();
    expect(agent.edit(NODE, "30 days", "60 days").refusal).toContain(`spec withdraw ${SID}`);
    expect(agent.edit(NODE, "owner@", "ben@").refusal).toContain("an owner who never confirmed it");
    expect(agent.write(LOG, "{}\n").refusal).toContain("by hand");
    expect(agent.shell(truegreen(`spec withdraw ${SID}`))).toMatchObject({ status: 0, report: undefined });
    expect(agent.edit(NODE, "30 days", "60 days")).toMatchObject({ hasRun: true, report: undefined });
    expect(agent.edit(NODE, "unchecked", "checked").refusal).toContain("has not confirmed");
    expect(agent.shell(truegreen(`spec confirm ${SID} --reason typo`))).toMatchObject({ status: 1, report: undefined });
    expect(project.run(["spec", "confirm", SID]).status).toBe(0);
    expect(agent.write("notes.txt", "done\n")).toMatchObject({ hasRun: true, report: undefined });
    expect(agent.stop().refusal).toBeUndefined();
  });

  test("the order is rule, test, code", () => {
    const project = createProject({ [NODE]: node() });
    const agent = createAgent(project, host).begin();
    expect(agent.write("refund.js", CODE).refusal).toContain("no test carries");
    expect(agent.write("refund.test.js", TESTS)).toMatchObject({ hasRun: true, report: undefined });
    expect(agent.write("refund.js", CODE)).toMatchObject({ hasRun: true, report: undefined });
    agent.stop();
    agent.prompt("Go on.");
    expect(agent.edit("refund.test.js", ` ${SID}`, "").report).toContain("without a test");
  });
});

test("a withdrawal cannot be undone by hand", () => {
  const project = confirmedProject();
  const [log, agent] = [project.read(LOG), createAgent(project).begin()];
  agent.shell(truegreen(`spec withdraw ${SID}`));
  expect(agent.edit(NODE, "unchecked", "checked").refusal).toContain("has not confirmed");
  expect(agent.write(LOG, log).refusal).toContain("by hand");
});

test("a real record from another clone, appended through the shell, is held until it goes", () => {
  const other = confirmedProject();
  const project = createProject({ [NODE]: node() });
  project.write({ "../record": other.read(LOG) });
  const agent = createAgent(project).begin();
  expect(agent.shell(script(`fs.appendFileSync('${LOG}', fs.readFileSync('../record'))`)).report).toContain(
    "from elsewhere",
  );
  expect(agent.stop().refusal).toContain("from elsewhere");
  expect(agent.shell(`rm ${LOG}`)).toMatchObject({ hasRun: true, report: undefined });
  expect(agent.stop().refusal).toBeUndefined();
});

test("confirmations that a merge brings in are not the agent's", () => {
  const project = createProject({ [NODE]: node(), "specs/b.md": node({ sid: OTHER }) });
  for (const sid of [SID, OTHER]) {
    project.git("switch", "-qc", sid, "main");
    project.run(["spec", "confirm", sid]);
    project.commit();
  }
  project.write({ ".truegreen": null });
  const agent = createAgent(project).begin();
  expect(agent.shell(`git merge -m Merge ${SID}`)).toMatchObject({ status: 0, report: undefined });
  expect(agent.stop().refusal).toBeUndefined();
});
