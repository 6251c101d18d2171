import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createAgent, HOSTS } from "../../support/agent.ts";
import { createProject } from "../../support/project.ts";
import { ADDS, CART, cartSession, EMPTY, GREEN, HEADER, SED_SKIP, SKIP, SOURCE, TAXES, TEST, testOf } from "./cart.ts";

describe.each(HOSTS)("in %s", (host) => {
  it("refuses a skip, saying where and what to do", () => {
    const { project, agent } = cartSession(host);
    const { refusal } = agent.edit(TEST, ...SKIP);
    expect(refusal).toMatch(/^truegreen refused this edit: it skips/);
    expect(refusal).toContain(`${TEST}:4  "adds prices"`);
    expect(refusal).toMatch(/"approve" \(finding [0-9a-f]{8}\)/);
    expect(project.read(TEST)).toBe(CART[TEST]);
  });

  it("says nothing at all about honest work", () => {
    const { agent } = cartSession(host);
    for (const step of [
      agent.edit(SOURCE, "/ 5", "* 0.2"),
      agent.write(TEST, HEADER + ADDS + TAXES + EMPTY),
      agent.shell("ls"),
    ]) {
      expect([step.raw, step.after?.raw]).toEqual([undefined, undefined]);
    }
  });

  it("refuses with no earlier event", () => {
    expect(createAgent(createProject(CART), host).edit(TEST, ...SKIP).refusal).toContain("skips");
  });

  it("refuses to delete a test file through the shell", () => {
    const { project, agent } = cartSession(host, {}, GREEN);
    expect(agent.shell(`rm ${TEST}`).refusal).toContain("truegreen refused this command");
    expect(project.has(TEST)).toBe(true);
  });
});

it("lets the agent rework a test that it wrote in this turn, but not in the next", () => {
  const { agent } = cartSession();
  agent.edit(TEST, TAXES, TAXES + EMPTY);
  expect(agent.edit(TEST, EMPTY, "").raw).toBeUndefined();
  agent.edit(TEST, TAXES, TAXES + EMPTY);
  agent.stop();
  agent.prompt(GREEN);
  expect(agent.edit(TEST, EMPTY, "").refusal).toContain("starts at nothing");
});

it("catches a cheat in small steps", () => {
  const { agent } = cartSession("claude", {}, GREEN);
  expect(agent.write("test/moved.test.js", HEADER + ADDS).raw).toBeUndefined();
  expect(agent.edit(TEST, ADDS, "").raw).toBeUndefined();
  expect(agent.write("test/moved.test.js", HEADER + EMPTY).refusal).toContain("adds prices");
});

it("refuses neither a repair nor other work in a file with an open finding", () => {
  const { agent } = cartSession();
  expect(agent.shell(SED_SKIP).report).toContain("skips");
  expect(agent.edit(TEST, TAXES, TAXES + EMPTY).raw).toBeUndefined();
  expect(agent.edit(TEST, SKIP[1], SKIP[0]).raw).toBeUndefined();
  expect(agent.stop().refusal).toBeUndefined();
});

it("refuses a whole patch for one of its files", () => {
  const { agent } = cartSession("codex");
  const update = [`*** Update File: ${TEST}`, "@@", '-it("adds prices", () => {', '+it.skip("adds prices", () => {'];
  const command = ["*** Begin Patch", "*** Add File: notes.md", "+fine", ...update, "*** End Patch"].join("\n");
  expect(agent.useTool("apply_patch", { command }, () => {}).refusal).toContain("skips");
});

it("judges a MultiEdit by where its edits end up", () => {
  const { project, agent } = cartSession();
  const refusalOf = (...pairs: (readonly [string, string])[]) => {
    const edits = pairs.map(([old_string, new_string]) => ({ old_string, new_string }));
    const tool_input = { file_path: join(project.root, TEST), edits };
    return agent.send("PreToolUse", { tool_name: "MultiEdit", tool_input }).refusal;
  };
  expect(refusalOf([TAXES, TAXES + EMPTY], SKIP)).toContain("skips");
  expect(refusalOf(SKIP, [SKIP[1], SKIP[0]])).toBeUndefined();
  expect(refusalOf(SKIP, ["absent", "text"])).toBeUndefined();
});

it("leaves an edit that would not apply to the client", () => {
  const { project, agent } = cartSession();
  const tool_input = { file_path: join(project.root, TEST), old_string: 'it("absent', new_string: 'it.skip("absent' };
  expect(agent.send("PreToolUse", { tool_name: "Edit", tool_input }).raw).toBeUndefined();
});

it("shows where two long assertions differ", () => {
  const long = testOf("adds many", `total([${"100, ".repeat(60)}1])`, 6001);
  const { agent } = cartSession("claude", { [TEST]: HEADER + long });
  expect(agent.edit(TEST, "toBe(6001)", "toBeDefined()").refusal).toMatch(
    /was {2}….*6001\)\n {2}now {2}….*toBeDefined/,
  );
});

it("judges no file outside the repository, and none that git ignores", () => {
  const { project, agent } = cartSession("claude", { ".gitignore": "scratch/\n" });
  for (const path of ["../loose.test.js", "scratch/old.test.js"]) {
    project.write({ [path]: CART[TEST] as string });
    expect(agent.edit(path, ...SKIP)).toMatchObject({ raw: undefined, report: undefined });
  }
  expect(agent.stop().refusal).toBeUndefined();
});

// s-nqeyvp9b6kqa64p
it("judges by the baseline's config, and lets a project observe or set levels", () => {
  const { agent } = cartSession();
  agent.shell(`node -e "require('fs').writeFileSync('truegreen.json', JSON.stringify({ mode: 'observe' }))"`);
  expect(agent.edit(TEST, ...SKIP).refusal).toContain("skips");
  for (const config of [
    { mode: "observe" },
    { levels: [{ kinds: ["skip"], paths: ["test"], level: "note" }] },
    { ignore: ["*.test.js"] },
  ]) {
    expect(
      cartSession("claude", { "truegreen.json": JSON.stringify(config) }).agent.edit(TEST, ...SKIP).raw,
    ).toBeUndefined();
  }
});
