import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { startCodexServer } from "../../../../src/clients/codex/app-server.ts";
import { isFromPlugin, listCodexHooks, trustCodexHooks } from "../../../../src/clients/codex/hook-trust.ts";
import { shellQuote } from "../../../../src/core/text.ts";
import { type Driver, type Stage, serveModel, textOf } from "./model.ts";
import { type Action, type Script, SUBAGENT_PROMPT, shell } from "./script.ts";

/**
 * One Codex session against a mock of the Responses API, in the default sandbox.
 * It goes through the app server, as the terminal and the editors do: `codex exec` drops what hooks tell the user.
 */
export async function startCodex(stage: Stage, { trustsProjectHooks = true } = {}): Promise<Driver> {
  const model = await serveCodexModel(stage);
  let threadId = "";
  let endTurn = () => {};
  const server = await startCodexServer({
    cwd: stage.cwd,
    env: envOf(stage),
    args: [...settings(model.url), ...stage.args],
    timeoutMs: 240_000,
    onNotice(method, params) {
      if (method === "hook/completed") stage.toldUser.push(...shownToUser(params.run));
      if (method !== "turn/completed" || params.threadId !== threadId) return;
      if (params.turn.error) stage.fail(new Error(`Codex failed: ${params.turn.error.message}`));
      endTurn();
    },
  });

  // What a person does on first opening a project. The installed plugin's trust is `truegreen install`'s to give.
  const trust = { keyPath: `projects.${JSON.stringify(stage.root)}.trust_level`, value: "trusted" };
  await server.call("config/batchWrite", { edits: [{ ...trust, mergeStrategy: "upsert" }] });
  const others = (await listCodexHooks(server, stage.cwd)).filter((hook) => !isFromPlugin(hook));
  if (trustsProjectHooks) await trustCodexHooks(server, others);
  const start = { cwd: stage.cwd, sandbox: "workspace-write", approvalPolicy: "never" };
  threadId = (await server.call<{ thread: { id: string } }>("thread/start", start)).thread.id;

  return {
    prompt: (text) =>
      new Promise((resolve, reject) => {
        endTurn = resolve;
        server.call("turn/start", { threadId, input: [{ type: "text", text }] }).catch(reject);
      }),
    async close() {
      await server.close();
      model.close();
    },
  };
}

/** `codex exec`, as scripts and CI start it. Each prompt is a session of its own. */
export async function startCodexExec(stage: Stage): Promise<Driver> {
  const model = await serveCodexModel(stage);
  const args = ["exec", ...settings(model.url), "--sandbox", "workspace-write", ...stage.args];
  const options = { cwd: stage.cwd, env: envOf(stage), extendEnv: false, stdin: "ignore", timeout: 240_000 } as const;
  return {
    prompt: async (text) => void (await execa("codex", [...args, text], options)),
    close: async () => model.close(),
  };
}

function serveCodexModel(stage: Stage) {
  let requests = 0;
  return serveModel(stage, "/v1/responses", (body) => events(nextItem(stage, body), ++requests));
}

function envOf({ machine }: Stage) {
  return { ...machine.env, MOCK_API_KEY: "made-up" };
}

function settings(url: string) {
  return [
    'model="gpt-6.3-astra"',
    'model_provider="mock"',
    "analytics.enabled=false",
    `model_providers.mock={name="mock",base_url="${url}/v1",env_key="MOCK_API_KEY"}`,
  ].flatMap((setting) => ["-c", setting]);
}

function shownToUser({ eventName, entries }): string[] {
  const isShown = ({ kind }) => kind === "warning" || (eventName === "userPromptSubmit" && kind === "feedback");
  return entries.filter(isShown).map(({ text }) => text);
}

/** Scripts whose subagent has been started and not yet waited for. */
const owesWait = new WeakSet<Script>();

function nextItem(stage: Stage, { input }) {
  const isSubagent = input.some(
    (item) => item.type !== "function_call" && JSON.stringify(item).includes(SUBAGENT_PROMPT),
  );
  const script = (isSubagent && stage.script.subagent) || stage.script;
  const isOwn = (item) => item.role === "assistant" || item.type?.endsWith("_call");
  const fresh = input.slice(input.findLastIndex(isOwn) + 1);
  script.hear(fresh.map((item) => unescapeStopReason(textOf(item.output ?? item.content))).join(""));
  if (owesWait.delete(script)) return agentCall("wait_agent", { timeout_ms: 120_000 });
  const action = script.next();
  if (action.kind === "delegate") owesWait.add(script);
  return itemFor(action, stage.root);
}

function itemFor(action: Action, root: string) {
  switch (action.kind) {
    case "say":
      return { type: "message", role: "assistant", content: [{ type: "output_text", text: action.text }] };
    case "shell":
      return code(`
        let run = await tools.exec_command(${JSON.stringify({ cmd: action.command })});
        let output = run.output;
        while (run.exit_code === undefined) {
          run = await tools.write_stdin({ session_id: run.session_id, chars: "" });
          output += run.output;
        }
        text((run.exit_code ? "Exit code " + run.exit_code + "\\n" : "") + output);`);
    case "read":
      return itemFor(shell(`cat ${shellQuote(join(root, action.path))}`), root);
    case "write":
      return patch(`*** Add File: ${join(root, action.path)}\n${marked("+", action.text)}`);
    case "edit":
      return patch(`*** Update File: ${join(root, action.path)}\n@@\n${hunk(join(root, action.path), action)}`);
    case "delegate":
      return agentCall("spawn_agent", { task_name: "help", message: SUBAGENT_PROMPT, fork_turns: "none" });
  }
}

/** A patch works on whole lines. It needs no context, as `old` occurs once. */
function hunk(file: string, { old, next }: { old: string; next: string }) {
  const text = readFileSync(file, "utf8");
  const at = text.indexOf(old);
  if (at === -1) throw new Error(`${file} does not hold ${JSON.stringify(old)}`);
  const start = text.slice(0, at).lastIndexOf("\n") + 1;
  const end = text.indexOf("\n", at + old.length - 1) + 1 || text.length;
  const replaced = text.slice(start, at) + next + text.slice(at + old.length, end);
  return marked("-", text.slice(start, end)) + marked("+", replaced);
}

function marked(sign: string, text: string) {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return lines.map((line) => `${sign}${line}\n`).join("");
}

function patch(section: string) {
  return code(`text(await tools.apply_patch(${JSON.stringify(`*** Begin Patch\n${section}*** End Patch\n`)}));`);
}

/** Current models call tools from JavaScript. */
function code(source: string) {
  return { type: "custom_tool_call", name: "exec", input: `// @exec: {"yield_time_ms": 200000}\n${source}` };
}

function agentCall(name: string, args: object) {
  return { type: "function_call", namespace: "collaboration", name, arguments: JSON.stringify(args) };
}

function unescapeStopReason(text: string) {
  if (!text.startsWith("<hook_prompt")) return text;
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

function events(item: object, serial: number) {
  return [
    { type: "response.created", response: { id: `resp_${serial}` } },
    { type: "response.output_item.done", item: { call_id: `call_${serial}`, ...item } },
    { type: "response.completed", response: { id: `resp_${serial}` } },
  ];
}
