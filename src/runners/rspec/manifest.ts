import type { Runner } from "../manifest.ts";

export const rspec: Runner = {
  name: "rspec",
  role: "test",
  language: "ruby",
  command: /^(?:rspec|parallel_rspec)/,
  files: /\.rspec|(?:spec|rails)_helper\.rb/,
  flags: {
    switches: "--color --force-color -w --warnings -b --backtrace --fail-fast",
    values: `-f --format -o --out -r --require -I -t --tag -e --example -E --example-matches --order --seed -P
      --pattern --exclude-pattern --default-path`,
    optional: "-p --profile",
  },
  stopsAtFirstFailure: / --fail-fast/,
  report: () => import("./report.ts"),
  reporting: () => import("./reporting.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
