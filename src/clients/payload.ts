import { UserError } from "../core/errors.ts";
import { oneLine } from "../core/text.ts";

const TEXTS = [
  "session_id",
  "agent_id",
  "cwd",
  "workspace_cwd",
  "permission_mode",
  "transcript_path",
  "prompt",
  "command_name",
  "command_args",
  "tool_name",
  "tool_use_id",
  "parent_tool_use_id",
  "error",
  "file_path",
  "last_assistant_message",
] as const;

/** A payload as it came. */
export type Fields = Readonly<Record<string, unknown>>;

/** The fields of a payload that truegreen reads, as Claude Code names them. */
export interface Payload extends Partial<Record<(typeof TEXTS)[number], string | null>> {
  hook_event_name: string;
  tool_input?: unknown;
  tool_response?: unknown;
  tool_target_is_remote?: unknown;
  duration_ms?: unknown;
  stop_hook_active?: unknown;
  background_tasks?: unknown;
}

/** Checked by hand, because loading a schema library would slow every tool call. */
export function readPayload(fields: Fields): Payload {
  if (fields.hook_event_name === undefined || fields.hook_event_name === null)
    throw malformed("hook_event_name is missing");
  const wrong = ["hook_event_name", ...TEXTS].find((name) => typeof (fields[name] ?? "") !== "string");
  if (wrong) throw malformed(`${wrong} is ${oneLine(JSON.stringify(fields[wrong]), 60)}, not a string`);
  return fields as unknown as Payload;
}

export function malformed(fault: string): UserError {
  return new UserError(`The hook's payload is malformed: ${fault}.`);
}

/** A field of the tool's input, unchecked. */
export function inputField(payload: Payload, name: string): unknown {
  return (payload.tool_input as Record<string, unknown> | null | undefined)?.[name];
}

/** A string that the tool's input must hold. */
export function inputText(payload: Payload, name: string): string {
  const value = inputField(payload, name);
  if (typeof value === "string") return value;
  throw malformed(`tool_input.${name} of ${payload.tool_name} is not a string`);
}
