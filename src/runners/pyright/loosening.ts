import { demands, excludes, includes, levels, severities } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [{ name: /pyproject\.toml/, at: "tool.pyright tool.basedpyright" }, { name: /pyrightconfig\.json/ }],
  rules: [
    levels("typeCheckingMode", "off basic standard strict recommended all", "standard"),
    severities("report*", "pyright"),
    includes("include @", "code"),
    excludes("exclude ignore", "code"),
    demands("warnings"),
  ],
};
