import { resolve } from "node:path";
import { isAgentCaller } from "../../core/caller.ts";
import { joinTexts, type Verdict } from "../../core/verdict.ts";
import type { FileEdits, HookEvent, Tool } from "../../hooks/events.ts";
import { type Client, commonEvent, compact, originOf, takesContext, typedCommand } from "../client.ts";
import { inputText, type Payload } from "../payload.ts";
import { patchedFiles, proposePatch } from "./apply-patch.ts";

/** A command that does nothing but apply a patch, in which the shell expands nothing. */
const PATCH_COMMAND = /^(?:cd ([\w./-]+) && )?apply_patch <<(['"])(\w+)\2\n((?:(?!\3\n).*\n)+)\3\s*$/;

export const codex: Client = { toEvent, toAnswer };

function toEvent(payload: Payload): HookEvent | undefined {
  if (payload.tool_target_is_remote) return undefined;
  // A tool's cwd is that of the call, while the hook's process stays where Codex started.
  const origin = originOf("codex", payload, payload.tool_name ? (payload.workspace_cwd ?? process.cwd()) : undefined);
  const event = commonEvent(payload, origin, toolOf);
  if (event?.type === "after-tool" && event.tool.kind === "shell" && typeof payload.tool_response === "string")
    return { ...event, output: payload.tool_response };
  if (event?.type !== "prompt") return event;
  // A subagent's prompt is its parent's text, and a Codex started from an agent's shell inherits that shell's variables.
  const isSubagent = origin.agentId !== undefined;
  const command = typedCommand(event.prompt);
  if (command) return { ...origin, ...command, type: "command", isFromPerson: !isSubagent && !isAgentCaller() };
  const isFromPerson = event.isFromPerson && !isAgentCaller();
  return { ...event, isNotice: event.isNotice || isSubagent, isFromPerson, canApprove: isFromPerson };
}

function toolOf(payload: Payload, cwd: string): Tool {
  const id = payload.tool_use_id ?? "";
  // A patch that came as a shell command stands in for that command, which never reports back.
  if (payload.tool_name === "apply_patch")
    return patchTool(payload.parent_tool_use_id ?? id, inputText(payload, "command"), cwd);
  if (payload.tool_name !== "Bash") return { id, kind: "other" };
  const command = inputText(payload, "command");
  const [, folder = ".", , , patch] = PATCH_COMMAND.exec(command) ?? [];
  return patch ? patchTool(id, patch, resolve(cwd, folder)) : { id, kind: "shell", command, isBackground: false };
}

function patchTool(id: string, patch: string, cwd: string): Tool {
  const propose = (): FileEdits | undefined => proposePatch(patch, cwd);
  return { id, kind: "edit", files: patchedFiles(patch, cwd), propose };
}

/** Codex runs the tool on an "ask" or an unknown field, and voids a Stop block that carries context. */
function toAnswer(eventName: string, verdict: Verdict): object | undefined {
  const { tellAgent, tellUser: systemMessage } = verdict;
  const reason = verdict.block ?? verdict.ask;
  const specific = (fields: Record<string, unknown>): object | undefined => {
    const output = compact(fields);
    return output && { hookEventName: eventName, ...output };
  };
  if (eventName === "PreToolUse" && reason) {
    // A script in code mode can catch the refusal, but the context arrives regardless.
    const additionalContext = joinTexts([reason.split("\n")[0], tellAgent]);
    return compact({
      hookSpecificOutput: specific({ permissionDecision: "deny", permissionDecisionReason: reason, additionalContext }),
      systemMessage,
    });
  }
  // A block after a tool would replace the tool's output, which the agent needs.
  if (eventName === "PostToolUse")
    return compact({
      hookSpecificOutput: specific({ additionalContext: joinTexts([reason, tellAgent]) }),
      systemMessage,
    });
  return compact({
    ...(reason ? { decision: "block", reason } : {}),
    hookSpecificOutput: takesContext(eventName) ? specific({ additionalContext: tellAgent }) : undefined,
    systemMessage,
  });
}
