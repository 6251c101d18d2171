import type { Runner } from "../manifest.ts";

export const minitest: Runner = {
  name: "minitest",
  role: "test",
  language: "ruby",
  command: /^(?:(?:rails|rake) test|ruby(?: \S+)*? \S*_test\.rb)/,
  files: /test_helper\.rb/,
  flags: {
    switches: "-v --verbose -b --backtrace -d --defer-output -f --fail-fast -p --pride",
    values: "-n --name -s --seed",
  },
  stopsAtFirstFailure: / (?:-f|--fail-fast) /,
  report: () => import("./report.ts"),
  select: () => import("./select.ts"),
  detect: () => import("./detect.ts"),
};
