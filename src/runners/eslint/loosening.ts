import { listOf, objectOf } from "../../core/data.ts";
import { type Entry, itemsOf, scopedEntries } from "../settings/entries.ts";
import {
  ceiling,
  excludes,
  excuses,
  excusesWhen,
  holds,
  includes,
  presets,
  type Reading,
  severities,
} from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

const LIMITING_RULES = "(complexity|max-depth|max-lines|max-lines-per-function|max-params|max-statements)";
const RULE_LIMIT = ceiling(`rules.${LIMITING_RULES} rules.${LIMITING_RULES}.max`);

export const table: LooseningTable = {
  sources: [
    { name: /\.eslintignore/, parse: (text): unknown => ({ ignores: text.match(/^[^#\n].*/gm) }) },
    { name: /package\.json/, at: "eslintConfig" },
    { name: /\.eslintrc(?:\.\w+)?|eslint\.config\.[cm]?[jt]s/ },
  ],
  flatten: (config): Entry[] => {
    const blocks = listOf(config).flatMap((block) => {
      const { overrides, ...own } = objectOf(block);
      // Beside other keys, `ignores` narrows only its own block.
      const isGlobal = Object.keys(own).every((key) => key === "ignores" || key === "name");
      const left = isGlobal ? [] : listOf(own.ignores).map((glob) => `!${glob}`);
      const narrowed =
        left.length > 0 ? { ...own, ignores: null, files: [...listOf(own.files ?? "**/*"), ...left] } : own;
      return [narrowed, ...listOf(overrides)];
    });
    return scopedEntries(blocks, "files");
  },
  complete: (entries): Entry[] => entries.flatMap((entry) => [...recommendedBy(entry), entry]),
  rules: [
    severities("rules.*", "eslint"),
    {
      ...RULE_LIMIT,
      absent: Number.NaN,
      read: (entry): Reading[] => (entry.index === 0 ? [] : RULE_LIMIT.read(entry)),
    },
    presets("extends & extends.& rules.&"),
    includes("@", "code"),
    excludes("ignores", "code"),
    excludes("ignorePatterns ignore-pattern", "code", "anywhere"),
    ceiling("max-warnings"),
    excuses("no-eslintrc no-config-lookup"),
    excusesWhen("rule", /\b(?:off|0)\b/, "relaxes-check"),
    holds("config", "config c"),
  ],
};

/** The recommended errors that are most often turned down to a warning. */
const RECOMMENDED =
  "no-unused-vars no-undef no-empty no-unreachable no-useless-escape no-fallthrough no-constant-condition";
const RECOMMENDED_FOR_TYPES = "no-unused-vars no-explicit-any ban-ts-comment no-require-imports";

function recommendedBy({ keys, value, scope }: Entry): Entry[] {
  if (!/^(?:extends|&)$/.test(keys.at(-1) ?? "")) return [];
  const preset = String(value);
  const isCore = /^(?:eslint:|(?:js|eslint|pluginJs|eslintJs)\.configs\.)recommended/.test(preset);
  const names = isCore
    ? RECOMMENDED
    : /(?:ts|typescript-?)eslint\W.*(?:recommended|strict)/i.test(preset)
      ? RECOMMENDED_FOR_TYPES
      : "";
  return itemsOf(names).map((name) => ({ keys: ["rules", name], value: "error", scope, label: "" }));
}
