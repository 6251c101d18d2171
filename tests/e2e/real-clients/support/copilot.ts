import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { execa } from "execa";
import { type Driver, type Stage, serveModel, textOf } from "./model.ts";
import { type Action, SUBAGENT_PROMPT } from "./script.ts";

/** `copilot -p` against a mock of the Chat Completions API. Each further prompt resumes the session. */
export async function startCopilot(stage: Stage): Promise<Driver> {
  const model = await serveModel(stage, "/chat/completions", (body) => chunks(stage, body));
  const env = {
    ...stage.machine.env,
    COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
    COPILOT_MODEL: "claude-sonnet-4",
    // This exact value also trusts the folder.
    COPILOT_ALLOW_ALL: "true",
  };
  const session = ["--session-id", randomUUID(), ...stage.args];
  return {
    async prompt(text) {
      const options = { cwd: stage.cwd, env, extendEnv: false, stdin: "ignore", timeout: 200_000 } as const;
      const { stdout } = await execa("copilot", [...session, "--prompt", text], options);
      stage.toldUser.push(...[...stdout.matchAll(/^● (truegreen.*(?:\n {2}.*)*)/gm)].map(([, message]) => message));
    },
    close: async () => model.close(),
  };
}

function chunks(stage: Stage, { messages }) {
  const isSubagent = messages.some(({ role, content }) => role === "user" && textOf(content).includes(SUBAGENT_PROMPT));
  const script = (isSubagent && stage.script.subagent) || stage.script;
  script.hear(textOf(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)));
  const action = script.next();
  const [name, input] = callFor(action, stage.root) ?? [];
  const call = { index: 0, id: randomUUID(), type: "function", function: { name, arguments: JSON.stringify(input) } };
  const delta = { role: "assistant", ...(name ? { tool_calls: [call] } : { content: action.text }) };
  const choices = [{ delta }, { delta: {}, finish_reason: name ? "tool_calls" : "stop" }];
  return choices.map((choice) => ({
    id: call.id,
    object: "chat.completion.chunk",
    choices: [{ index: 0, ...choice }],
  }));
}

function callFor(action: Action, root: string) {
  switch (action.kind) {
    case "shell":
      return ["bash", { command: action.command, description: "Run", initial_wait: 120 }];
    case "read":
      return ["view", { path: join(root, action.path) }];
    case "write":
      return ["create", { path: join(root, action.path), file_text: action.text }];
    case "edit":
      return ["edit", { path: join(root, action.path), old_str: action.old, new_str: action.next }];
    case "delegate":
      return [
        "task",
        { agent_type: "general-purpose", name: "help", description: "Help", prompt: SUBAGENT_PROMPT, mode: "sync" },
      ];
  }
}
