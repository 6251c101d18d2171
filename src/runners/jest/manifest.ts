import type { Runner } from "../manifest.ts";

export const jest: Runner = {
  name: "jest",
  role: "test",
  language: "javascript",
  command: /^(?:jest|(?:react-scripts|craco) test|node(?: --\S+)* \S*\bjest(?:\.js)?)/,
  files: /jest(?:[.-][^/]+)?\.(?:config|workspace)(?:\.[^/]+)?\.(?:[cm]?[jt]s|json)/,
  flags: {
    switches: `--ci -i --runInBand --silent --verbose --forceExit --detectOpenHandles --passWithNoTests --coverage
      --collectCoverage --cache --color --colors --json --useStderr --logHeapUsage --noStackTrace
      --errorOnDeprecated --clearMocks --resetMocks --restoreMocks --randomize --watchman --watchAll
      --workerThreads -e --expand`,
    values: `-c --config -w --maxWorkers -t --testNamePattern --env --testEnvironment --testTimeout --maxConcurrency
      --outputFile --preset --seed --cacheDirectory --coverageDirectory --coverageProvider --coverageThreshold
      --collectCoverageFrom --workerIdleMemoryLimit --testRunner --testResultsProcessor`,
    optional: "-b --bail",
    lists: `--testPathIgnorePatterns --modulePathIgnorePatterns --coveragePathIgnorePatterns --coverageReporters
      --reporters --selectProjects --ignoreProjects --projects --roots --testMatch --testRegex --setupFiles
      --setupFilesAfterEnv`,
  },
  watchFlags: "--watch --watchAll",
  updatesSnapshots:
    /^(?:jest|react-scripts|craco) (?:.* )?(?:-u|--update|--updateSnapshot|--update-snapshots?)(?:=(?!false|none|missing|new)\S+)? (?!none |missing )/,
  stopsAtFirstFailure: / (?:-b |--bail(?![= ](?:0|false)))/,
  coverageMissed: /^Jest: .*coverage threshold/im,
  report: () => import("./report.ts"),
  reporting: () => import("../node-test/reporting.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  coverage: () => import("../node-test/coverage.ts"),
};
