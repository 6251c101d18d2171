import { type Entry, labelOf } from "../settings/entries.ts";
import { coverageFloor, demands, excludes, includes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [{ name: /package\.json/, at: "nyc c8" }, { name: /\.(?:nyc|c8)rc(?:\.\w+)?|nyc\.config\.[cm]?js/ }],
  complete: withFullCoverage,
  rules: [
    demands("(check-coverage|per-file)", "lowers-coverage"),
    demands("all"),
    coverageFloor("(lines|branches|functions|statements)"),
    includes("include n", "source"),
    excludes("exclude x", "source"),
  ],
};

/** Spells out `100: true`, which sets every bar to 100 and enforces it. */
export function withFullCoverage(entries: readonly Entry[]): Entry[] {
  return entries.flatMap((entry) => {
    if (entry.keys.at(-1) !== "100" || entry.value !== true) return [entry];
    const at = (name: string, value: number | boolean): Entry => ({
      ...entry,
      keys: [...entry.keys.slice(0, -1), name],
      value,
      label: labelOf(entry),
    });
    return [
      at("check-coverage", true),
      ...["lines", "branches", "functions", "statements"].map((name) => at(name, 100)),
    ];
  });
}
