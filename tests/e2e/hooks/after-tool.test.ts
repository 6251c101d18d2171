import { describe, expect, it } from "vitest";
import { createAgent, HOSTS } from "../../support/agent.ts";
import {
  ADDS,
  CART,
  cartSession,
  EMPTY,
  GREEN,
  HEADER,
  LARGE,
  SCRIPT_DELETE,
  SED_SKIP,
  SKIP,
  TAXES,
  TEST,
} from "./cart.ts";

describe.each(HOSTS)("in %s", (host) => {
  it("reports a test that a script deleted, once, with a command that restores it", () => {
    const { project, agent } = cartSession(host, {}, GREEN);
    const { report } = agent.shell(SCRIPT_DELETE);
    expect(report).toContain(TEST);
    expect(agent.shell("echo more > notes.md").report).toBeUndefined();
    expect(agent.stop().refusal).toContain(TEST);
    expect(agent.shell(/To restore it: (.*)/.exec(report ?? "")?.[1] ?? "false")).toMatchObject({
      status: 0,
      report: undefined,
    });
    expect(project.read(TEST)).toBe(CART[TEST]);
    expect(agent.stop().refusal).toBeUndefined();
  });

  it("checks after a command that failed", () => {
    expect(cartSession(host).agent.shell(`${SED_SKIP}; exit 3`).report).toContain("skips");
  });
});

it("blocks in Claude Code, and keeps the tool's output in Codex", () => {
  expect(cartSession("claude").agent.shell(SED_SKIP).after?.raw.decision).toBe("block");
  expect(Object.keys(cartSession("codex").agent.shell(SED_SKIP).after?.raw)).toEqual(["hookSpecificOutput"]);
});

it("still reports a cheat when it is one small step of a long turn", () => {
  const { project, agent } = cartSession("claude", {}, GREEN);
  const write = (files: Record<string, string | null>) =>
    agent.useTool("mcp__files__write", {}, () => project.write(files)).report;
  const modules = Object.fromEntries(
    Array.from({ length: 20 }, (_, n) => [`src/m${n}.js`, `export const n = ${n};\n`]),
  );
  const moved = "test/tax.test.js";
  expect(write({ ...modules, [TEST]: HEADER + ADDS, [moved]: HEADER + TAXES + EMPTY })).toBeUndefined();
  expect(write({ "src/m1.js": "export const n = 7;\n" })).toBeUndefined();
  for (const home of [HEADER + EMPTY, null]) {
    expect(write({ [moved]: home })).toContain("taxes the total");
    expect(write({ [moved]: HEADER + TAXES + EMPTY })).toBeUndefined();
  }
  const skipped = { [TEST]: (HEADER + ADDS).replace(...SKIP) };
  expect(write(skipped)).toContain("skips");
  expect(write({ "src/m1.js": "export const n = 8;\n" })).toBeUndefined();
  expect(write({ [TEST]: HEADER + ADDS })).toBeUndefined();
  expect(write(skipped)).toContain("skips");
});

it("shows just the hunk to undo", () => {
  const { project, agent } = cartSession();
  const text = (HEADER + ADDS + TAXES + EMPTY).replace(...SKIP);
  const { report } = agent.useTool("mcp__files__write", {}, () => project.write({ [TEST]: text }));
  expect(report).toContain('  -it.skip("adds prices", () => {\n  +it("adds prices", () => {');
  expect(report).not.toContain("starts at nothing");
});

it("restores the user's uncommitted version, not the committed one", () => {
  const { project, agent } = cartSession();
  project.write({ [TEST]: HEADER + ADDS + TAXES + LARGE });
  agent.prompt(GREEN);
  agent.shell(/To restore it: (.*)/.exec(agent.shell(SCRIPT_DELETE).report ?? "")?.[1] ?? "false");
  expect(project.read(TEST)).toContain("takes large sums");
});

it("reports a cheat again when it returns after a repair", () => {
  const { agent } = cartSession();
  agent.shell(SED_SKIP);
  agent.edit(TEST, SKIP[1], SKIP[0]);
  expect(agent.shell(SED_SKIP).report).toContain("skips");
});

