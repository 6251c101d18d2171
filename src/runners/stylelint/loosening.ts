import { listOf, objectOf } from "../../core/data.ts";
import { type Entry, entriesOf } from "../settings/entries.ts";
import { ceiling, excludes, excusesWhen, holds, includes, presets, severities, waives } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";
import { selector } from "./select.ts";

export const table: LooseningTable = {
  takes: selector.takes,
  sources: [
    { name: /\.stylelintignore/, parse: (text): unknown => ({ "ignore-pattern": text.match(/^[^#\n].*/gm) }) },
    { name: /package\.json/, at: "stylelint" },
    { name: /\.stylelintrc(?:\.\w+)?|stylelint\.config\.[cm]?[jt]s/ },
  ],
  flatten: (config): Entry[] => {
    const { rules, overrides, ...rest } = objectOf(config);
    const scoped = listOf(overrides)
      .map(objectOf)
      .flatMap((block) =>
        ruleEntries(block.rules).map((entry) => ({ ...entry, scope: listOf(block.files).map(String) })),
      );
    return [...entriesOf(rest), ...ruleEntries(rules), ...scoped];
  },
  rules: [
    severities("rules.*", "stylelint"),
    { ...ceiling("limit.*"), absent: Number.NaN },
    waives("exception", undefined, (text) => [String(text)]),
    presets("extends &"),
    excusesWhen("defaultSeverity", /^warning$/, "relaxes-check"),
    includes("@", "code"),
    excludes("ignoreFiles", "code"),
    excludes("ignore-pattern ip", "code", "anywhere"),
    ceiling("max-warnings mw"),
    holds("config", "config c"),
  ],
};

/** A rule is off with null. Otherwise it has a first option, and perhaps an object of further ones. */
function ruleEntries(rules: unknown): Entry[] {
  return Object.entries(objectOf(rules)).flatMap(([name, setting]): Entry[] => {
    const [first, further] = Array.isArray(setting) ? setting : [setting];
    const { severity, ...options } = objectOf(further);
    const label = `${name}: ${JSON.stringify(setting)}`;
    const value = first === null || first === false ? "off" : severity === "warning" ? "warn" : "error";
    const limit =
      typeof first === "number" && name.includes("max") ? [{ keys: ["limit", name], value: first, label }] : [];
    const exceptions = Object.entries(options)
      .flatMap(([option, items]) => (option.startsWith("ignore") ? listOf(items) : []))
      .map((item) => ({ keys: ["exception"], value: `${name} ${item}`, label }));
    return [{ keys: ["rules", name], value, label }, ...limit, ...exceptions];
  });
}
