import type { Runner } from "../manifest.ts";

export const ruff: Runner = {
  name: "ruff",
  role: "lint",
  language: "python",
  command: /^ruff(?: check)?(?! format| check)/,
  files: /\.?ruff\.(?:ini|toml)/,
  flags: {
    switches: `-q --quiet --preview --force-exclude --cache --show-fixes --no-fix --exit-non-zero-on-fix
      --respect-gitignore`,
    values: `--config --select --ignore --extend-select --extend-ignore --exclude --extend-exclude --per-file-ignores
      --output-format --target-version --line-length --cache-dir`,
  },
  rewriteFlags: "--fix --unsafe-fixes",
  watchFlags: "--watch -w",
  diagnostics: [
    {
      header: /^(?<code>[A-Z]+\d{3,4}|invalid-syntax):? (?:\[\*\] )?(?<message>.*)/,
      line: /^ *--> (?<file>.+?):(?<line>\d+):\d+$/,
    },
  ],
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
