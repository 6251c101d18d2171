import { objectOf } from "../../core/data.ts";
import type { Entry } from "../settings/entries.ts";
import { entriesOf, withDefaults } from "../settings/entries.ts";
import { ceiling, codes, excludes, excuses, includes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [{ name: /pyproject\.toml/, at: "tool.ruff" }, { name: /\.?ruff\.toml/ }],
  flatten: (section): Entry[] => {
    const { lint, format: _, ...top } = objectOf(section);
    return [...entriesOf(top), ...entriesOf(lint ?? null)].map((entry) => {
      const [key = "", glob] = entry.keys;
      return key.endsWith("per-file-ignores") && glob ? { ...entry, keys: ["ignore"], scope: [glob] } : entry;
    });
  },
  complete: (entries): Entry[] => withDefaults(entries, { select: "E4 E7 E9 F" }),
  rules: [
    codes("select extend-select", "on"),
    codes("ignore extend-ignore", "off"),
    excuses("exit-zero fix-only", "ignores-failure"),
    includes("include @", "code"),
    excludes("exclude extend-exclude", "code", "anywhere"),
    ceiling("mccabe.max-complexity", 10),
  ],
};
