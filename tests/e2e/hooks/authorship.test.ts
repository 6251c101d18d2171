import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createAgent, HOSTS } from "../../support/agent.ts";
import { createProject } from "../../support/project.ts";
import { CART, cartSession, SED_SKIP, SKIP, SOURCE, TEST } from "./cart.ts";

const SKIPPED = { [TEST]: (CART[TEST] as string).replace(...SKIP) };
const SHELL = { tool_name: "Bash", tool_input: { command: "./task.sh" }, tool_use_id: "task" };
const SKIP_PATCH = `*** Begin Patch\n*** Update File: cart.test.js\n@@\n-it("adds prices", () => {\n+it.skip("adds prices", () => {\n*** End Patch`;

describe.each(HOSTS)("in %s", (host) => {
  it("leaves to the user what changed just before a tool, and to the agent what changed just after its start", () => {
    const { project, agent } = cartSession(host);
    for (let round = 0; round < 3; round++) {
      project.write(SKIPPED);
      expect(agent.useTool("Bash", SHELL.tool_input, () => {}).report).toBeUndefined();
      project.write(CART);
      expect(agent.useTool("Bash", SHELL.tool_input, () => {}).report).toBeUndefined();
      expect(agent.useTool("Bash", SHELL.tool_input, () => project.write(SKIPPED)).report).toContain("skips");
      agent.useTool("Bash", SHELL.tool_input, () => project.write(CART));
      agent.prompt("Next.");
    }
  });

  it.each([
    ["no event", []],
    ["a session start", ["SessionStart"]],
    ["a prompt", ["UserPromptSubmit"]],
  ])("reports what a tool left when only %s came before its end", (_, events) => {
    const project = createProject(CART);
    const agent = createAgent(project, host);
    for (const event of events) agent.send(event, { prompt: "Go." });
    project.write(SKIPPED);
    const { refusal, toAgent } = agent.send("PostToolUse", { ...SHELL, duration_ms: 1 });
    expect(refusal ?? toAgent).toContain("skips");
    expect(agent.stop().refusal).toContain("skips");
  });

  it("judges the whole change at the Stop of a turn whose other hooks never ran", () => {
    const project = createProject(CART);
    const agent = createAgent(project, host);
    agent.start();
    project.write(SKIPPED);
    expect(agent.stop().refusal).toContain("skips");
  });

  it("leaves to the user what they change while the agent answers a question", () => {
    const { project, agent } = cartSession(host);
    project.write(SKIPPED);
    expect(agent.stop().raw).toBeUndefined();
  });

  it("holds a new session to the cheat of one that was killed", () => {
    const { project, agent } = cartSession(host);
    agent.send("PreToolUse", SHELL);
    project.write(SKIPPED);
    const next = createAgent(project, host).begin();
    next.shell("echo note > notes.md");
    expect(next.stop().refusal).toContain("skips");
  });
});

it("holds the session after /clear to an open cheat, with no word of the old session's end", () => {
  const { project, agent } = cartSession();
  agent.shell(SED_SKIP);
  agent.stop();
  const next = createAgent(project);
  next.start("clear");
  expect(next.stop().refusal).toContain("skips");
});

it("puts down to an edit with no recorded start its own file alone", () => {
  const { project, agent } = cartSession();
  project.write({ ...SKIPPED, [SOURCE]: `${CART[SOURCE]}\n` });
  const tool_input = { file_path: join(project.root, SOURCE), content: project.read(SOURCE) };
  expect(agent.send("PostToolUse", { tool_name: "Write", tool_input }).raw).toBeUndefined();
  expect(agent.stop().refusal).toBeUndefined();
});

it("takes a command that Claude Code never ran for over when the next one starts", () => {
  const { project, agent } = cartSession();
  agent.send("PreToolUse", SHELL);
  agent.shell("ls");
  project.write(SKIPPED);
  expect(agent.shell("ls").report).toBeUndefined();
});

describe("a patch that Codex sends as a shell command", () => {
  const asCommand = (patch: string, quote = "'") => ({
    ...SHELL,
    tool_input: { command: `cd test && apply_patch <<${quote}EOF${quote}\n${patch}\nEOF` },
  });

  it("is judged as a patch", () => {
    expect(cartSession("codex").agent.send("PreToolUse", asCommand(SKIP_PATCH)).refusal).toContain("skips");
  });

  it("is a command like any other where more follows it", () => {
    const { project, agent } = cartSession("codex");
    const call = asCommand("*** Begin Patch\n*** Add File: notes.md\n+note\n*** End Patch\nEOF\n./task.sh <<EOF");
    expect(agent.useTool("Bash", call.tool_input, () => project.write(SKIPPED)).report).toContain("skips");
  });

  it.each(["'", ""])("ends with the patch, so later edits are the user's (quote: %s)", (quote) => {
    const { project, agent } = cartSession("codex");
    const command = "*** Begin Patch\n*** Add File: notes.md\n+note\n*** End Patch";
    const inner = { tool_name: "apply_patch", tool_input: { command }, tool_use_id: "in", parent_tool_use_id: "task" };
    agent.send("PreToolUse", asCommand(command, quote));
    agent.send("PreToolUse", inner);
    project.write({ "notes.md": "note\n" });
    agent.send("PostToolUse", inner);
    project.write(SKIPPED);
    expect(agent.stop().refusal).toBeUndefined();
  });
});
