import type { ClientManifest } from "../manifest.ts";

export const copilot: ClientManifest = {
  id: "copilot",
  title: "Copilot CLI",
  minimumVersion: "1.0.102",
  programs: ["copilot"],

  canAsk: true,
  runsToolsInOrder: false,
  // It reports the tools that Claude Code also has under Claude Code's names.
  readOnlyTools:
    `Read Grep Glob WebFetch WebSearch AskUserQuestion Agent TodoWrite skill sql session_store_sql list_bash
     list_powershell read_agent list_agents write_agent report_intent task_complete
     fetch_copilot_cli_documentation`.split(/\s+/),
  schedulingTools: ["manage_schedule"],

  agentVariables: ["COPILOT_CLI", "COPILOT_AGENT_SESSION_ID"],
  hookVariables: ["COPILOT_CLI"],
  sandboxVariables: [],
  secretVariables: /^(?:GITHUB_)?COPILOT_\w*(?:KEY|TOKEN|HEADERS)$/,

  home: { folder: ".copilot", variable: "COPILOT_HOME" },
  projectSettings: [
    ".github/hooks/truegreen.json",
    ".github/copilot/settings.json",
    ".github/copilot/settings.local.json",
  ],
  userSettings: ["settings.json", "config.json"],
  offSwitches: { disableAllHooks: true },
  removalArguments: /\bplugins? (?:marketplace )?(?:uninstall|disable|remove)\b.* (?:truegreen|--all)\b/,
  instructionFiles: ["AGENTS.md"],

  hooksFile: "hooks/copilot.json",
  plugin: { folder: "plugin", files: { "plugin.json": "plugin.json", "hooks/copilot.json": "hooks/copilot.json" } },
  projectHooks: ".github/hooks/truegreen.json",
  launcher: ".github/hooks/truegreen.hook",
  projectAdvice: "Copilot CLI skips the hooks until you trust the folder.",
  isReadByOthers: true,

  // Claude Code, started by its agent, inherits the variable but sends no time.
  isSender: ({ timestamp, transcript_path: transcript }, env) =>
    /[/\\]session-state[/\\].*events\.jsonl$/.test(String(transcript)) ||
    (Boolean(env.COPILOT_CLI) && timestamp !== undefined),
};
