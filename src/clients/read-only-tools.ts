import { CLIENTS } from "./registry.ts";

/** Whether a payload is about a tool that cannot write. Any other, known or not, is followed by a check of the tree. */
export function isReadOnlyCall(payload: unknown): boolean {
  const { tool_name: tool } = (payload ?? {}) as Record<string, unknown>;
  return typeof tool === "string" && CLIENTS.some(({ readOnlyTools }) => readOnlyTools.includes(tool));
}
