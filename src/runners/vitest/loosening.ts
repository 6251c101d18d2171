import { withFullCoverage } from "../nyc/loosening.ts";
import {
  assumes,
  coverageFloor,
  demands,
  excludes,
  excuses,
  filters,
  holds,
  includes,
  measuresCoverage,
} from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
  sources: [
    { name: /vite\.config\.[cm]?[jt]s/, at: "test" },
    { name: /vitest\.config\.[cm]?[jt]s/, at: "test" },
    { name: /vitest[.-][^/]+\.[cm]?[jt]s/, at: "test", isExtra: true },
  ],
  owns: (text): boolean => !text.includes("@playwright/test") && !/\bcy\.\w+\(/.test(text),
  complete: withFullCoverage,
  rules: [
    includes("include projects.test.include", "tests"),
    includes("dir", "tests"),
    includes("@", "tests", "substring"),
    excludes("exclude projects.test.exclude", "tests"),
    filters("testNamePattern t"),
    filters("shard"),
    filters("project"),
    excuses("changed", "drops-tests"),
    excuses("passWithNoTests"),
    excuses("allowOnly"),
    excuses("dangerouslyIgnoreUnhandledErrors", "ignores-failure"),
    assumes("onUnhandledError", "ignores-failure"),
    excuses("update u", "rewrites-snapshots"),
    demands("expect.requireAssertions"),
    demands("typecheck.enabled typecheck"),
    excuses("typecheck.ignoreSourceErrors"),
    measuresCoverage("coverage.enabled coverage"),
    coverageFloor(
      "coverage.thresholds.(lines|branches|functions|statements) coverage.(lines|branches|functions|statements)",
    ),
    coverageFloor("coverage.thresholds.*.(lines|branches|functions|statements)"),
    demands("coverage.thresholds.perFile", "lowers-coverage"),
    includes("coverage.include", "source"),
    excludes("coverage.exclude", "source"),
    holds("config", "config c"),
  ],
};
