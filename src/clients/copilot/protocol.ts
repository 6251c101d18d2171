import { objectOf } from "../../core/data.ts";
import { joinTexts, type Verdict } from "../../core/verdict.ts";
import type { HookEvent, StopEvent, Tool } from "../../hooks/events.ts";
import { readEdge } from "../disk.ts";
import { patchTool } from "../patch/apply-patch.ts";
import { type Fields, inputField, inputText, type Payload } from "../payload.ts";
import {
  commonEvent,
  compact,
  editTool,
  originOf,
  type Protocol,
  toolId,
  withLineFeeds,
  withTypedCommand,
} from "../protocol.ts";
import { copilot } from "./manifest.ts";

/** The last line of a shell tool's result says how the command stands. */
const EXITED = /\n?<[^<>\n]*\bexit code (-?\d+)>\s*$/;
const STILL_RUNNING = /<[^<>]*(?:background|still running)[^<>]*>\s*$/;
const PLAN_MARK = "[[PLAN]] ";
/** In autopilot it sends this by itself, until the agent calls that tool. */
const AUTOPILOT_PROMPT = /^You have not yet marked the task as complete using the task_complete tool/;
const TRANSCRIPT_TAIL_BYTES = 2 ** 21;

export const protocol: Protocol = { translate, toEvent, toAnswer, toProgressLine, echoesHolds: true };

function translate(fields: Fields): Fields {
  const { agentName, sessionId, session_id, agent_id, parent_agent_id, tool_result } = fields;
  return {
    ...fields,
    // This one event comes in camel case, and without its name.
    hook_event_name: fields.hook_event_name ?? (agentName === undefined ? undefined : "SubagentStart"),
    // A subagent has a session of its own.
    session_id: agent_id && parent_agent_id ? parent_agent_id : (session_id ?? sessionId),
    tool_response: objectOf(tool_result).text_result_for_llm,
  };
}

function toEvent(payload: Payload): HookEvent | undefined {
  const origin = originOf(copilot, payload, process.env.COPILOT_PROJECT_DIR);
  const event = withTypedCommand(commonEvent(payload, origin, toolOf));
  if (event?.type === "prompt") {
    if (AUTOPILOT_PROMPT.test(event.prompt))
      return { ...event, isNotice: true, isFromPerson: false, canApprove: false };
    return event.prompt.startsWith(PLAN_MARK)
      ? { ...event, prompt: event.prompt.slice(PLAN_MARK.length), isPlanMode: true }
      : event;
  }
  // A subagent ends with both Stop and SubagentStop.
  if (event?.type === "stop") return event.agentId ? undefined : { ...event, ...lastTurnIn(payload.transcript_path) };
  if (event?.type !== "after-tool" || event.tool.kind !== "shell") return event;
  const report = String(payload.error ?? payload.tool_response ?? "");
  const exitCode = EXITED.exec(report)?.[1];
  const hasFailed = exitCode === undefined ? undefined : exitCode !== "0";
  return { ...event, output: report.replace(EXITED, ""), hasFailed };
}

/** Stop's payload has neither the agent's reply nor its mode. */
function lastTurnIn(transcript: string | null | undefined): Pick<StopEvent, "finalMessage" | "isPlanMode"> {
  // The first line may be cut, and the last half written.
  const lines = readEdge(transcript, "end", TRANSCRIPT_TAIL_BYTES).split("\n").slice(0, -1);
  const last = (start: RegExp): Fields => objectOf(JSON.parse(lines.findLast((line) => start.test(line)) ?? "{}").data);
  const { agentMode, newMode } = last(/^\{"type":"(?:user\.message|session\.mode_changed)"/);
  const { content, summary } = last(/^\{"type":"(?:assistant\.message|session\.task_complete)"/);
  return { finalMessage: String(summary ?? content ?? ""), isPlanMode: (newMode ?? agentMode) === "plan" };
}

function toolOf(payload: Payload, cwd: string): Tool {
  const { tool_name: name, tool_input: input } = payload;
  const id = toolId(payload);
  const text = (key: string): string => inputText(payload, key);
  const field = (key: string): unknown => inputField(payload, key);
  if (name === "Bash") {
    // A command that outlives its first wait goes on in the background too.
    const isBackground =
      field("mode") === "async" || field("detach") === true || STILL_RUNNING.test(String(payload.tool_response));
    return { id, kind: "shell", command: text("command"), isBackground };
  }
  if (name !== "Edit" && name !== "Write") return { id, kind: "other" };
  // Each model has its own tools for edits, and all of them come under these two names.
  if (typeof input === "string") return patchTool(id, input, cwd);
  if (field("file_text") !== undefined) return editTool(id, text("path"), cwd, () => text("file_text"));
  if (field("old_str") === undefined) return { id, kind: "other" };
  const [old, next] = [text("old_str").replaceAll("\r\n", "\n"), String(field("new_str") ?? "")];
  const replaceOnce = (lines: string): string | undefined => {
    const parts = lines.split(old);
    return parts.length === 2 ? parts.join(next) : undefined;
  };
  return editTool(id, text("path"), cwd, (current) => (current ? withLineFeeds(current, replaceOnce) : undefined));
}

function toAnswer(eventName: string, { block, ask, tellAgent }: Verdict): object | undefined {
  const reason = block ?? ask;
  if (eventName === "PreToolUse") {
    const permissionDecision = reason && (block ? "deny" : "ask");
    return compact({ permissionDecision, permissionDecisionReason: reason, additionalContext: tellAgent });
  }
  if (eventName === "Stop") return reason ? { decision: "block", reason } : undefined;
  // A block after a tool would replace the tool's output, which the agent needs.
  return compact({ additionalContext: joinTexts([reason, tellAgent]) });
}

function toProgressLine(message: string, isTemporary: boolean): object {
  return { type: "progress", message, ...(isTemporary ? { temporary: true } : {}) };
}
