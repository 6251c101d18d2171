import { ceiling, coverageFloor, demands, excludes } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [{ name: /\.simplecov|(?:spec|test)\/(?:spec|rails|test)_helper\.rb/ }],
  rules: [
    coverageFloor("**.minimum_coverage **.minimum_coverage_(by_file)"),
    ceiling("**.maximum_coverage_drop"),
    demands("**.refuse_coverage_drop", "lowers-coverage"),
    excludes("**.add_filter", "source", "regex"),
  ],
};
