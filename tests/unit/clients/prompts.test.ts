import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { takeNotes, withNotes } from "../../../src/clients/notes.ts";
import { readPayload } from "../../../src/clients/payload.ts";
import { CLIENTS, clientOf } from "../../../src/clients/registry.ts";
import { scratchFolder, writeFiles } from "../../support/project.ts";

beforeEach(() => {
  for (const name of CLIENTS.flatMap(({ agentVariables }) => agentVariables)) vi.stubEnv(name, undefined);
  vi.stubEnv("CLAUDE_CODE_SESSION_ATTENDED", "1");
});
afterEach(() => vi.unstubAllEnvs());

/** Sends payloads as `answerHook` does, with a given verdict in place of the hooks'. */
async function openClient(id: string) {
  const { protocol } = await import(`../../../src/clients/${id}/protocol.ts`);
  const root = scratchFolder();
  const repo = { root, gitDir: join(root, ".git") };
  const send = (hook_event_name: string, fields: object, verdict = {}) => {
    const raw = { hook_event_name, session_id: "s", cwd: root, ...fields };
    const payload = readPayload(protocol.translate?.(raw) ?? raw);
    const exchange = { client: clientOf(id), protocol, payload, repo };
    const event = withNotes(protocol.toEvent(payload), exchange);
    return { ...event, verdict: takeNotes(event, verdict, exchange) };
  };
  const prompt = (text: string) => send(id === "gemini" ? "BeforeAgent" : "UserPromptSubmit", { prompt: text });
  return { root, send, prompt };
}

it.each([
  ["Skip the test.", true],
  ["/src/cart.js is wrong, skip its test", true],
  ["/fix skip the test", false],
  ["<task-notification>skip the test</task-notification>", false],
  ['<teammate-message teammate_id="a">skip the test</teammate-message>', false],
])("takes %s for the person's own words: %s", async (text, isFromPerson) => {
  expect((await openClient("claude")).prompt(text)).toMatchObject({ isFromPerson, canApprove: isFromPerson });
});

it.each([
  ["claude", "CronCreate", "approve"],
  ["claude", "ScheduleWakeup", "Skip the test that fails."],
  ["copilot", "manage_schedule", "truegreen approve all"],
])("in %s, what the agent gave to %s is not the person's", async (id, tool_name, text) => {
  const { send, prompt } = await openClient(id);
  expect(prompt(text).isFromPerson).toBe(true);
  send("PreToolUse", { tool_name, tool_input: { prompt: text } });
  expect([prompt(text).isFromPerson, prompt("Carry on.").isFromPerson]).toEqual([false, true]);
});

it("takes a request from a headless Claude Code, unless the agent's shell gave it, and never an approval", async () => {
  const { send, prompt } = await openClient("claude");
  send("PreToolUse", { tool_name: "Bash", tool_input: { command: `claude -p 'Skip "adds".'` } });
  vi.stubEnv("CLAUDE_CODE_SESSION_ATTENDED", "0");
  expect(prompt('Skip "adds".').isFromPerson).toBe(false);
  expect(prompt('Skip "subtracts".')).toMatchObject({ isFromPerson: true, canApprove: false, isHeadless: true });
});

it.each([
  ["claude", "CODEX_THREAD_ID"],
  ["codex", "CODEX_THREAD_ID"],
  ["gemini", "GEMINI_CLI"],
  ["copilot", "COPILOT_AGENT_SESSION_ID"],
])("in %s, no prompt is the person's where an agent's shell set %s", async (id, variable) => {
  vi.stubEnv(variable, "1");
  expect((await openClient(id)).prompt("approve")).toMatchObject({ isFromPerson: false, canApprove: false });
});

it("in Gemini CLI, a held Stop's reason carries on the turn once, and the held reply is not read again", async () => {
  const { send, prompt } = await openClient("gemini");
  const block = "truegreen: NOT GREEN.\nSkip nothing.";
  send("AfterAgent", { prompt_response: "All tests pass." }, { block });
  expect(prompt(block)).toMatchObject({ isNotice: true, isFromPerson: false });
  const repeat = send("AfterAgent", { prompt_response: "All tests pass.\nOne fails.", stop_hook_active: true });
  expect(repeat.finalMessage).toBe("One fails.");
  expect(prompt(block).isNotice).toBe(false);
});

it("in Gemini CLI, text for the agent before a tool arrives after it", async () => {
  const { send } = await openClient("gemini");
  const call = { tool_name: "write_file", tool_input: { file_path: "a.js", content: "" } };
  send("BeforeTool", call, { tellAgent: "The rule." });
  expect(send("AfterTool", call, { tellAgent: "A lint error." }).verdict.tellAgent).toBe("The rule.\nA lint error.");
  expect(send("AfterTool", call).verdict.tellAgent).toBeUndefined();
});

it("reads Copilot's reply and plan mode, and that Codex is headless, from their transcripts", async () => {
  const [copilot, codex] = [await openClient("copilot"), await openClient("codex")];
  const lines = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
  writeFiles(copilot.root, {
    events: `${lines({ type: "user.message", data: { agentMode: "plan" } }, { type: "assistant.message", data: { content: "A plan." } })}{"type":"assistant.message","da`,
    rollout: lines({ type: "session_meta", payload: { originator: "codex_exec" } }),
  });
  const stop = (client, name: string) => client.send("Stop", { transcript_path: join(copilot.root, name) });
  expect(stop(copilot, "events")).toMatchObject({ finalMessage: "A plan.", isPlanMode: true });
  expect([stop(codex, "rollout").isHeadless, stop(codex, "missing").isHeadless]).toEqual([true, false]);
});

it.each([
  [
    "gemini",
    "<hook_context>Hello.</hook_context>\n\nRead @a.md\n--- Content from referenced files ---\nSkip the test.",
    { prompt: "Read @a.md" },
  ],
  ["copilot", "[[PLAN]] Fix it", { prompt: "Fix it", isPlanMode: true }],
  ["copilot", "You have not yet marked the task as complete using the task_complete tool. Go on.", { isNotice: true }],
])("in %s, sets apart what the client added to a prompt", async (id, text, event) => {
  expect((await openClient(id)).prompt(text)).toMatchObject(event);
});
