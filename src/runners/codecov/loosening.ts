import { assumes, ceiling, coverageFloor, excludes, excuses } from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const codecov: Tool = {
  name: "codecov",
  role: "coverage",
  sources: [{ name: /(?:\.github\/)?\.?codecov\.ya?ml/ }],
  rules: [
    coverageFloor("coverage.status.project.[^.]+.target coverage.status.(patch).[^.]+.target"),
    ceiling("coverage.status.*.*.threshold", 0),
    excuses("coverage.status.*.*.informational", "lowers-coverage"),
    assumes("coverage.status.*", "lowers-coverage"),
    excludes("ignore", "source", "anywhere"),
  ],
};
