import type { Runner } from "../manifest.ts";

export const vitest: Runner = {
  name: "vitest",
  role: "test",
  language: "javascript",
  command: /^vitest(?: run| watch)?(?! (?:bench|list|init))/,
  files: /vite(?:st)?(?:[.-][^/]+)?\.(?:config|workspace)(?:\.[^/]+)?\.(?:[cm]?[jt]s|json)/,
  flags: {
    switches: `run --run --silent --globals --dom --passWithNoTests --allowOnly --logHeapUsage --isolate --fileParallelism --threads
      --color --cache --watch --coverage --typecheck --hideSkippedTests --disableConsoleIntercept
      --printConsoleTrace --expandSnapshotDiff --dangerouslyIgnoreUnhandledErrors --coverage.enabled
      --sequence.shuffle --sequence.concurrent`,
    values: `-c --config -t --testNamePattern --reporter --outputFile --outputFile.json --outputFile.junit
      --environment --mode --pool --maxWorkers --minWorkers --maxConcurrency --testTimeout --hookTimeout
      --retry --bail --project --exclude --sequence.seed --coverage.provider --coverage.reporter
      --coverage.include --coverage.exclude --coverage.reportsDirectory`,
  },
  watchFlags: "--watch -w --ui",
  updatesSnapshots:
    /^(?:vitest) (?:.* )?(?:-u|--update|--updateSnapshot|--update-snapshots?)(?:=(?!false|none|missing|new)\S+)? (?!none |missing )/,
  stopsAtFirstFailure: / --bail(?![= ]0)/,
  coverageMissed: /^ERROR: Coverage for .* does not meet/m,
  report: () => import("./report.ts"),
  reporting: () => import("../node-test/reporting.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  coverage: () => import("../node-test/coverage.ts"),
};
