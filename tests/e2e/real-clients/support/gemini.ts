import { execa } from "execa";
import { type Driver, type Stage, serveModel } from "./model.ts";
import { type Action, SUBAGENT_PROMPT } from "./script.ts";

const SHOWN = /^Hook system message: (.*(?:\n(?!\n|Hook system message: |\[WARNING\]).*)*)/gm;

/** `gemini -p` against a mock of the Gemini API. Each further prompt resumes the session. */
export async function startGemini(stage: Stage): Promise<Driver> {
  const model = await serveModel(stage, ":streamGenerateContent", (body) => [
    { candidates: [{ content: { role: "model", parts: [nextPart(stage, body)] }, finishReason: "STOP" }] },
  ]);
  const env = {
    ...stage.machine.env,
    GEMINI_API_KEY: "made-up",
    GOOGLE_GEMINI_BASE_URL: model.url,
    GEMINI_CLI_TRUST_WORKSPACE: "true",
  };
  let resume: string[] = [];
  return {
    async prompt(text) {
      const args = ["--model", "gemini-2.5-pro", "--yolo", ...resume, ...stage.args, "--prompt", text];
      const { stderr } = await execa("gemini", args, {
        cwd: stage.cwd,
        env,
        extendEnv: false,
        stdin: "ignore",
        timeout: 200_000,
      });
      stage.toldUser.push(...[...stderr.matchAll(SHOWN)].map(([, message]) => message));
      resume = ["--resume", "latest"];
    },
    close: async () => model.close(),
  };
}

function nextPart(stage: Stage, { contents }) {
  const isSubagent = contents[0].parts.some(({ text }) => text === SUBAGENT_PROMPT);
  const script = (isSubagent && stage.script.subagent) || stage.script;
  const fresh = contents
    .slice(contents.findLastIndex(({ role }) => role === "model") + 1)
    .flatMap(({ parts }) => parts);
  script.hear(
    fresh.map(({ text, functionResponse }) => text ?? Object.values(functionResponse.response).join()).join("\n"),
  );
  const action = script.next();
  if (action.kind !== "say") return { functionCall: callFor(action) };
  return isSubagent
    ? { functionCall: { name: "complete_task", args: { result: { response: action.text } } } }
    : { text: action.text };
}

function callFor(action: Action) {
  switch (action.kind) {
    case "shell":
      return { name: "run_shell_command", args: { command: action.command } };
    case "read":
      return { name: "read_file", args: { file_path: action.path } };
    case "write":
      return { name: "write_file", args: { file_path: action.path, content: action.text } };
    case "edit":
      return {
        name: "replace",
        args: { file_path: action.path, instruction: "Edit", old_string: action.old, new_string: action.next },
      };
    case "delegate":
      return { name: "invoke_agent", args: { agent_name: "generalist", prompt: SUBAGENT_PROMPT } };
  }
}
