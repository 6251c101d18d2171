import type { Verdict } from "../../core/verdict.ts";
import type { HookEvent, StopEvent, Tool } from "../../hooks/events.ts";
import { inputField, inputText, malformed, type Payload } from "../payload.ts";
import {
  commonEvent,
  compact,
  editTool,
  originOf,
  type Protocol,
  specificOutput,
  takesContext,
  toolId,
  typedCommand,
} from "../protocol.ts";
import { applyEdit, applyEdits, type Edit } from "./edit.ts";
import { claude } from "./manifest.ts";
import { applyNotebookEdit } from "./notebook.ts";

export const protocol: Protocol = { toEvent, toAnswer };

function toEvent(payload: Payload): HookEvent | undefined {
  const attended = process.env.CLAUDE_CODE_SESSION_ATTENDED;
  const origin = { ...originOf(claude, payload, process.env.CLAUDE_PROJECT_DIR), isHeadless: attended === "0" };
  if (payload.hook_event_name === "UserPromptExpansion") {
    const command = typedCommand(`${payload.command_name} ${payload.command_args ?? ""}`);
    return command && { ...origin, ...command, type: "command", isFromPerson: attended === "1" };
  }
  if (payload.hook_event_name === "ConfigChange") {
    return payload.file_path ? { ...origin, type: "settings-change", file: payload.file_path } : undefined;
  }
  const event = commonEvent(payload, origin, toolOf);
  switch (event?.type) {
    case "after-tool":
      if (event.tool.kind !== "shell") return event;
      return { ...event, output: outputOf(payload), hasFailed: payload.hook_event_name === "PostToolUseFailure" };
    case "stop":
      return { ...event, background: backgroundOf(payload) };
    case "prompt":
      return {
        ...event,
        // An approval carries on the task at hand.
        isNotice: event.isNotice || typedCommand(event.prompt) !== undefined,
        // `claude -p` looks the same whether a person or an agent started it.
        canApprove: event.canApprove && !origin.isHeadless,
      };
    default:
      return event;
  }
}

function toolOf(payload: Payload, cwd: string): Tool {
  const id = toolId(payload);
  const text = (name: string): string => inputText(payload, name);
  const field = (name: string): unknown => inputField(payload, name);
  switch (payload.tool_name) {
    case "Write":
      return editTool(id, text("file_path"), cwd, () => text("content"));
    case "Edit":
      return editTool(id, text("file_path"), cwd, (current) => applyEdit(current, editIn(payload)));
    // Older releases have this tool.
    case "MultiEdit":
      return editTool(id, text("file_path"), cwd, (current) => applyEdits(current, editsIn(payload)));
    case "NotebookEdit":
      return editTool(id, text("notebook_path"), cwd, (current) =>
        applyNotebookEdit(current, {
          cellId: field("cell_id"),
          cellType: field("cell_type"),
          mode: field("edit_mode"),
          source: String(field("new_source") ?? ""),
        }),
      );
    case "Bash": {
      // A command that outlives its time-out is moved to the background too.
      const task = (payload.tool_response as { backgroundTaskId?: unknown } | null | undefined)?.backgroundTaskId;
      const isBackground = field("run_in_background") === true || task !== undefined;
      return { id, kind: "shell", command: text("command"), isBackground };
    }
    default:
      return { id, kind: "other" };
  }
}

function editIn(payload: Payload): Edit {
  return {
    oldString: inputText(payload, "old_string"),
    newString: inputText(payload, "new_string"),
    replacesAll: inputField(payload, "replace_all") === true,
  };
}

function editsIn(payload: Payload): Edit[] {
  const inputs = inputField(payload, "edits");
  if (!Array.isArray(inputs)) throw malformed("tool_input.edits of MultiEdit is not a list");
  return inputs.map((input) => editIn({ ...payload, tool_input: input }));
}

function outputOf({ error, tool_response: response }: Payload): string {
  const { stdout, stderr } = (response ?? {}) as { stdout?: unknown; stderr?: unknown };
  return error?.replace(/^Exit code \d+\n?/, "") ?? [stdout, stderr].filter(Boolean).join("\n");
}

function backgroundOf({ background_tasks: tasks }: Payload): StopEvent["background"] {
  if (!Array.isArray(tasks)) return undefined;
  const running = tasks.filter((task) => task && (task.status ?? "running") === "running");
  return {
    hasShell: running.some(({ type }) => type === "shell"),
    hasAgent: running.some(({ type }) => /agent|workflow/.test(type ?? "")),
  };
}

function toAnswer(eventName: string, { block, ask, tellAgent, tellUser }: Verdict): object | undefined {
  const isBeforeTool = eventName === "PreToolUse";
  const reason = block ?? ask;
  return compact({
    ...(block && !isBeforeTool ? { decision: "block", reason: block } : {}),
    hookSpecificOutput: specificOutput(eventName, {
      ...(isBeforeTool && reason
        ? { permissionDecision: block ? "deny" : "ask", permissionDecisionReason: reason }
        : {}),
      additionalContext: takesContext(eventName) ? tellAgent : undefined,
    }),
    systemMessage: tellUser,
  });
}
