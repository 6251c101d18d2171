import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { printable, shellQuote } from "../../../../src/core/text.ts";
import { readIfPresent } from "../../../../src/repo/files.ts";
import { type Driver, type Stage, serveModel, textOf } from "./model.ts";
import { type Action, SUBAGENT_PROMPT } from "./script.ts";

const KEY = "made-up";
const STREAMING = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
const PERMISSIONS = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"];
// With a permission tool on stdio, a hook's "ask" reaches us as it would reach a person's dialog.
const DIALOGS = ["--permission-prompt-tool", "stdio"];

/** One Claude Code session against a mock of the Messages API. */
export async function startClaude(stage: Stage): Promise<Driver> {
  const model = await serveClaudeModel(stage);
  const child = spawn("claude", [...STREAMING, "--include-hook-events", ...PERMISSIONS, ...DIALOGS, ...stage.args], {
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

/** Claude Code in a real terminal, where a person is known to attend. `toldUser` is all that the screen showed. */
export async function startClaudeTerminal(stage: Stage): Promise<Driver> {
  const model = await serveClaudeModel(stage);
  const { home, env } = stage.machine;
  const returningUser = {
    ...JSON.parse(readIfPresent(join(home, ".claude.json")) ?? "{}"),
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY], rejected: [] },
    projects: { [stage.root]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(home, ".claude.json"), JSON.stringify(returningUser));

  let terminal: ChildProcessWithoutNullStreams | undefined;
  let closed: Promise<unknown> | undefined;
  let screen = "";

  function start(typed: string) {
    const words = ["claude", typed, ...PERMISSIONS, ...stage.args];
    const inLinux = ["-qc", `stty cols 200 rows 100; exec ${words.map(shellQuote).join(" ")}`, "/dev/null"];
    terminal = spawn("script", process.platform === "darwin" ? ["-q", "/dev/null", ...words] : inLinux, {
      cwd: stage.cwd,
      env: { ...env, TERM: "xterm", ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: model.url },
      timeout: 200_000,
    });
    terminal.stdout.setEncoding("utf8").on("data", (chunk) => {
      screen += chunk;
    });
    closed = once(terminal, "close").then(() => stage.fail(new Error(`The terminal closed:\n${shown()}`)));
  }

  /** It moves the cursor where a text has spaces. */
  const shown = () => printable(screen.replace(/.\[\d*[CG]/g, " ")).replace(/\s+/g, " ");

  async function waitFor(isDone: () => boolean) {
    while (!isDone() && terminal?.exitCode === null) await sleep(50);
  }

  async function prompt(typed: string) {
    screen = "";
    if (terminal) {
      terminal.stdin.write(typed);
      await waitFor(() => shown().includes(typed.split(" ").at(-1) ?? ""));
      terminal.stdin.write("\r");
    } else start(typed);
    await waitFor(() => stage.script.played.at(-1)?.action.kind === "say" && shown().includes(stage.until));
    stage.toldUser.push(shown());
  }

  async function close() {
    terminal?.kill();
    await closed;
    model.close();
  }
  return { prompt, close };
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
    case "schedule":
      return { name: "CronCreate", input: { cron: "0 12 1 1 *", prompt: action.prompt, recurring: false } };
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
