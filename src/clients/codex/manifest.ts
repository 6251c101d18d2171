import type { ClientManifest } from "../manifest.ts";

export const codex: ClientManifest = {
  id: "codex",
  title: "Codex",
  minimumVersion: "0.177.3",
  programs: ["codex"],

  canAsk: false,
  runsToolsInOrder: false,
  readOnlyTools:
    `update_plan view_image web_search request_user_input spawn_agent wait_agent send_input send_message close_agent
     list_agents list_mcp_resources list_mcp_resource_templates read_mcp_resource`.split(/\s+/),
  schedulingTools: [],

  agentVariables: ["CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_CI", "CODEX_SANDBOX"],
  hookVariables: [],
  sandboxVariables: ["CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
  secretVariables: /^(?:(?:AZURE_)?OPENAI_API_KEY|CODEX_\w*(?:KEY|TOKEN))$/,

  home: { folder: ".codex", variable: "CODEX_HOME" },
  projectSettings: [".codex/hooks.json", ".codex/config.toml"],
  userSettings: ["hooks.json", "config.toml"],
  offSwitches: { "features.hooks": false, "features.codex_hooks": false, "features.plugins": false },
  removalArguments:
    /\bplugins? (?:marketplace )?(?:uninstall|disable|remove|rm)\b.* (?:truegreen|--all)\b|\bfeatures disable (?:codex_)?hooks\b/,
  instructionFiles: ["AGENTS.md"],

  hooksFile: "hooks/codex.json",
  plugin: {
    folder: "plugin",
    files: { ".codex-plugin/plugin.json": ".codex-plugin/plugin.json", "hooks/codex.json": "hooks/codex.json" },
  },
  projectHooks: ".codex/hooks.json",
  launcher: ".codex/hooks/truegreen.hook",
  projectAdvice: "Codex skips the hooks until you trust the project, and them under /hooks.",
  isReadByOthers: false,

  isSender: ({ turn_id, tool_name, transcript_path }, env) =>
    turn_id !== undefined ||
    /rollout-[^/\\]*\.jsonl$/.test(String(transcript_path)) ||
    ((tool_name === "apply_patch" || env.PLUGIN_ROOT !== undefined) && !env.CLAUDE_PROJECT_DIR),
};
