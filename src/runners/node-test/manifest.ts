import type { Runner } from "../manifest.ts";

export const nodeTest: Runner = {
  name: "node:test",
  title: "node --test",
  role: "test",
  language: "javascript",
  command: /^(?:node|tsx)(?=(?: \S+)* --test(?: |$))/,
  flags: {
    switches: `--test --test-force-exit --experimental-test-coverage --experimental-test-module-mocks
      --experimental-test-snapshots --experimental-strip-types --experimental-transform-types
      --experimental-vm-modules --enable-source-maps --expose-gc --warnings --trace-warnings`,
    values: `-r --require --import --loader --experimental-loader -C --conditions --env-file --env-file-if-exists
      --disable-warning --test-reporter --test-reporter-destination --test-concurrency --test-timeout
      --test-isolation --test-name-pattern --test-skip-pattern --test-coverage-lines --test-coverage-branches
      --test-coverage-functions --test-coverage-include --test-coverage-exclude`,
  },
  watchFlags: "--watch",
  updatesSnapshots: /^(?:node|tsx) (?:.* )?--test-update-snapshots /,
  coverageMissed: /Error: [\d.]+% \w+ coverage does not meet threshold/,
  report: () => import("./report.ts"),
  reporting: () => import("./reporting.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
  coverage: () => import("./coverage.ts"),
};
