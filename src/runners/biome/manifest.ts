import type { Runner } from "../manifest.ts";

export const biome: Runner = {
  name: "biome",
  role: "lint",
  language: "javascript",
  command: /^biome (?:check|lint|ci)/,
  files: /biome\.jsonc?/,
  flags: {
    switches: "--error-on-warnings --no-errors-on-unmatched --verbose --skip-parse-errors",
    values: `--config-path --reporter --max-diagnostics --diagnostic-level --colors --only --skip
      --files-ignore-unknown --formatter-enabled --linter-enabled --assist-enabled`,
  },
  rewriteFlags: "--write --fix --apply --apply-unsafe --unsafe",
  failsOnWarnings: / --error-on-warnings /,
  diagnostics: [
    {
      header: /^(?<file>\S.*?\.\w+)(?::(?<line>\d+):\d+)? (?<code>[\w/]+) .*━{3}$/,
      line: /^ {2}(?:[×✖]|(?<warning>[!⚠])) (?<message>.*)/,
    },
  ],
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
};
