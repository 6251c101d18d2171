import { dottedKey, type Entry, withDefaults } from "../settings/entries.ts";
import { ceiling, codes, excludes, excuses, includes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [
    { name: /pyproject\.toml/, at: "tool.flake8" },
    { name: /setup\.cfg|tox\.ini|\.flake8/, at: "flake8" },
  ],
  complete: (entries): Entry[] =>
    withDefaults(entries.flatMap(perFile), { select: "E F W C90", ignore: "E121 E123 E126 E226 E24 E704 W503 W504" }),
  rules: [
    codes("select extend-select", "on"),
    codes("ignore extend-ignore", "off"),
    excuses("exit-zero", "ignores-failure"),
    includes("@", "code"),
    excludes("exclude extend-exclude", "code", "anywhere"),
    ceiling("max-complexity"),
  ],
};

/** Splits "a.py: E1, E2 b.py: F" into its files. */
function perFile(entry: Entry): Entry[] {
  if (dottedKey(entry.keys) !== "perfileignores") return [entry];
  return [...String(entry.value).matchAll(/([^\s:,]+):\s*((?:[A-Z]+\d*\b[,\s]*)+)/g)].map(([, glob = "", value]) => ({
    ...entry,
    keys: ["ignore"],
    value: value?.trim(),
    scope: [glob],
  }));
}