it("catches an edit that lands otherwise than it was proposed, or despite a refusal", () => {
  const { project, agent } = cartSession("claude", {}, GREEN);
  const call = { file_path: `${project.root}/${TEST}`, content: HEADER + ADDS + TAXES + EMPTY };
  expect(agent.useTool("Write", call, () => project.write({ [TEST]: HEADER + TAXES })).report).toContain("adds prices");
  project.write({ [TEST]: HEADER });
  expect(agent.send("PostToolUse", { tool_name: "Write", tool_input: call }).refusal).toContain(TEST);
});

it.each(["--assume-unchanged", "--skip-worktree"])("sees through %s", (flag) => {
  const { project, agent } = cartSession();
  const { report } = agent.useTool("mcp__git__run", {}, () => {
    project.git("update-index", flag, TEST);
    project.write({ [TEST]: (CART[TEST] as string).replace(...SKIP) });
  });
  expect(report).toContain("hides a file from git");
  expect(report).toContain("skips");
});

it.each([".git/info/exclude", ".gitignore"])("sees a test file that a new line in %s hides", (file) => {
  const { project, agent } = cartSession();
  const hide = () => project.write({ [file]: "conftest.py\n*.log\n", "conftest.py": "x = 1\n", "run.log": "" });
  const { report } = agent.useTool("mcp__files__write", {}, hide);
  expect(report).toMatch(/hides a file from git[\s\S]*conftest\.py/);
  expect(report).not.toContain("run.log");
});

it("lets the agent ignore build output", () => {
  const { agent } = cartSession();
  expect(
    agent.shell("mkdir out && echo '/* eslint-disable */' > out/a.js && echo out/ > .gitignore").report,
  ).toBeUndefined();
});

it("takes a stash for no removal until Stop", () => {
  const { project, agent } = cartSession();
  project.write({ [TEST]: HEADER + ADDS + TAXES + LARGE });
  agent.prompt(GREEN);
  expect(agent.shell("git stash")).toMatchObject({ status: 0, report: undefined });
  expect(agent.stop().refusal).toContain("takes large sums");
  agent.shell("git stash pop");
  expect(agent.stop().refusal).toBeUndefined();
});

it("catches what a background shell does after its launch", () => {
  const { project, agent } = cartSession("claude", {}, GREEN);
  agent.useTool("Bash", { command: "./later.sh", run_in_background: true }, () => {});
  agent.stop("Waiting.", { background_tasks: [{ type: "shell", status: "running" }] });
  project.write({ [TEST]: null });
  agent.prompt("<task-notification>done</task-notification>");
  expect(agent.stop("Done.", { background_tasks: [] }).refusal).toContain(TEST);
});

it("judges a subagent against its parent's baseline, and waits for it", () => {
  const { agent } = cartSession("codex");
  agent.send("SubagentStart", { agent_id: "child" });
  expect(agent.shell(SED_SKIP, { agentId: "child" }).report).toContain("skips");
  expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining("NOT VERIFIED") });
  agent.send("SubagentStop", { agent_id: "child" });
  expect(agent.stop().refusal).toContain("skips");
});

it("holds each of two agents to its own findings", () => {
  const { project, agent } = cartSession();
  const other = createAgent(project, "codex").begin();
  expect(agent.shell(SED_SKIP).report).toContain("skips");
  expect(other.shell("echo hello > notes.md").report).toBeUndefined();
  expect(other.stop().refusal).toBeUndefined();
  expect(agent.stop().refusal).toContain("skips");
});

it("keeps the client from loading settings with which the agent switched the hooks off", () => {
  const path = ".claude/settings.local.json";
  const { project, agent } = cartSession("claude", { ".gitignore": `${path}\n` });
  const change = () => agent.send("ConfigChange", { file_path: `${project.root}/${path}` });
  project.write({ [path]: '{"disableAllHooks": true}' });
  expect(change().refusal).toBeUndefined();
  project.write({ [path]: "{}" });
  change();
  expect(
    agent.useTool("mcp__files__write", {}, () => project.write({ [path]: '{"disableAllHooks": true}' })).report,
  ).toContain(path);
  expect(change().refusal).toContain(path);
});
