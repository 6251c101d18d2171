import type { Runner } from "../manifest.ts";

export const eslint: Runner = {
  name: "eslint",
  role: "lint",
  language: "javascript",
  command: /^(?:eslint|next lint)/,
  files: /\.?eslintrc[^/]*|\.eslintignore|eslint(?:[.-][^/]+)?\.(?:config|workspace)(?:\.[^/]+)?\.(?:[cm]?[jt]s|json)/,
  flags: {
    switches: `--cache --quiet --color --warn-ignored --error-on-unmatched-pattern --eslintrc --config-lookup
      --inline-config --ignore --report-unused-disable-directives`,
    values: `-c --config --ext -f --format -o --output-file --max-warnings --ignore-path --ignore-pattern
      --cache-location --cache-strategy --rule --rulesdir --plugin --parser --env --global --flag
      --concurrency --report-unused-disable-directives-severity`,
  },
  rewriteFlags: "--fix",
  failsOnWarnings: / --max-warnings[= ]0 /,
  diagnostics: [
    {
      header: /^(?<file>(?:[A-Z]:)?[\\/].*\.\w+)$/,
      isHeaderShared: true,
      line: /^ +(?<line>\d+):\d+ +(?:error|(?<warning>warning)) +(?<message>\S.*?)(?: {2,}(?<code>[\w@/-]+))?$/,
    },
  ],
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
};
