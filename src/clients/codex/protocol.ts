import { resolve } from "node:path";
import { joinTexts, type Verdict } from "../../core/verdict.ts";
import type { HookEvent, Tool } from "../../hooks/events.ts";
import { readEdge } from "../disk.ts";
import { patchTool } from "../patch/apply-patch.ts";
import { inputText, type Payload } from "../payload.ts";
import {
  commonEvent,
  compact,
  originOf,
  type Protocol,
  specificOutput,
  takesContext,
  toolId,
  withTypedCommand,
} from "../protocol.ts";
import { codex } from "./manifest.ts";

/** A command that does nothing but apply a patch, in which the shell expands nothing. */
const PATCH_COMMAND = /^(?:cd ([\w./-]+) && )?apply_patch <<(['"])(\w+)\2\n((?:(?!\3\n).*\n)+)\3\s*$/;

export const protocol: Protocol = { toEvent, toAnswer };

function toEvent(payload: Payload): HookEvent | undefined {
  if (payload.tool_target_is_remote) return undefined;
  // A tool's cwd is that of the call, while the hook's process stays where Codex started.
  const origin = originOf(codex, payload, payload.tool_name ? (payload.workspace_cwd ?? process.cwd()) : undefined);
  const event = withTypedCommand(commonEvent(payload, origin, toolOf));
  if (event?.type === "stop") return { ...event, isHeadless: isExec(payload) };
  // The response holds no exit code.
  if (event?.type === "after-tool" && event.tool.kind === "shell" && typeof payload.tool_response === "string")
    return { ...event, output: payload.tool_response };
  return event;
}

/** Only the transcript's first record says that `codex exec` runs the session. */
function isExec({ transcript_path: transcript }: Payload): boolean {
  return /^[^\n]*"originator":"codex_exec"/.test(readEdge(transcript, "start", 4096));
}

function toolOf(payload: Payload, cwd: string): Tool {
  const id = toolId(payload);
  // A patch that came as a shell command stands in for that command, which never reports back.
  if (payload.tool_name === "apply_patch")
    return patchTool(payload.parent_tool_use_id ?? id, inputText(payload, "command"), cwd);
  if (payload.tool_name !== "Bash") return { id, kind: "other" };
  const command = inputText(payload, "command");
  const [, folder = ".", , , patch] = PATCH_COMMAND.exec(command) ?? [];
  return patch ? patchTool(id, patch, resolve(cwd, folder)) : { id, kind: "shell", command, isBackground: false };
}

/** Codex runs the tool on an "ask" or an unknown field, and voids a Stop block that carries context. */
function toAnswer(eventName: string, verdict: Verdict): object | undefined {
  const { tellAgent, tellUser: systemMessage } = verdict;
  const reason = verdict.block ?? verdict.ask;
  const answer = (specific: Record<string, unknown>, fields?: object): object | undefined =>
    compact({ ...fields, hookSpecificOutput: specificOutput(eventName, specific), systemMessage });
  if (eventName === "PreToolUse" && reason) {
    // A script in code mode can catch the refusal, but the context arrives regardless.
    const additionalContext = joinTexts([reason.split("\n")[0], tellAgent]);
    return answer({ permissionDecision: "deny", permissionDecisionReason: reason, additionalContext });
  }
  // A block after a tool would replace the tool's output, which the agent needs.
  if (eventName === "PostToolUse") return answer({ additionalContext: joinTexts([reason, tellAgent]) });
  const additionalContext = takesContext(eventName) ? tellAgent : undefined;
  return answer({ additionalContext }, reason ? { decision: "block", reason } : undefined);
}
