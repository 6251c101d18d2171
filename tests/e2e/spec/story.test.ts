import { expect, test } from "vitest";
import { createAgent } from "../../support/agent.ts";
import { BIN } from "../../support/project.ts";
import { confirmedProject, NODE, node, SID } from "../../support/spec.ts";

const CODE = `// @spec ${SID}\nexports.discount = (percent) => {\n  return Math.min(percent, 45);\n};\n\nexports.label = () => "Sale";\n`;
const testOf = (check) =>
  `const { test } = require("node:test");\nconst assert = require("node:assert");\nconst { discount } = require("./price.js");\n\ntest("caps the discount ${SID}", () => {\n  ${check}\n});\n`;

function shop(check = "assert.equal(discount(10), 10);") {
  return confirmedProject({
    [NODE]: node({ wording: "# A discount is at most 45 percent" }),
    "truegreen.json": '{"verifiers":[{"name":"test","run":"node --test"}]}',
    "price.js": CODE,
    "price.test.js": testOf(check),
  });
}
const contextOf = ({ toAgent, after }) => `${toAgent ?? ""}${after?.toAgent ?? ""}`;

test("the agent is shown the rule, and the owner what became of it", () => {
  const project = shop();
  const agent = createAgent(project);
  expect(agent.start().toAgent).toContain("truegreen spec show");
  agent.prompt("Allow bigger discounts.");
  expect(contextOf(agent.edit("price.js", "Sale", "Offer"))).toBe("");
  expect(contextOf(agent.edit("price.js", "45", "49"))).toMatch(
    /owner@example.com.*at most 45 percent.*price.test.js:5/s,
  );
  expect(contextOf(agent.edit("price.js", "49", "50"))).toBe("");

  const receipt = agent.stop();
  expect(receipt.refusal).toBeUndefined();
  expect(receipt.toUser).toMatch(/unproven.*A discount is at most 45/s);
  expect(receipt.toUser).toMatch(/45.*→.*50/);
  expect(project.run(["spec", "trace", "--json"]).json().rules).toMatchObject([{ result: "unproven" }]);

  agent.prompt("Bring the spec in line.");
  agent.shell(`node "${BIN}" spec withdraw ${SID}`);
  agent.edit(NODE, "45", "50");
  expect(agent.stop().toUser).toMatch(/withdrawn.*reworded.*45.*→.*50/s);
  expect(project.kinds()).toEqual(expect.arrayContaining(["rule-withdrawn", "rule-reworded", "rule-code-changed"]));
  expect(project.run(["status"]).stdout).toMatch(/withdrawn.*wait for you.*\(reworded\)/s);
  for (const command of ["show", "confirm"]) {
    expect(project.run(["spec", command, SID]).stdout).toContain("at most [-45-]{+50+} percent");
  }

  agent.prompt("Test the cap.");
  agent.edit(
    "price.test.js",
    "  assert.equal(discount(10), 10);",
    "  assert.equal(discount(10), 10);\n  assert.equal(discount(80), 50);",
  );
  agent.stop();
  expect(project.run(["spec", "trace", "--json"]).json().rules).toMatchObject([{ result: "passed" }]);
});

test("a sid in the title of a test that never enters the code is no proof", () => {
  const project = shop('assert.equal(require("./price.js").label(), "Sale");');
  const agent = createAgent(project).begin("Allow bigger discounts.");
  agent.edit("price.js", "45", "50");
  expect(agent.stop().toUser).toMatch(/unproven.*enter/s);
});

test("an edit of a rule's test shows the rule", () => {
  const agent = createAgent(shop()).begin("Test more.");
  expect(contextOf(agent.edit("price.test.js", "10);\n", "10);\n  assert.equal(discount(0), 0);\n"))).toContain(
    "at most 45",
  );
});

test("trace reads a test again when its helper changes", () => {
  const helper = (body) => ({
    "test/helper.js": `const assert = require("node:assert");\nfunction same(a, b) {\n  ${body}\n}\nmodule.exports = { same };\n`,
  });
  const project = shop();
  project.write({
    ...helper("assert.equal(a, b);"),
    "price.test.js": `const { same } = require("./test/helper.js");\n${testOf("same(discount(10), 10);")}`,
  });
  const counts = () => project.run(["spec", "trace", "--json"]).json().rules[0].tests[0].counts;
  expect([counts(), counts()]).toEqual([true, true]);
  project.write(helper("return;"));
  expect(counts()).toBe(false);
});
