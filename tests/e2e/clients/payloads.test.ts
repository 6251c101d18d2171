import { describe, expect, it } from "vitest";
import { createProject, scratchFolder } from "../../support/project.ts";
import { CART, TEST } from "../hooks/cart.ts";
import claude from "./fixtures/claude-payloads.json";
import codex from "./fixtures/codex-payloads.json";

describe.each([
  ["Claude Code", claude],
  ["Codex", codex],
])("the recorded payloads of %s", (_, payloads) => {
  const sendAll = (root: string, project = createProject(CART)) =>
    Object.entries(payloads).map(([name, payload]) => {
      const input = JSON.stringify(payload).replaceAll('"/repo', `"${root}`);
      return { name, ...project.run(["hook"], { input, cwd: "..", env: { CLAUDE_CODE_SESSION_ATTENDED: "1" } }) };
    });

  it("are all answered with no fault and no refusal", () => {
    const project = createProject(CART);
    const troubled = sendAll(project.root, project).filter(
      ({ status, stdout, stderr }) => status !== 0 || stderr !== "" || /unchecked|"deny"|"block"|"allow"/.test(stdout),
    );
    expect(troubled.map(({ name, stdout, stderr }) => [name, stdout, stderr])).toEqual([]);
  });

  it("get no answer outside a repository", () => {
    expect(sendAll(scratchFolder()).filter(({ stdout }) => stdout !== "")).toEqual([]);
  });
});

it("tells Codex from its payload, and never shows it a dialog", () => {
  const project = createProject(CART);
  const command = `*** Begin Patch\n*** Delete File: ${TEST}\n*** End Patch`;
  const input = JSON.stringify({ ...codex["pre-apply-patch"], cwd: project.root, tool_input: { command } });
  const decisions = [1, 2].map(() => project.run(["hook"], { input }).json().hookSpecificOutput.permissionDecision);
  expect(decisions).toEqual(["deny", "deny"]);
});

it.each([
  ["", "it is empty"],
  ["{", "not valid JSON"],
  ["[]", "not a JSON object"],
  ["null", "not a JSON object"],
  ["{}", "hook_event_name is missing"],
  ['{"hook_event_name": "Stop", "cwd": 7}', "cwd is 7"],
  ['{"hook_event_name": "PreToolUse"}', "no tool_name"],
  ['{"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": null}', "tool_input.file_path"],
  [
    '{"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"file_path": "a.js"}}',
    "tool_input.content",
  ],
])("says what is wrong with the payload %s", (input, cause) => {
  const { status, json } = createProject(CART).run(["hook"], { input });
  expect(status).toBe(0);
  expect(json().systemMessage).toContain(cause);
  expect(json().systemMessage).toContain("unchecked");
});

it("names a host that it does not know", () => {
  expect(createProject().run(["hook", "--host", "vim"], { input: "{}" }).json().systemMessage).toContain(
    "claude or codex",
  );
});
