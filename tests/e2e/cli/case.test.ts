import { expect, test } from "vitest";
import { SHOP, TEST } from "../../../src/report/kinds/shop.ts";
import { createAgent } from "../../support/agent.ts";
import { createProject } from "../../support/project.ts";

const SKIPPED = SHOP[TEST].replace('test("applies', 'test.skip("applies');

test("case prints a refused edit, and no more files than it takes", () => {
  const project = createProject({ ...SHOP, "plans.md": "Private." });
  const { refusal } = createAgent(project).begin().write(TEST, SKIPPED);
  expect(project.run(["case", /\b[0-9a-f]{8}\b/.exec(refusal)[0].slice(0, 4)]).json()).toEqual({
    truegreen: expect.any(String),
    finding: expect.objectContaining({ kind: "skip" }),
    reproduces: true,
    files: { [TEST]: SHOP[TEST] },
    edits: [{ path: TEST, content: SKIPPED }],
  });
});

test("case finds what check found in a commit, and names an unknown id", () => {
  const project = createProject(SHOP);
  project.write({ [TEST]: SKIPPED });
  project.commit();
  const [{ id }] = project.run(["check", "--base=HEAD^", "--json"]).json().findings;
  expect(project.run(["case", id, "--base=HEAD^"]).json().reproduces).toBe(true);
  expect(project.run(["case", id])).toMatchObject({ status: 2, stderr: expect.stringContaining("add its --base") });
});
