import type { Runner } from "../manifest.ts";

export const stylelint: Runner = {
  name: "stylelint",
  role: "lint",
  command: /^stylelint/,
  files: /\.stylelint(?:rc[^/]*|ignore)|stylelint\.config\.[cm]?[jt]s/,
  flags: {
    switches: `--cache --color -q --quiet --allow-empty-input --aei --report-needless-disables --rd
      --report-invalid-scope-disables --report-descriptionless-disables --ignore-disables`,
    values: `-c --config --config-basedir --custom-syntax -f --formatter -o --output-file --max-warnings --mw
      -i --ignore-path --ignore-pattern --ip --cache-location --cache-strategy`,
  },
  rewriteFlags: "--fix",
  failsOnWarnings: / --(?:max-warnings|mw)[= ]0 /,
  diagnostics: [
    {
      header: /^(?<file>\S.*\.\w+)$/,
      isHeaderShared: true,
      line: /^ +(?<line>\d+):\d+ +(?:[✖×]|(?<warning>[⚠‼])) +(?<message>\S.*?) {2,}(?<code>[\w@/-]+)$/,
    },
  ],
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
};
