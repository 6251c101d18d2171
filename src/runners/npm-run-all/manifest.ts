import type { Runner } from "../manifest.ts";

export const npmRunAll: Runner = {
  name: "npm-run-all",
  role: "tasks",
  command: /^(?:run-[sp]|npm-run-all2?|concurrently)/,
  scriptPrefix: /^(?:p?npm|yarn|bun)(?::| run | )/,
};
