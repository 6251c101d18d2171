import type { Runner } from "../manifest.ts";

export const pnpm: Runner = {
  name: "pnpm",
  role: "packages",
  command: /^pnpm/,
  stopsAtFirstFailure: /^pnpm (?!.*-bail)(?:.* )?(?:-r|--recursive|-F|--filter)[ =]/,
  keepGoingFlag: "--no-bail",
  publishes: /^pnpm (?:un)?publish\b/,
  wrappers: { pnpx: "", "pnpm exec": "", "pnpm dlx": "" },
  scripts: {
    ownCommands:
      /^(?:i|install|add|remove|rm|uninstall|update|up|upgrade|link|pack|publish|version|audit|config|ls|list|why|info|view|init|store|dedupe|outdated)$/,
    folderFlags: "-C --dir",
    filterFlags: "-F --filter",
    recursiveFlags: "-r --recursive -w --workspace-root",
    runsPrograms: true,
    inline: "pnpm --shell-mode exec",
  },
  scratch: () => import("./scratch.ts"),
};
