import { resolve } from "node:path";
import { shortHash } from "../core/hash.ts";
import type { Verdict } from "../core/verdict.ts";
import type { CommandEvent, FileEdits, HookEvent, Origin, SessionEvent, Tool } from "../hooks/events.ts";
import { readExact } from "./disk.ts";
import type { ClientManifest } from "./manifest.ts";
import { type Fields, malformed, type Payload } from "./payload.ts";
import { CLIENTS } from "./registry.ts";

/** How one client's hooks speak. Each client's `protocol.ts` exports one as `protocol`. */
export interface Protocol {
  /** Renames events and fields to those of `Payload`, for a client that has its own. */
  translate?(fields: Fields): Fields;
  /** Undefined for an event that needs no answer. */
  toEvent(payload: Payload): HookEvent | undefined;
  /** Undefined for silence. Never an "allow", which would skip the client's own permission prompt. */
  toAnswer(eventName: string, verdict: Verdict): object | undefined;
  /** A line to print ahead of the answer, for a client that shows the user text in that way alone. */
  toProgressLine?(text: string, isTemporary: boolean): object;
  /** It sends the reason of a held Stop back as a prompt. */
  readonly echoesHolds?: boolean;
  /** It drops text for the agent in an answer before a tool. */
  readonly dropsContextBeforeTool?: boolean;
}

const SESSION_EVENTS: Record<string, SessionEvent["type"]> = {
  SessionStart: "session-start",
  SessionEnd: "session-end",
  SubagentStart: "subagent-start",
  SubagentStop: "subagent-stop",
};
const NOTICE = /^\s*<(?:task-notification|hook_prompt|subagent_notification|system_notification)\b/;
/** A slash command, whose expansion the hooks do not see, or a message that another agent wrote. */
const NOT_TYPED_WORDS = /^\s*(?:\/[\w:-]+(?:\s|$)|<(?:command-|channel\b|[\w-]+-message\b))/;

export function originOf(client: ClientManifest, payload: Payload, home: string | null | undefined): Origin {
  const cwd = payload.cwd || process.cwd();
  const [sessionId, agentId] = [payload.session_id ?? "", payload.agent_id ?? undefined];
  const isPlanMode = payload.permission_mode === "plan";
  return { host: client.id, sessionId, agentId, cwd, home: home || cwd, isPlanMode };
}

/** The events that all clients report alike. */
export function commonEvent(
  payload: Payload,
  origin: Origin,
  toolOf: (payload: Payload, cwd: string) => Tool,
): HookEvent | undefined {
  const name = payload.hook_event_name;
  if (/^(?:Pre|Post)ToolUse/.test(name)) {
    if (!payload.tool_name) throw malformed(`${name} has no tool_name`);
    const tool = toolOf(payload, origin.cwd);
    if (name === "PreToolUse") return { ...origin, type: "before-tool", tool };
    const hasRun = name === "PostToolUse" || payload.error?.startsWith("Exit code") === true;
    const durationMs = typeof payload.duration_ms === "number" ? payload.duration_ms : undefined;
    return { ...origin, type: "after-tool", tool, hasRun, durationMs };
  }
  if (name === "UserPromptSubmit") {
    const prompt = payload.prompt ?? "";
    const isNotice = NOTICE.test(prompt) || origin.agentId !== undefined;
    const isFromPerson = !isNotice && !NOT_TYPED_WORDS.test(prompt) && !isStartedByAgent(origin);
    return { ...origin, type: "prompt", prompt, isNotice, isFromPerson, canApprove: isFromPerson };
  }
  if (name === "Stop") {
    const finalMessage = payload.last_assistant_message ?? "";
    return { ...origin, type: "stop", finalMessage, isRepeat: payload.stop_hook_active === true };
  }
  const type = Object.hasOwn(SESSION_EVENTS, name) ? SESSION_EVENTS[name] : undefined;
  return type && { ...origin, type };
}

/** A client that an agent started inherits the variables of that agent's shell, and passes them to its hooks. */
function isStartedByAgent({ host }: Origin): boolean {
  const own = CLIENTS.find(({ id }) => id === host)?.hookVariables ?? [];
  return CLIENTS.some(({ agentVariables }) => agentVariables.some((name) => process.env[name] && !own.includes(name)));
}

/** Turns a prompt such as `truegreen approve ID` into that command, for a client with no surer channel. */
export function withTypedCommand(event: HookEvent | undefined): HookEvent | undefined {
  const command = event?.type === "prompt" && typedCommand(event.prompt);
  if (!command) return event;
  return { ...event, ...command, type: "command", isFromPerson: !event.isNotice && !isStartedByAgent(event) };
}

/** Reads `truegreen approve ID`, `/truegreen:pause` and their kin from the start of a prompt. */
export function typedCommand(text: string): Pick<CommandEvent, "name" | "args"> | undefined {
  const [, name, rest = ""] = /^\s*[`"']?[/$]?truegreen[: ]+(approve|pause|resume)\b(.*)/.exec(text) ?? [];
  if (!name) return undefined;
  const words = rest
    .split(/[\s,`"'.]+/)
    .filter(Boolean)
    .map((word) => (word === "--all" ? "all" : word));
  // Words after the ids are for the agent, as in "truegreen approve 7f3a and go on".
  const end = words.findIndex((word, index) => index > 0 && !/^[0-9a-f]{4,}$/i.test(word));
  return { name: name as CommandEvent["name"], args: end === -1 ? words : words.slice(0, end) };
}

/** Pairs the two ends of a tool call. Where the client gives no id, the call's own words stand in. */
export function toolId({ tool_use_id: id, tool_name: name, tool_input: input }: Payload): string {
  return id ?? shortHash(JSON.stringify([name, input]));
}

/** A tool that rewrites one file. `rewrite` gets its text, and gives undefined for an edit that would not apply. */
export function editTool(
  id: string,
  path: string,
  cwd: string,
  rewrite: (current: string | undefined) => string | undefined,
): Tool {
  const file = resolve(cwd, path);
  const propose = (): FileEdits | undefined => {
    const proposed = rewrite(readExact(file));
    return proposed === undefined ? undefined : new Map([[file, proposed]]);
  };
  return { id, kind: "edit", files: [file], propose };
}

/** Applies `rewrite` to text with LF line ends, and gives a file that had CRLF its line ends back. */
export function withLineFeeds(text: string, rewrite: (text: string) => string | undefined): string | undefined {
  const rewritten = rewrite(text.replaceAll("\r\n", "\n"));
  return text.includes("\r\n") ? rewritten?.replace(/\r?\n/g, "\r\n") : rewritten;
}

/** Drops what is undefined; gives undefined when nothing is left. */
export function compact(fields: Record<string, unknown>): object | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** An answer's `hookSpecificOutput`, which a client ignores unless it names the event. */
export function specificOutput(hookEventName: string, fields: Record<string, unknown>): object | undefined {
  const output = compact(fields);
  return output && { hookEventName, ...output };
}

/** Whether an event's answer may carry text for the agent beside its verdict. */
export function takesContext(eventName: string): boolean {
  return /^(?:SessionStart|SubagentStart|UserPrompt\w+|(?:Pre|Post)ToolUse\w*)$/.test(eventName);
}
