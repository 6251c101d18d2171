import { memoize } from "../../core/lazy.ts";
import type { Runner } from "../manifest.ts";
import type { Role, Tool } from "./tool.ts";

/** Joins a runner's manifest and its table. */
export const toolOf = memoize(async (runner: Runner): Promise<Tool> => {
  const { name, title, role, language, command, wraps, flags, rewriteFlags } = runner;
  const { table } = (await runner.loosening?.()) ?? {};
  const switches = `${flags?.switches} ${rewriteFlags}`.split(/\s+/);
  // A task runner's files can loosen the tests, but its command is no check.
  const check = isCheckRole(role) ? { role, command, wraps } : ({ role: "test" } as const);
  return { name: title ?? name, language, switches, rules: [], ...check, ...table };
});

export function isCheckRole(role: Runner["role"]): role is Role {
  return role === "test" || role === "lint" || role === "types" || role === "coverage";
}
