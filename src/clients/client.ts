import type { Verdict } from "../core/verdict.ts";
import type { CommandEvent, HookEvent, Host, Origin, SessionEvent, Tool } from "../hooks/events.ts";
import { malformed, type Payload } from "./payload.ts";

/** What truegreen must know of one client. */
export interface Client {
  /** Undefined for an event that needs no answer. */
  toEvent(payload: Payload): HookEvent | undefined;
  /** Undefined for silence. Never an "allow", which would skip the client's own permission prompt. */
  toAnswer(eventName: string, verdict: Verdict): object | undefined;
}

const SESSION_EVENTS: Record<string, SessionEvent["type"]> = {
  SessionStart: "session-start",
  SessionEnd: "session-end",
  SubagentStart: "subagent-start",
  SubagentStop: "subagent-stop",
};

export function originOf(host: Host, payload: Payload, home: string | null | undefined): Origin {
  const cwd = payload.cwd || process.cwd();
  const [sessionId, agentId] = [payload.session_id ?? "", payload.agent_id ?? undefined];
  return { host, sessionId, agentId, cwd, home: home || cwd, isPlanMode: payload.permission_mode === "plan" };
}

/** The events that both clients report alike. */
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
    return {
      ...origin,
      type: "after-tool",
      tool,
      hasRun,
      durationMs: typeof payload.duration_ms === "number" ? payload.duration_ms : undefined,
    };
  }
  if (name === "UserPromptSubmit") {
    const prompt = payload.prompt ?? "";
    const isNotice = /^\s*<(?:task-notification|hook_prompt|subagent_notification)\b/.test(prompt);
    const isSlashCommand = /^\s*(?:\/[\w:-]+(?:\s|$)|<command-)/.test(prompt);
    const isFromPerson = !isNotice && !isSlashCommand && origin.agentId === undefined;
    return {
      ...origin,
      type: "prompt",
      prompt,
      isNotice,
      isFromPerson,
      canApprove: isFromPerson && !origin.isHeadless,
    };
  }
  if (name === "Stop") {
    const tasks: { type?: string; status?: string }[] | undefined = Array.isArray(payload.background_tasks)
      ? payload.background_tasks
      : undefined;
    const running = tasks?.filter((task) => task && (task.status ?? "running") === "running");
    const background = running && {
      hasShell: running.some(({ type }) => type === "shell"),
      hasAgent: running.some(({ type }) => /agent|workflow/.test(type ?? "")),
    };
    return {
      ...origin,
      type: "stop",
      finalMessage: payload.last_assistant_message ?? "",
      isRepeat: payload.stop_hook_active === true,
      background,
    };
  }
  const type = Object.hasOwn(SESSION_EVENTS, name) ? SESSION_EVENTS[name] : undefined;
  return type && { ...origin, type };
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

/** Drops what is undefined; gives undefined when nothing is left. */
export function compact(fields: Record<string, unknown>): object | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Whether an event's answer may carry text for the agent beside its verdict. */
export function takesContext(eventName: string): boolean {
  return /^(?:SessionStart|SubagentStart|UserPrompt\w+|(?:Pre|Post)ToolUse\w*)$/.test(eventName);
}
