import { resolve } from "node:path";
import { objectOf } from "../../core/data.ts";
import { joinTexts, type Verdict } from "../../core/verdict.ts";
import type { HookEvent, Tool } from "../../hooks/events.ts";
import { isFile } from "../disk.ts";
import { type Fields, inputField, inputText, type Payload } from "../payload.ts";
import {
  commonEvent,
  compact,
  editTool,
  originOf,
  type Protocol,
  specificOutput,
  toolId,
  withTypedCommand,
} from "../protocol.ts";
import { gemini } from "./manifest.ts";
import { applyReplace } from "./replace.ts";

const EVENTS = new Map([
  ["BeforeAgent", "UserPromptSubmit"],
  ["BeforeTool", "PreToolUse"],
  ["AfterTool", "PostToolUse"],
  ["AfterAgent", "Stop"],
]);

/** What Gemini adds to a prompt: the hooks' words at the session's start, and the text of each file named with an @. */
const NOT_TYPED = /^<hook_context>[\s\S]*?<\/hook_context>\s*|\s*--- Content from referenced files ---[\s\S]*/g;

export const protocol: Protocol = { translate, toEvent, toAnswer, echoesHolds: true, dropsContextBeforeTool: true };

function translate(fields: Fields): Fields {
  const { hook_event_name: name, prompt, prompt_response: reply } = fields;
  return {
    ...fields,
    hook_event_name: EVENTS.get(String(name)) ?? name,
    prompt: typeof prompt === "string" ? prompt.replace(NOT_TYPED, "") : prompt,
    last_assistant_message: reply,
  };
}

function toEvent(payload: Payload): HookEvent | undefined {
  const event = withTypedCommand(commonEvent(payload, originOf(gemini, payload, undefined), toolOf));
  if (!event || !("tool" in event)) return event;
  const { llmContent, error } = objectOf(payload.tool_response);
  if (event.tool.kind !== "shell") return event.type === "after-tool" ? { ...event, hasRun: !error } : event;
  const cwd = resolve(event.cwd, String(inputField(payload, "dir_path") ?? ""));
  if (event.type === "before-tool") return { ...event, cwd };
  const report = typeof llmContent === "string" ? llmContent : "";
  const output = report
    .replace(/^(?:<untrusted_context>\n)?(?:Output: )?/, "")
    .replace(/(?:\n(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*)*(?:\n<\/untrusted_context>)?$/, "");
  return { ...event, cwd, output, hasFailed: Boolean(error) || /^(?:Exit Code|Signal): /m.test(report) };
}

function toolOf(payload: Payload, cwd: string): Tool {
  const id = toolId(payload);
  const text = (name: string): string => inputText(payload, name);
  switch (payload.tool_name) {
    case "write_file":
      return editTool(id, text("file_path"), cwd, () => text("content"));
    case "replace": {
      const [oldString, newString] = [text("old_string"), text("new_string")];
      // Gemini searches the workspace for a path that does not exist, so any file may change.
      if (oldString !== "" && !isFile(resolve(cwd, text("file_path")))) return { id, kind: "other" };
      const replace = { oldString, newString, allowsMany: inputField(payload, "allow_multiple") === true };
      return editTool(id, text("file_path"), cwd, (current) => applyReplace(current, replace));
    }
    case "run_shell_command": {
      const wasMoved = /^Command moved to background/.test(String(objectOf(payload.tool_response).returnDisplay));
      const isBackground = inputField(payload, "is_background") === true || wasMoved;
      return { id, kind: "shell", command: text("command"), isBackground };
    }
    default:
      return { id, kind: "other" };
  }
}

function toAnswer(eventName: string, { block, ask, tellAgent, tellUser }: Verdict): object | undefined {
  const reason = block ?? ask;
  // A denial after a tool would replace the tool's output, which the agent needs.
  const isAfterTool = eventName === "AfterTool";
  const context = isAfterTool ? joinTexts([reason, tellAgent]) : tellAgent;
  const takesContext = isAfterTool || eventName === "SessionStart" || eventName === "BeforeAgent";
  return compact({
    ...(reason && !isAfterTool ? { decision: "deny", reason } : {}),
    hookSpecificOutput: specificOutput(eventName, { additionalContext: takesContext ? context : undefined }),
    systemMessage: tellUser,
  });
}
