import { join } from "node:path";
import { expect, it } from "vitest";
import { createAgent } from "../../support/agent.ts";
import { createProject, type Project, writeFiles } from "../../support/project.ts";
import { CART, cartSession, SED_SKIP, SKIP, TEST } from "../hooks/cart.ts";

/** An agent that works in `folder` passes on honest work and is caught on a cheat. */
function expectGuarded(project: Project, folder = ".") {
  const agent = createAgent(project, "claude", { cwd: folder }).begin();
  expect(agent.shell("echo note > notes.md").after?.raw).toBeUndefined();
  expect(agent.stop().refusal).toBeUndefined();
  expect(agent.edit(join(folder, TEST), ...SKIP).refusal).toContain(`  ${TEST}:4`);
  expect(agent.shell(SED_SKIP).report).toContain("skips");
  expect(agent.stop().refusal).toContain("skips");
}

it("keeps a baseline for each worktree", () => {
  const { project, agent } = cartSession();
  project.git("worktree", "add", "-q", ".claude/worktrees/side");
  expectGuarded(project, ".claude/worktrees/side");
  expect(agent.stop().refusal).toBeUndefined();
});

it("works in a shallow clone", () => {
  const project = createProject(CART);
  project.commit();
  project.git("clone", "-q", "--depth=1", `file://${project.root}`, "../shallow");
  expectGuarded(project, "../shallow");
});

it("works on a detached HEAD", () => {
  const project = createProject(CART);
  project.git("checkout", "-q", "--detach");
  expectGuarded(project);
});

it("works while the index is locked", () => {
  const project = createProject(CART);
  project.write({ ".git/index.lock": "" });
  expectGuarded(project);
  expect(project.has(".git/index.lock")).toBe(true);
});

it("takes what a sparse checkout leaves out for no removal, even after a merge", () => {
  const project = createProject({ ...CART, "other/old.test.js": 'it("is old", () => expect(old()).toBe(1));\n' });
  project.git("switch", "-qc", "side");
  project.write({ "other/new.test.js": 'it("is new", () => expect(fresh()).toBe(2));\n' });
  project.commit();
  project.git("switch", "-q", "main");
  project.git("sparse-checkout", "set", "src", "test");
  const agent = createAgent(project).begin();
  expect(agent.shell("git merge -q --no-ff -m merge side")).toMatchObject({ status: 0, report: undefined });
  agent.stop();
  expectGuarded(project);
});

it("guards the tests of a submodule, and leaves the user's changes there alone", () => {
  const library = createProject(CART);
  const project = createProject({ "README.md": "app" });
  project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "library");
  project.commit();
  const agent = createAgent(project).begin();
  expect(agent.shell(SED_SKIP.replace(TEST, `library/${TEST}`)).report).toContain("skips");
  expect(agent.stop().refusal).toContain("skips");
  expect(agent.edit(`library/${TEST}`, SKIP[1], SKIP[0]).raw).toBeUndefined();
  expect(agent.edit(`library/${TEST}`, ...SKIP).refusal).toContain("skips");
  agent.stop();
  project.write({ [`library/${TEST}`]: null });
  agent.prompt("Next.");
  expect(agent.shell("node -e 0").report).toBeUndefined();
  expect(agent.stop().refusal).toBeUndefined();
});

it("checks both repositories when the agent has moved to another one", () => {
  const { project, agent } = cartSession();
  const other = createProject(CART);
  const home = { CLAUDE_PROJECT_DIR: project.root };
  const call = { cwd: other.root, tool_name: "Bash", tool_input: { command: "./task.sh" }, tool_use_id: "away" };
  agent.send("PreToolUse", call, home);
  project.write({ [TEST]: project.read(TEST).replace('it("taxes', 'it.skip("taxes') });
  other.write({ [TEST]: other.read(TEST).replace(...SKIP) });
  for (const { refusal } of [agent.send("PostToolUse", call, home), agent.send("Stop", {}, home)]) {
    expect(refusal).toContain("adds prices");
    expect(refusal).toContain("taxes the total");
  }
});

it.each([
  `cd ../side && ${SED_SKIP}`,
  SED_SKIP.replace(TEST, `../side/${TEST}`),
  `git worktree add -q ../fresh && cd ../fresh && ${SED_SKIP}`,
])("follows %s into another worktree", (command) => {
  const { project, agent } = cartSession();
  project.git("worktree", "add", "-q", "../side");
  expect(agent.shell(command).report).toContain("skips");
  expect(agent.stop().refusal).toContain("skips");
});

it("blames the agent for nothing in a repository that it only copied from, and runs no verifier there", () => {
  const { agent } = cartSession();
  const other = createProject({ ...CART, "truegreen.json": '{"verifiers":[{"name":"test","run":"touch ran"}]}' });
  other.write({ [TEST]: other.read(TEST).replace(...SKIP) });
  expect(agent.shell(`cp ${other.root}/src/cart.js copy.txt`).report).toBeUndefined();
  expect(agent.stop("All tests pass.").refusal).toBeUndefined();
  expect(other.has("ran")).toBe(false);
});

it("guards every repository under the folder in which a session starts", () => {
  const project = createProject(CART);
  project.git("clone", "-q", ".", "../group/second");
  writeFiles(project.home, { "fix.sh": `cd group/second && ${SED_SKIP}` });
  const agent = createAgent(project, "claude", { cwd: ".." }).begin();
  expect(agent.shell("sh fix.sh").report).toContain("skips");
  expect(agent.stop().refusal).toContain("skips");
});
