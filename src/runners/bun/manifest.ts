import type { Runner } from "../manifest.ts";

export const bun: Runner = {
  name: "bun",
  role: "packages",
  command: /^bun(?! test)/,
  publishes: /^bun (?:un)?publish\b/,
  wrappers: { bunx: "", "bun x": "" },
  scripts: {
    ownCommands:
      /^(?:test|build|i|install|add|remove|rm|uninstall|update|link|publish|audit|why|info|init|outdated|pm)$/,
    folderFlags: "--cwd",
    filterFlags: "-F --filter",
    recursiveFlags: "--workspaces",
    runsPrograms: true,
  },
};
