import { coverageFloor, excludes, excuses, includes, waives } from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const pylint: Tool = {
  name: "pylint",
  role: "lint",
  language: "python",
  command: /^pylint/,
  sources: [{ name: /pyproject\.toml/, at: "tool.pylint" }, { name: /\.?pylintrc/ }],
  rules: [
    waives("**.disable d"),
    excuses("**.exit-zero", "ignores-failure"),
    { ...coverageFloor("**.fail-under"), family: "score", effect: "relaxes-check", absent: 10 },
    includes("@", "code", "anywhere"),
    excludes("**.ignore", "code", "anywhere"),
    excludes("**.ignore-paths **.ignore-patterns", "code", "regex"),
  ],
};
