import type { Runner } from "../manifest.ts";

export const yarn: Runner = {
  name: "yarn",
  role: "packages",
  command: /^yarn/,
  stopsAtFirstFailure: /^yarn workspaces /,
  publishes: /^yarn(?: npm| workspace \S+)? (?:un)?publish\b/,
  wrappers: { "yarn exec": "", "yarn dlx": "" },
  scripts: {
    ownCommands:
      /^(?:install|add|remove|up|upgrade|link|pack|publish|version|audit|config|cache|list|why|info|init|set|dedupe|outdated)$/,
    folderFlags: "--cwd",
    filterFlags: "workspace",
    recursiveFlags: "workspaces",
    runsPrograms: true,
  },
};
