import type { Runner } from "../manifest.ts";

export const oxlint: Runner = {
  name: "oxlint",
  role: "lint",
  language: "javascript",
  command: /^oxlint/,
  files: /\.?oxlintrc[^/]*/,
  flags: {
    switches: `--quiet --deny-warnings --ignore --type-aware --import-plugin --react-plugin --jest-plugin
      --vitest-plugin --promise-plugin --node-plugin --disable-nested-config
      --report-unused-disable-directives`,
    values: `-c --config --tsconfig -A --allow -W --warn -D --deny -f --format --max-warnings --ignore-path
      --ignore-pattern --threads`,
  },
  rewriteFlags: "--fix --fix-suggestions --fix-dangerously",
  failsOnWarnings: / (?:--deny-warnings|--max-warnings[= ]0) /,
  diagnostics: [
    { line: /^(?<file>\S.*?):(?<line>\d+):\d+: (?<message>.*) \[(?:Error|(?<warning>Warning))(?:\/(?<code>\S+))?\]$/ },
    {
      header: /^ {2}(?:[x×]|(?<warning>[!⚠])) (?:(?<code>[\w-]+\(\S+\)): )?(?<message>.*)/,
      line: /^ +(?:,-|╭─)\[(?<file>.+):(?<line>\d+):\d+\]$/,
    },
  ],
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
};
