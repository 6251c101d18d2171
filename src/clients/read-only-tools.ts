/** Tools that write no file themselves. Any other, known or not, is followed by a check of the tree. */
const READ_ONLY = new Set(
  `Read Grep Glob LS LSP NotebookRead WebFetch WebSearch ToolSearch TodoRead TodoWrite TaskCreate TaskGet TaskList TaskUpdate
   AskUserQuestion EnterPlanMode ExitPlanMode Skill Agent Task SendMessage CronCreate CronDelete CronList
   ListMcpResourcesTool ReadMcpResourceTool
   update_plan view_image web_search request_user_input spawn_agent wait_agent send_input send_message close_agent list_agents
   list_mcp_resources list_mcp_resource_templates read_mcp_resource`.split(/\s+/),
);

/** Whether a payload is about a tool that cannot write, and so needs no answer. */
export function isReadOnlyCall(payload: unknown): boolean {
  const { hook_event_name: event, tool_name: tool } = (payload ?? {}) as Record<string, unknown>;
  return typeof event === "string" && /^(?:Pre|Post)ToolUse/.test(event) && READ_ONLY.has(tool as string);
}
