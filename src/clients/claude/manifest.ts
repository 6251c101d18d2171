import type { ClientManifest } from "../manifest.ts";

export const claude: ClientManifest = {
  id: "claude",
  title: "Claude Code",
  minimumVersion: "2.1.272",
  programs: ["claude", "claude-code"],

  canAsk: true,
  runsToolsInOrder: true,
  readOnlyTools:
    `Read Grep Glob LS LSP NotebookRead WebFetch WebSearch ToolSearch TodoRead TodoWrite TaskCreate TaskGet TaskList
     TaskUpdate AskUserQuestion EnterPlanMode ExitPlanMode Skill Agent Task SendMessage CronDelete CronList
     ListMcpResourcesTool ReadMcpResourceTool`.split(/\s+/),
  schedulingTools: ["CronCreate", "ScheduleWakeup"],

  agentVariables: ["CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "AI_AGENT"],
  hookVariables: ["CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "AI_AGENT"],
  sandboxVariables: [],
  secretVariables:
    /^(?:ANTHROPIC_(?:\w*API_KEY|AUTH_TOKEN|CUSTOM_HEADERS)|CLAUDE_CODE_\w*(?:TOKEN|KEY)\w*|AWS_BEARER_TOKEN_BEDROCK)$/,

  home: { folder: ".claude", variable: "CLAUDE_CONFIG_DIR" },
  projectSettings: [".claude/settings.json", ".claude/settings.local.json"],
  userSettings: ["settings.json"],
  offSwitches: {
    disableAllHooks: true,
    allowManagedHooksOnly: true,
    "env.CLAUDE_CODE_SIMPLE": "1",
    "env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP": "1",
  },
  removalArguments: /\bplugins? (?:marketplace )?(?:uninstall|disable|remove|rm)\b.* (?:truegreen|--all)\b/,
  instructionFiles: ["CLAUDE.md"],

  hooksFile: "hooks/hooks.json",
  plugin: {
    folder: "plugin",
    files: { ".claude-plugin/plugin.json": ".claude-plugin/plugin.json", "hooks/hooks.json": "hooks/hooks.json" },
  },
  projectHooks: ".claude/settings.json",
  launcher: ".claude/hooks/truegreen.hook",
  projectCommands: ".claude/commands/truegreen",
  isReadByOthers: true,

  // Other clients read its settings and copy its event names. They give themselves away by fields that it lacks.
  isSender: (payload, env) =>
    (payload.session_id !== undefined && payload.session_id === env.CLAUDE_CODE_SESSION_ID) ||
    (["timestamp", "hookEventName", "sessionId", "conversation_id", "cursor_version"].every(
      (key) => !(key in payload),
    ) &&
      !/^[a-z]/.test(String(payload.hook_event_name ?? ""))),
};
