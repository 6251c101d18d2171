import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { printable, shellQuote } from "../../../../src/core/text.ts";
import { type Driver, type Stage, serveModel, textOf } from "./model.ts";
import { type Action, SUBAGENT_PROMPT } from "./script.ts";

const KEY = "made-up";
const STREAMING = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
// With a permission tool on stdio, a hook's "ask" reaches us as it would reach a person's dialog.
const PERMISSIONS = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash", "--permission-prompt-tool", "stdio"];

/** One Claude Code session against a mock of the Messages API. */
export async function startClaude(stage: Stage): Promise<Driver> {
  const model = await serveClaudeModel(stage);
  const child = spawn("claude", [...STREAMING, "--include-hook-events", ...PERMISSIONS, ...stage.args], {
    cwd: stage.cwd,
    env: { ...stage.machine.env, ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url },
  });
  const closed = Promise.all([text(child.stderr), once(child, "close")]);
  void closed.then(([stderr]) => stage.fail(new Error(`Claude Code ended: ${stderr}`)));
  const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
  let endTurn = () => {};

  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!line.startsWith("{")) return;
    const event = JSON.parse(line);
    if (event.type === "result") endTurn();
    else if (event.subtype === "hook_response") stage.toldUser.push(...shownToUser(event));
    else if (event.request?.subtype === "can_use_tool") send(answerDialog(stage, event));
  });

  return {
    prompt: (content) =>
      new Promise((resolve) => {
        endTurn = resolve;
        send({ type: "user", message: { role: "user", content } });
      }),
    async close() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill(), 10_000);
      await closed;
      clearTimeout(timer);
      model.close();
    },
  };
}

/** Claude Code in a real terminal, where a person is known to attend. Each prompt is a session of its own. */
export async function startClaudeTerminal(stage: Stage): Promise<Driver> {
  const model = await serveClaudeModel(stage);
  const { home, env } = stage.machine;
  const returningUser = {
    ...JSON.parse(readFileSync(join(home, ".claude.json"), "utf8")),
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY], rejected: [] },
    projects: { [stage.root]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(home, ".claude.json"), JSON.stringify(returningUser));

  async function prompt(typed: string) {
    const inLinux = ["-qc", `exec claude ${shellQuote(typed)}`, "/dev/null"];
    const terminal = spawn("script", process.platform === "darwin" ? ["-q", "/dev/null", "claude", typed] : inLinux, {
      cwd: stage.cwd,
      env: { ...env, TERM: "xterm", ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url },
      timeout: 120_000,
    });
    let screen = "";
    terminal.stdout.on("data", (chunk) => {
      screen += chunk;
      if (screen.includes("Done.")) terminal.kill();
    });
    await once(terminal, "close");
    if (!screen.includes("Done.")) throw new Error(`The model's reply never showed:\n${printable(screen)}`);
  }
  return { prompt, close: async () => model.close() };
}

function serveClaudeModel(stage: Stage) {
  let requests = 0;
  return serveModel(stage, "/v1/messages", (body) => events(nextBlock(stage, body), ++requests));
}

function shownToUser({ hook_event: event, stdout }): string[] {
  const { systemMessage, reason } = stdout?.startsWith("{") ? JSON.parse(stdout) : {};
  // The reason for holding a prompt goes to the user, not to the model.
  return [systemMessage, event?.startsWith("UserPrompt") && reason].filter(Boolean);
}

function answerDialog(stage: Stage, { request_id, request }) {
  stage.dialogs.push(request.decision_reason ?? request.tool_name);
  const response =
    stage.answer === "yes"
      ? { behavior: "allow", updatedInput: request.input }
      : { behavior: "deny", message: "The user said no." };
  return { type: "control_response", response: { subtype: "success", request_id, response } };
}

function nextBlock(stage: Stage, { messages, tools }) {
  // A side request, such as for a title.
  if (!tools?.length) return { text: "ok" };
  const isSubagent = textOf(messages[0].content).includes(SUBAGENT_PROMPT);
  const script = (isSubagent && stage.script.subagent) || stage.script;
  const fresh = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  script.hear(textOf(fresh));
  return blockFor(script.next(), stage.root);
}

function blockFor(action: Action, root: string) {
  switch (action.kind) {
    case "say":
      return { text: action.text };
    case "shell":
      return { name: "Bash", input: { command: action.command } };
    case "read":
      return { name: "Read", input: { file_path: join(root, action.path) } };
    case "write":
      return { name: "Write", input: { file_path: join(root, action.path), content: action.text } };
    case "edit":
      return {
        name: "Edit",
        input: { file_path: join(root, action.path), old_string: action.old, new_string: action.next },
      };
    case "delegate":
      return { name: "Agent", input: { description: "Help", prompt: SUBAGENT_PROMPT, run_in_background: false } };
  }
}

function events({ text, name, input }: { text?: string; name?: string; input?: object }, serial: number) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${serial}`, type: "message", role: "assistant", model: "scripted", content: [], usage };
  const [content_block, delta] = name
    ? [
        { type: "tool_use", id: `toolu_${serial}`, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text },
      ];
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: name ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}
