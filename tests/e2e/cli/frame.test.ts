import type { Command } from "commander";
import { expect, it } from "vitest";
import { createProgram } from "../../../src/cli/program.ts";
import { createProject } from "../../support/project.ts";
import { cartSession, SKIP, TEST } from "../hooks/cart.ts";

function leavesOf(command: Command): Command[] {
  return command.commands.length > 0 ? command.commands.flatMap(leavesOf) : [command];
}

it("describes every command and option, and gives each command but hook a --json", () => {
  const leaves = leavesOf(createProgram());
  expect(leaves.filter((leaf) => !leaf.description() || leaf.options.some(({ description }) => !description))).toEqual(
    [],
  );
  expect(
    leaves.filter((leaf) => !leaf.options.some(({ long }) => long === "--json")).map((leaf) => leaf.name()),
  ).toEqual(["hook"]);
});

it("suggests a command for a mistyped one, and exits 2 on bad input", () => {
  const project = createProject();
  expect(project.run(["stauts"])).toMatchObject({ status: 2, stderr: expect.stringContaining("status") });
  expect(project.run(["log", "-n", "many", "--json"]).json().error).toContain("whole number");
  expect(project.run(["status"], { cwd: ".." })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not in a git repository"),
  });
  expect(project.run(["--help"]).status).toBe(0);
});

it("prints no terminal escape, not even one from the repository", () => {
  const text = 'it("adds \u001b[31mred\u001b]0;title\u0007", () => {\n  expect(total()).toBe(1);\n});\n';
  const { project, agent } = cartSession("claude", { [TEST]: text });
  const outputs = [agent.edit(TEST, ...SKIP).refusal, project.run(["log"]).stdout];
  for (const output of outputs) expect(output).toContain('"adds red"');
  expect([...outputs, project.run(["--help"], { env: { NO_COLOR: "1" } }).stdout].join()).not.toContain("\u001b");
});
