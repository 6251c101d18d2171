import { coverageFloor, demands, excludes, includes, waives } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  isImplied: true,
  sources: [
    { name: /pyproject\.toml/, at: "tool.coverage.run tool.coverage.report" },
    { name: /setup\.cfg|tox\.ini/, at: "coverage:run coverage:report" },
    { name: /\.coveragerc/, at: "run report" },
  ],
  rules: [
    coverageFloor("fail_under"),
    demands("branch", "lowers-coverage"),
    includes("source source_pkgs include", "source", "anywhere"),
    excludes("omit", "source", "anywhere"),
    waives("exclude_lines exclude_also", "uncounted lines", (text) => String(text).split("\n").filter(hidesLogic)),
  ],
};

/** Most such patterns name lines that never run, such as `if TYPE_CHECKING:`. */
function hidesLogic(pattern: string): boolean {
  return /^\^?(?:\\s\*)?(?:\.[*+]?|(?:def|class)(?: +(?!_|\.\*.*Protocol|main).*)?|(?:raise|except|return|if|else)\W*(?:(?:Value|Type|Key)Error|Exception)?)\W*$/.test(
    pattern.trim(),
  );
}
