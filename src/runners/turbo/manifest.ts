import type { Runner } from "../manifest.ts";

export const turbo: Runner = {
  name: "turbo",
  role: "tasks",
  command: /^turbo/,
  stopsAtFirstFailure: /^turbo (?!.*--continue(?!=never))/,
  taskCache: { replayed: /\bcache hit, (?:replaying|suppressing) (?:logs|output)/, bypass: { TURBO_FORCE: "true" } },
};
