import type { ClientManifest } from "../manifest.ts";

export const claude: ClientManifest = {
  id: "claude",
  title: "Claude Code",
  minimumVersion: "2.1.358",
  programs: ["claude", "claude-code"],

  canAsk: true,
  runsToolsInOrder: true,
  approveCommand: "/truegreen:approve",
  readOnlyTools:
    `Read Grep Glob LS LSP NotebookRead WebFetch WebSearch ToolSearch TodoRead TodoWrite TaskCreate TaskGet TaskList
     TaskUpdate AskUserQuestion EnterPlanMode ExitPlanMode Skill Agent Task SendMessage CronDelete CronList
     ListMcpResourcesTool ReadMcpResourceTool`.split(/\s+/),

  agentVariables: ["CLAUDECODE", "CLAUDE_CODE_SESSION_ID"],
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
  launcher: ".claude/hooks/truegreen.hook",
  instructionFiles: ["CLAUDE.md"],

  // Other clients read its settings and copy its event names. They give themselves away by fields that it lacks.
  isSender: (payload, env) =>
    (payload.session_id !== undefined && payload.session_id === env.CLAUDE_CODE_SESSION_ID) ||
    (["timestamp", "hookEventName", "sessionId", "conversation_id", "cursor_version"].every(
      (key) => !(key in payload),
    ) &&
      !/^[a-z]/.test(String(payload.hook_event_name ?? ""))),
};
