import type { Runner } from "../manifest.ts";

export const mocha: Runner = {
  name: "mocha",
  role: "test",
  language: "javascript",
  command: /^(?:_|ts-)?mocha/,
  files: /\.mocharc[^/]*/,
  flags: {
    switches: `--recursive --exit -p --parallel -b --bail --check-leaks --forbid-only --forbid-pending --fail-zero
      --full-trace --inline-diffs --diff -c --color --colors -S --sort -A --async-only --allow-uncaught -i
      --invert --enable-source-maps --experimental-vm-modules --trace-warnings --throw-deprecation --warnings`,
    values: `-r --require -R --reporter -O --reporter-option --reporter-options -t --timeout -s --slow -u --ui -g
      --grep -f --fgrep -j --jobs --retries --config --extension --file --ignore --exclude -n --node-option
      --import --loader`,
  },
  watchFlags: "--watch -w",
  stopsAtFirstFailure: / (?:-b |--bail(?![= ]false))/,
  report: () => import("./report.ts"),
  reporting: () => import("../node-test/reporting.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  coverage: () => import("../node-test/coverage.ts"),
};
