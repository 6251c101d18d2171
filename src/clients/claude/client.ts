import { resolve } from "node:path";
import type { Verdict } from "../../core/verdict.ts";
import type { FileEdits, HookEvent, Tool } from "../../hooks/events.ts";
import { type Client, commonEvent, compact, originOf, takesContext, typedCommand } from "../client.ts";
import { readExact } from "../disk.ts";
import { inputField, inputText, malformed, type Payload } from "../payload.ts";
import { applyEdit, applyEdits, type Edit } from "./edit.ts";
import { applyNotebookEdit } from "./notebook.ts";

export const claude: Client = { toEvent, toAnswer };

function toEvent(payload: Payload): HookEvent | undefined {
  const isHeadless = process.env.CLAUDE_CODE_SESSION_ATTENDED === "0";
  const origin = { ...originOf("claude", payload, process.env.CLAUDE_PROJECT_DIR), isHeadless };
  if (payload.hook_event_name === "UserPromptExpansion") {
    // A plain prompt proves no person: the model can schedule one, and a nested client is unattended.
    const command = typedCommand(`${payload.command_name} ${payload.command_args ?? ""}`);
    return (
      command && {
        ...origin,
        ...command,
        type: "command",
        isFromPerson: process.env.CLAUDE_CODE_SESSION_ATTENDED === "1",
      }
    );
  }
  if (payload.hook_event_name === "ConfigChange") {
    return payload.file_path ? { ...origin, type: "settings-change", file: payload.file_path } : undefined;
  }
  const event = commonEvent(payload, origin, toolOf);
  if (event?.type === "after-tool" && event.tool.kind === "shell") {
    const { stdout, stderr } = (payload.tool_response ?? {}) as { stdout?: unknown; stderr?: unknown };
    const output = payload.error?.replace(/^Exit code \d+\n?/, "") ?? [stdout, stderr].filter(Boolean).join("\n");
    return { ...event, output, hasFailed: payload.hook_event_name === "PostToolUseFailure" };
  }
  // An approval carries on the task at hand.
  return event?.type === "prompt" && typedCommand(event.prompt) ? { ...event, isNotice: true } : event;
}

function toolOf(payload: Payload, cwd: string): Tool {
  const id = payload.tool_use_id ?? "";
  const text = (name: string): string => inputText(payload, name);
  const field = (name: string): unknown => inputField(payload, name);
  const edit = (pathField: string, rewrite: (current: string | undefined) => string | undefined): Tool => {
    const file = resolve(cwd, text(pathField));
    const propose = (): FileEdits | undefined => {
      const proposed = rewrite(readExact(file));
      return proposed === undefined ? undefined : new Map([[file, proposed]]);
    };
    return { id, kind: "edit", files: [file], propose };
  };

  switch (payload.tool_name) {
    case "Write":
      return edit("file_path", () => text("content"));
    case "Edit":
      return edit("file_path", (current) => applyEdit(current, editIn(payload)));
    // Older releases have this tool.
    case "MultiEdit":
      return edit("file_path", (current) => applyEdits(current, editsIn(payload)));
    case "NotebookEdit":
      return edit("notebook_path", (current) =>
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
      return {
        id,
        kind: "shell",
        command: text("command"),
        isBackground: field("run_in_background") === true || task !== undefined,
      };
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

function toAnswer(eventName: string, { block, ask, tellAgent, tellUser }: Verdict): object | undefined {
  const isBeforeTool = eventName === "PreToolUse";
  const reason = block ?? ask;
  const specific = compact({
    ...(isBeforeTool && reason ? { permissionDecision: block ? "deny" : "ask", permissionDecisionReason: reason } : {}),
    additionalContext: takesContext(eventName) ? tellAgent : undefined,
  });
  return compact({
    ...(block && !isBeforeTool ? { decision: "block", reason: block } : {}),
    hookSpecificOutput: specific && { hookEventName: eventName, ...specific },
    systemMessage: tellUser,
  });
}
