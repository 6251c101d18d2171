import type { ClientManifest } from "../manifest.ts";

export const gemini: ClientManifest = {
  id: "gemini",
  title: "Gemini CLI",
  minimumVersion: "0.59.0",
  programs: ["gemini", "gemini-cli"],

  // It has a dialog, but `gemini -p` waits on it for ever, and a hook cannot tell such a session.
  canAsk: false,
  runsToolsInOrder: false,
  readOnlyTools:
    `read_file read_many_files list_directory glob grep_search google_web_search web_fetch write_todos update_topic
     get_internal_docs activate_skill ask_user enter_plan_mode exit_plan_mode invoke_agent complete_task
     list_background_processes read_background_output`.split(/\s+/),
  schedulingTools: [],

  agentVariables: ["GEMINI_CLI"],
  hookVariables: [],
  sandboxVariables: [],
  secretVariables: /^GEMINI_\w*(?:KEY|TOKEN|HEADERS)$/,

  home: { folder: ".gemini" },
  projectSettings: [".gemini/settings.json"],
  userSettings: ["settings.json", "extensions/extension-enablement.json"],
  offSwitches: {
    "hooksConfig.enabled": false,
    "hooksConfig.disabled": /truegreen/,
    "admin.extensions.enabled": false,
    // In extension-enablement.json, a "!" marks the folders in which the extension is off.
    "truegreen.overrides": /(?:^|,)!/,
  },
  removalArguments: /\bextensions? (?:uninstall|disable)\b.* (?:truegreen|--all)\b/,
  instructionFiles: ["GEMINI.md"],

  hooksFile: "hooks/gemini.json",
  // An extension's hooks must be in hooks/hooks.json, which in the shared plugin is Claude Code's.
  plugin: {
    folder: "gemini",
    files: { "gemini-extension.json": ".claude-plugin/plugin.json", "hooks/hooks.json": "hooks/gemini.json" },
  },
  projectHooks: ".gemini/settings.json",
  launcher: ".gemini/hooks/truegreen.hook",
  projectAdvice: "Gemini CLI skips the hooks until you trust the folder.",
  isReadByOthers: false,

  isSender: ({ hook_event_name: event, session_id: session, transcript_path: transcript }, env) =>
    /^(?:Before|After)(?:Tool|Agent)$/.test(String(event)) ||
    /[/\\]\.gemini[/\\]tmp[/\\]/.test(String(transcript)) ||
    (session !== undefined && session === env.GEMINI_SESSION_ID),
};
