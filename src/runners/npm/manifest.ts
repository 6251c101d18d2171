import type { Runner } from "../manifest.ts";

export const npm: Runner = {
  name: "npm",
  role: "packages",
  command: /^npm/,
  files: /package\.json|\.npmrc/,
  publishes: /^npm (?:un)?publish\b/,
  wrappers: { npx: "-p --package", "npm exec": "-p --package -w --workspace", corepack: "" },
  scripts: {
    ownCommands: /^(?!t$|test$)/,
    folderFlags: "-C --prefix",
    filterFlags: "-w --workspace",
    recursiveFlags: "-ws --workspaces",
    keepsFlags: true,
    inline: "npm exec -c",
  },
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
