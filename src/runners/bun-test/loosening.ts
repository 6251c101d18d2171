import type { Entry } from "../settings/entries.ts";
import { coverageFloor, excludes, excuses, filters, includes, measuresCoverage } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";
import { table as vitest } from "../vitest/loosening.ts";

export const table: LooseningTable = {
  // The package manager brings it along.
  isImplied: true,
  sources: [{ name: /bunfig\.toml/, at: "test" }],
  owns: vitest.owns,
  complete: (entries): Entry[] => entries.flatMap(asPercentages),
  rules: [
    includes("root", "tests"),
    includes("@", "tests", "substring"),
    excludes("pathIgnorePatterns", "tests"),
    filters("test-name-pattern t"),
    filters("shard"),
    excuses("(only|changed)", "drops-tests"),
    excuses("pass-with-no-tests"),
    excuses("update-snapshots u", "rewrites-snapshots"),
    measuresCoverage("coverage"),
    coverageFloor("coverageThreshold.(lines|functions|statements)"),
    excludes("coveragePathIgnorePatterns", "source"),
  ],
};

/** A minimum is a fraction, and a bare one holds for lines and functions. */
function asPercentages(entry: Entry): Entry[] {
  const [key = "", measure] = entry.keys;
  if (key !== "coverageThreshold") return [entry];
  const label = `${entry.keys.join(".")} = ${entry.value}`;
  const names = measure ? [measure.replace(/s?$/, "s")] : ["lines", "functions"];
  return names.map((name) => ({ ...entry, keys: [key, name], value: Number(entry.value) * 100, label }));
}
