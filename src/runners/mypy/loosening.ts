import { objectOf } from "../../core/data.ts";
import { type Entry, entriesOf, itemsOf, labelOf, scopedEntries } from "../settings/entries.ts";
import {
  assumes,
  demands,
  excludes,
  excuses,
  excusesWhen,
  holds,
  includes,
  requires,
  waives,
} from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

const STRICT =
  "disallow_untyped_defs|disallow_incomplete_defs|disallow_untyped_calls|disallow_untyped_decorators|disallow_any_generics|disallow_subclassing_any|check_untyped_defs|warn_return_any|warn_unused_ignores|warn_redundant_casts|strict_equality";

export const table: LooseningTable = {
  sources: [{ name: /pyproject\.toml/, at: "tool.mypy" }, { name: /setup\.cfg|\.?mypy\.ini/ }],
  flatten: (data, { path }): Entry[] => {
    const { overrides, ...own } = objectOf(data);
    if (path.endsWith(".toml")) return [...entriesOf(own), ...scopedEntries(overrides, "module", moduleGlobs)];
    const sections = Object.entries(own).filter(([name]) => name.startsWith("mypy-"));
    const blocks = sections.map(([name, values]) => ({ ...objectOf(values), module: itemsOf(name.slice(5)) }));
    return [...entriesOf(own.mypy ?? null), ...scopedEntries(blocks, "module", moduleGlobs)];
  },
  complete: (entries): Entry[] => {
    const strict = entries.filter(({ keys }) => keys[0] === "strict");
    const implied = strict.flatMap((entry) =>
      STRICT.split("|").map((name) => ({ ...entry, keys: [name], label: labelOf(entry) })),
    );
    return [...implied, ...entries.map(asDisallowing)];
  },
  rules: [
    demands(`(${STRICT}|warn_unreachable|disallow_any_explicit)`),
    assumes("(strict_optional|warn_no_return)"),
    excuses("ignore_errors", "ignores-failure"),
    waives("disable_error_code"),
    excusesWhen("follow_imports", /^skip$/, "relaxes-check"),
    requires("enable_error_code"),
    includes("files @", "code"),
    excludes("exclude", "code", "regex"),
    holds("config", "config-file"),
  ],
};

function moduleGlobs(module: string): string[] {
  const path = module.replace(/\.?\*$/, "").replaceAll(".", "/");
  if (path === "") return ["**"];
  return [`**/${path}.py`, module.endsWith("*") ? `**/${path}/**` : `**/${path}/__init__.py`];
}

/** `allow_untyped_defs = true` is `disallow_untyped_defs = false`. */
function asDisallowing(entry: Entry): Entry {
  const [key = ""] = entry.keys;
  if (!/^allow[_-]/.test(key)) return entry;
  return { ...entry, keys: [`dis${key}`], value: !/^true$/i.test(String(entry.value)), label: labelOf(entry) };
}
