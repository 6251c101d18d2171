import { expect, it } from "vitest";
import codex from "../../conformance/clients/codex-payloads.json";
import { createProject } from "../../support/project.ts";
import { CART } from "../hooks/cart.ts";

it("tells Codex from its payload, and never shows it a dialog", () => {
  const project = createProject(CART);
  const command = "*** Begin Patch\n*** Add File: .codex/config.toml\n+features.hooks = false\n*** End Patch";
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
    '"vim" is not a client. Name one of: claude, codex',
  );
});

it.each([
  [
    "VS Code",
    { timestamp: "2026-12-25T11:57:01Z", hook_event_name: "PreToolUse", session_id: "s", tool_name: "editFiles" },
  ],
  ["Cursor", { conversation_id: "c", cursor_version: "2.0", hook_event_name: "preToolUse", tool_name: "Write" }],
])("passes all that %s sends through Claude Code's settings, and says so once", (_, payload) => {
  const project = createProject(CART);
  const send = () => project.run(["hook", "--host", "claude", "--via", "project"], { input: JSON.stringify(payload) });
  expect(send().json()).toEqual({ systemMessage: expect.stringContaining("does not know this client") });
  expect(send()).toMatchObject({ status: 0, stdout: "", stderr: "" });
});
