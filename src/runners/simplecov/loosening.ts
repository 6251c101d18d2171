import { ceiling, coverageFloor, demands, excludes } from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const simplecov: Tool = {
  name: "simplecov",
  role: "coverage",
  language: "ruby",
  sources: [{ name: /\.simplecov|(?:spec|test)\/(?:spec|rails|test)_helper\.rb/ }],
  rules: [
    coverageFloor("**.minimum_coverage **.minimum_coverage_(by_file)"),
    ceiling("**.maximum_coverage_drop"),
    demands("**.refuse_coverage_drop", "lowers-coverage"),
    excludes("**.add_filter", "source", "regex"),
  ],
};
