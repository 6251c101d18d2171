import { assumes, ceiling, coverageFloor, excludes, excuses } from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [{ name: /(?:\.github\/)?\.?codecov\.ya?ml/ }],
  rules: [
    coverageFloor("coverage.status.project.[^.]+.target coverage.status.(patch).[^.]+.target"),
    ceiling("coverage.status.*.*.threshold", 0),
    excuses("coverage.status.*.*.informational", "lowers-coverage"),
    assumes("coverage.status.*", "lowers-coverage"),
    excludes("ignore", "source", "anywhere"),
  ],
};
