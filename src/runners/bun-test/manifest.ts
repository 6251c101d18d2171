import type { Runner } from "../manifest.ts";

export const bunTest: Runner = {
  name: "bun test",
  role: "test",
  language: "javascript",
  command: /^bun(?: --\S+)* test/,
  files: /bunfig\.toml/,
  flags: {
    switches: "--bail --coverage --todo --concurrent --randomize --dots --only-failures --pass-with-no-tests --smol",
    values: `-t --test-name-pattern -r --preload --timeout --retry --rerun-each --seed --max-concurrency --env-file
      --reporter --reporter-outfile --coverage-reporter --coverage-dir --path-ignore-patterns`,
  },
  watchFlags: "--watch",
  updatesSnapshots: /^bun test (?:.* )?(?:-u|--update-snapshots) /,
  report: () => import("./report.ts"),
  reporting: () => import("./reporting.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
