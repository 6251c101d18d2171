import type { Runner } from "../manifest.ts";

export const shellcheck: Runner = {
  name: "shellcheck",
  role: "lint",
  command: /^shellcheck/,
  files: /\.?shellcheckrc/,
  flags: {
    switches: "-a --check-sourced -x --external-sources --norc --color",
    values: "-e --exclude -i --include -o --enable -f --format -P --source-path -s --shell -S --severity --rcfile",
  },
  diagnostics: [
    {
      header: /^In (?<file>.+) line (?<line>\d+):$/,
      isHeaderShared: true,
      line: /^ *\^[-^]* (?<code>SC\d+)(?: \(\w+\))?: (?<message>.*)/,
    },
  ],
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
};
