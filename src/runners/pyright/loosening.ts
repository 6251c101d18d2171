import { demands, excludes, includes, levels, severities } from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const pyright: Tool = {
  name: "pyright",
  role: "types",
  language: "python",
  command: /^(?:based)?pyright/,
  sources: [{ name: /pyproject\.toml/, at: "tool.pyright tool.basedpyright" }, { name: /pyrightconfig\.json/ }],
  rules: [
    levels("typeCheckingMode", "off basic standard strict recommended all", "standard"),
    severities("report*", "pyright"),
    includes("include @", "code"),
    excludes("exclude ignore", "code"),
    demands("warnings"),
  ],
};
