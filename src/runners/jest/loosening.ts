import {
  assumes,
  coverageFloor,
  excludes,
  excuses,
  excusesWhen,
  filters,
  holds,
  includes,
  measuresCoverage,
  type Reading,
} from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";
import { table as vitest } from "../vitest/loosening.ts";

const ROOT = includes("rootDir", "tests");

export const table: LooseningTable = {
  sources: [
    { name: /package\.json/, at: "jest" },
    { name: /jest\.config\.(?:[cm]?[jt]s|json)/ },
    { name: /jest[.-][^/]+\.(?:[cm]?[jt]s|json)/, isExtra: true },
  ],
  owns: vitest.owns,
  rules: [
    includes("testMatch projects.testMatch", "tests"),
    includes("testRegex", "tests", "regex"),
    includes("roots", "tests"),
    { ...ROOT, read: (entry): Reading[] => (String(entry.value).startsWith("..") ? [] : ROOT.read(entry)) },
    excusesWhen("coverageThreshold", /^\{\s*\}$|:\s*0\b/, "lowers-coverage"),
    includes("@ testPathPattern testPathPatterns", "tests", "regex"),
    {
      ...excludes("testPathIgnorePatterns modulePathIgnorePatterns projects.testPathIgnorePatterns", "tests", "regex"),
      isGreedy: true,
    },
    filters("testNamePattern t"),
    filters("shard"),
    excuses("onlyChanged o lastCommit onlyFailures", "drops-tests"),
    excuses("listTests showConfig", "stops-check"),
    excuses("passWithNoTests"),
    excusesWhen("testFailureExitCode", /^0$/, "ignores-failure"),
    excuses("updateSnapshot u", "rewrites-snapshots"),
    measuresCoverage("collectCoverage coverage"),
    coverageFloor("coverageThreshold.*.(lines|branches|functions|statements)"),
    includes("collectCoverageFrom", "source"),
    { ...excludes("coveragePathIgnorePatterns", "source", "regex"), isGreedy: true },
    assumes("**.diagnostics"),
    holds("config", "config c"),
  ],
};
