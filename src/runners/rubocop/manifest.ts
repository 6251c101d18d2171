import type { Runner } from "../manifest.ts";

export const rubocop: Runner = {
  name: "rubocop",
  role: "lint",
  language: "ruby",
  command: /^(?:rubocop|standardrb|rake rubocop)/,
  files: /\.rubocop[^/]*\.yml/,
  flags: {
    switches: `-P --parallel -D --display-cop-names -E --extra-details -S --display-style-guide --force-exclusion
      --color -l --lint`,
    values: "-c --config -f --format -o --out -r --require --plugin --only --except --fail-level -C --cache",
  },
  rewriteFlags: "-a -A -x --autocorrect --autocorrect-all --auto-correct --auto-correct-all --fix-layout --fix",
  diagnostics: [
    { line: /^(?<file>\S.*?):(?<line>\d+):\d+: [CWEFR]: (?:\[Correctable\] )?(?<code>\w+\/[\w/]+): (?<message>.*)/ },
  ],
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
