import { coverageFloor, excludes, excuses, includes, waives } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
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
