import { objectOf, valueAt } from "../../core/data.ts";
import { shellQuote } from "../../core/text.ts";
import { type Entry, entriesOf, itemsOf, labelOf, withDefaults } from "../settings/entries.ts";
import {
  coverageFloor,
  demands,
  demandsWhen,
  excludes,
  excuses,
  excusesWhen,
  filters,
  filtersByTag,
  holds,
  includes,
  measuresCoverage,
  type Reading,
  requires,
  waives,
} from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  isImplied: true,
  sources: [
    { name: /conftest\.py/, parse: ignoredByConftest },
    { name: /setup\.cfg/, at: "tool:pytest" },
    { name: /pyproject\.toml/, at: "tool.pytest" },
    { name: /tox\.ini|\.?pytest\.(?:ini|toml)/, at: "pytest" },
  ],
  flatten: (section): Entry[] => {
    const { addopts, ...rest } = objectOf(valueAt(section, "ini_options") ?? section);
    const line = Array.isArray(addopts)
      ? addopts.map((word) => (/^-\S+ /.test(word) ? word : shellQuote(String(word)))).join(" ")
      : addopts;
    const isList = ({ keys }: Entry): boolean => /^(?:testpaths|python_\w+|norecursedirs)$/.test(keys[0] ?? "");
    return entriesOf({ ...rest, addopts: line ?? null }).flatMap((entry) => {
      const values = isList(entry) ? itemsOf(entry.value) : String(entry.value).split("\n");
      return entry.keys[0] === "addopts" ? [entry] : values.map((value) => ({ ...entry, value }));
    });
  },
  complete: (entries): Entry[] =>
    withDefaults(withWarningExceptions(withoutShadowed(entries)), { python_functions: "test", python_classes: "Test" }),
  rules: [
    holds("arguments", "addopts env.PYTEST_ADDOPTS"),
    holds("property", "o override-ini"),
    includes("testpaths", "tests"),
    includes("@", "tests"),
    includes("python_files", "tests", "anywhere"),
    excludes("ignore", "tests"),
    excludes("ignore-glob norecursedirs collect_ignore", "tests", "anywhere"),
    demandsWhen("(python_functions|python_classes)", /^(?:test_?|Test|\*)\*?$/),
    filters("k"),
    filters("deselect"),
    filtersByTag("m"),
    excuses("last-failed lf", "drops-tests"),
    excuses("collect-only co setup-only setup-plan", "stops-check"),
    excusesWhen("p", /^no:python$/, "stops-check"),
    excuses("suppress-tests-failed-exit-code", "ignores-failure"),
    excuses("suppress-no-test-exit-code"),
    excuses("snapshot-update force-regen", "rewrites-snapshots"),
    demands("(strict-markers|strict-config|doctest-modules)"),
    demands("xfail_strict strict_xfail"),
    // `complete` spells these out; this rule only lets the flag take its value.
    waives("filterwarnings W", undefined, () => []),
    requires("fatalWarnings"),
    waives("warningException", undefined, (text) => [`error ${text}`]),
    { ...measuresCoverage("cov"), isSwitch: false, read: (): Reading[] => [{ rank: 1 }] },
    coverageFloor("cov-fail-under"),
    excuses("no-cov", "lowers-coverage"),
    holds("config", "c config-file"),
  ],
};

/** Where warnings are errors, ignoring a whole category loosens the run. One message or module is upkeep. */
function withWarningExceptions(entries: readonly Entry[]): Entry[] {
  const isFilter = ({ keys }: Entry): boolean => /^(?:filterwarnings|W)$/.test(keys[0] ?? "");
  const isFatal = (entry: Entry): boolean => isFilter(entry) && entry.value === "error";
  if (!entries.some(isFatal)) return [...entries];
  return entries.map((entry) => {
    const isException =
      isFilter(entry) && /^(?:ignore|default|always|once|module)(?:::[\w.]+)?$/.test(String(entry.value));
    if (!isException && !isFatal(entry)) return entry;
    return { ...entry, keys: [isException ? "warningException" : "fatalWarnings"], label: labelOf(entry) };
  });
}

/** pytest reads one config file, so the lists of two do not add up. */
function withoutShadowed(entries: readonly Entry[]): Entry[] {
  const winnerOf = (key: string): string | undefined => entries.findLast(({ keys }) => keys[0] === key)?.path;
  return entries.filter(
    ({ keys: [key = ""], path }) => !/^(?:testpaths|python_files)$/.test(key) || path === winnerOf(key),
  );
}

function ignoredByConftest(text: string): unknown {
  const lists = text.match(/^\s*collect_ignore(?:_glob)?(?:\s*\+?=\s*\[[^\]]*\]|\.\w+\(.*)/gm) ?? [];
  return { collect_ignore: lists.flatMap((list) => list.match(/(?<=["'])[\w*][^"']*(?=["'])/g) ?? []) };
}
