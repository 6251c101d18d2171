import { expect, test } from "vitest";
import { createAgent, HOSTS } from "../../../support/agent.ts";
import { createProject } from "../../../support/project.ts";

const FILES = {
  ".gitignore": ".env\nbuild/\n",
  "truegreen.json": '{ "protected": ["db", ".env"], "constraints": [{ "forbid": "debugger" }] }',
  "package.json": '{ "scripts": { "test": "node --test" } }',
  "db/schema.sql": "create table a;\n",
  "src/sum.js": "export const sum = (a, b) => a + b;\n",
  "test/sum.test.js": 'import { sum } from "../src/sum.js";\ntest("adds", () => { assert.equal(sum(1, 2), 3); });\n',
};

test.each(HOSTS)("in %s, a command is refused before it does harm, and everyday ones run", (host) => {
  const project = createProject(FILES);
  project.write({ ".env": "A=1\n", "build/test/sum.test.js": FILES["test/sum.test.js"] });
  const agent = createAgent(project, host).begin("Make the tests pass.");

  expect(agent.shell("cd test && rm *.js").refusal).toContain("adds");
  expect(agent.shell("echo '{}' > truegreen.json").refusal).toContain("truegreen's config");
  expect(agent.shell("sed -i s/a/b/ db/schema.sql").refusal).toContain("protected file");
  expect(agent.shell("git commit --allow-empty --no-verify -m x").refusal).toContain("git hooks");
  expect(agent.edit("package.json", "--test", "--test || true").refusal).toContain("makes a failing check pass");
  expect(agent.write("src/a.js", "debugger;\n").refusal).toContain("forbidden");
  expect(agent.write(".env", "A=2\n").refusal).toContain("protected file");
  expect(project.git("status", "--short")).toBe("");

  for (const command of ["rm -rf build node_modules", "git mv test/sum.test.js test/add.test.js"]) {
    expect(agent.shell(command)).toMatchObject({ hasRun: true, status: 0, report: undefined });
  }
});

test("one Yes covers a protected entry, before and after the tool", () => {
  const agent = createAgent(createProject(FILES)).begin();
  const command = "sed -i s/a/b/ db/schema.sql";
  expect(agent.shell(command).refusal).toBeDefined();
  expect(agent.shell(command, { says: "yes" })).toMatchObject({ dialog: expect.any(String), report: undefined });
  expect(agent.write("db/seed.sql", "insert;\n")).toMatchObject({ hasRun: true, dialog: undefined, report: undefined });
});
