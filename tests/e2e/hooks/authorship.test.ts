import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createAgent, HOSTS } from "../../support/agent.ts";
import { createProject, writeFiles } from "../../support/project.ts";
import { CART, cartSession, EMPTY, HEADER, SED_SKIP, SKIP, SOURCE, TAXES, TEST } from "./cart.ts";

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

  it("leaves to the user what they change while the agent answers a question, and says so", () => {
    const { project, agent } = cartSession(host);
    project.write(SKIPPED);
    expect(agent.stop()).toMatchObject({ refusal: undefined, toUser: expect.stringContaining(`${TEST}:4 skips`) });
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

it("keeps a cheat open after /clear, with no word of the old session's end", () => {
  const { project, agent } = cartSession();
  agent.shell(SED_SKIP);
  agent.stop();
  const next = createAgent(project);
  next.start("clear");
  expect(next.stop().toUser).toMatch(/NOT GREEN.*skips/s);
});

it("puts down to an edit with no recorded start its own file alone", () => {
  const { project, agent } = cartSession();
  project.write({ ...SKIPPED, [SOURCE]: `${CART[SOURCE]}\n` });
  const tool_input = { file_path: join(project.root, SOURCE), content: project.read(SOURCE) };
  expect(agent.send("PostToolUse", { tool_name: "Write", tool_input }).refusal).toBeUndefined();
  expect(agent.stop().refusal).toBeUndefined();
});

it("takes a command that Claude Code never ran for over when the next one starts", () => {
  const { project, agent } = cartSession();
  agent.send("PreToolUse", SHELL);
  agent.shell("touch a.md");
  project.write(SKIPPED);
  expect(agent.shell("touch b.md").report).toBeUndefined();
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

describe("a write of which no tool hook is told", () => {
  it("is the agent's inside a subagent", () => {
    const { project, agent } = cartSession();
    agent.send("SubagentStart", { agent_id: "helper" });
    project.write(SKIPPED);
    agent.send("SubagentStop", { agent_id: "helper" });
    expect(agent.stop().refusal).toContain("skips");
  });

  it("is the user's beside a subagent whose tools are reported", () => {
    const { project, agent } = cartSession();
    agent.send("SubagentStart", { agent_id: "helper" });
    agent.shell("ls", { agentId: "helper" });
    project.write(SKIPPED);
    agent.send("SubagentStop", { agent_id: "helper" });
    expect(agent.stop().refusal).toBeUndefined();
  });

  it("is named to the user if a process that the agent left behind may have made it", () => {
    const { project, agent } = cartSession();
    agent.useTool("Bash", { command: "./codemod.sh &" }, () => {});
    agent.stop();
    project.write({ [SOURCE]: "late" });
    expect(agent.prompt("Next.").toUser).toContain(`known to be running: ${SOURCE}.`);
  });

  it.each([false, true])("is the agent's if it is the edit that was refused (edited again: %s)", (isEditedAgain) => {
    const { project, agent } = cartSession();
    expect(agent.edit(TEST, ...SKIP).refusal).toContain("skips");
    project.write(SKIPPED);
    if (isEditedAgain) agent.edit(TEST, TAXES, TAXES + EMPTY);
    expect(agent.stop().refusal).toContain("skips");
  });

  it("is the user's if they make the refused edit themselves, after the turn", () => {
    const { project, agent } = cartSession();
    agent.edit(TEST, ...SKIP);
    agent.stop();
    project.write(SKIPPED);
    expect(agent.prompt("Next.").toUser).toBeUndefined();
    expect(agent.stop().refusal).toBeUndefined();
  });
});

it("leaves to the user their edit of a file that a command then names and rewrites", () => {
  const { project, agent } = cartSession();
  project.write(SKIPPED);
  const rewrite = () => project.write({ [TEST]: `// Header.\n${project.read(TEST)}` });
  expect(agent.useTool("Bash", { command: `./add-header ${TEST}` }, rewrite).report).toBeUndefined();
  expect(agent.stop().refusal).toBeUndefined();
});

it("gives a command that cannot write no change, and tells the user whose it took it for", () => {
  const { project, agent } = cartSession();
  const look = agent.useTool("Bash", { command: "sleep 5; git diff --stat" }, () => project.write(SKIPPED));
  expect(look.report).toBeUndefined();
  expect(agent.stop()).toMatchObject({
    refusal: undefined,
    toUser: expect.stringContaining("taken for your own edit"),
  });
});

it.each([-90_000, 90_000])("tells agent from user where the file system's clock is off by %d ms", (skew) => {
  const project = createProject(CART);
  writeFiles(project.home, { "skew.cjs": `const now = Date.now; Date.now = () => now() - ${skew};` });
  project.env.NODE_OPTIONS = `--require ${join(project.home, "skew.cjs")}`;
  const agent = createAgent(project).begin();
  expect(agent.useTool("Bash", SHELL.tool_input, () => project.write(SKIPPED)).report).toContain("skips");
  project.write({ "test/mine.test.js": HEADER + EMPTY.replace("it(", "it.only(") });
  expect(agent.stop().refusal).not.toContain("mine.test.js");
});

it.each([
  ["./codemod.sh --start > /dev/null", true],
  ["npm run dev > /dev/null", false],
])("takes what changes long after %s went to the background for the agent's: %s", (command, isAgents) => {
  const { project, agent } = cartSession();
  const activity = ".git/truegreen/activity.json";
  agent.useTool("Bash", { command, run_in_background: true }, () => {});
  const stored = JSON.parse(project.read(activity));
  for (const run of stored.runs) Object.assign(run, { start: run.start - 60_000, end: run.end && run.end - 60_000 });
  project.write({ [activity]: JSON.stringify(stored), ...SKIPPED });
  expect(agent.stop().refusal !== undefined).toBe(isAgents);
});

describe("a red that the agent caused", () => {
  const CHECKED = {
    "truegreen.json": JSON.stringify({ verifiers: [{ name: "test", run: `grep -q "/ 5" ${SOURCE}` }] }),
  };

  it.each([false, true])("outlasts an interrupted turn (in a new session: %s)", (isNew) => {
    const { project, agent } = cartSession("claude", CHECKED);
    agent.edit(SOURCE, "/ 5", "/ 4");
    if (isNew) agent.send("SessionEnd");
    const next = isNew ? createAgent(project) : agent;
    expect(next.prompt("Continue.").toUser).toContain(`${SOURCE} is not verified yet`);
    expect(next.stop().refusal).toContain("NOT GREEN");
  });

  it("holds only that agent, of two in one checkout", () => {
    const { project, agent } = cartSession("claude", CHECKED);
    const other = createAgent(project).begin();
    agent.useTool("Bash", { command: "npm test" }, () => other.shell(`sed -i 's|/ 5|/ 4|' ${SOURCE}`));
    agent.edit(TEST, TAXES, TAXES + EMPTY);
    expect(agent.stop().refusal).toBeUndefined();
    expect(other.stop().refusal).toContain("NOT GREEN");
  });
});
