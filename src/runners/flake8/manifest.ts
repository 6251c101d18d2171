import type { Runner } from "../manifest.ts";

export const flake8: Runner = {
  name: "flake8",
  role: "lint",
  language: "python",
  command: /^flake8/,
  files: /\.flake8/,
  flags: {
    switches: "--count --statistics --show-source --isolated",
    values: `--config --select --ignore --extend-select --extend-ignore --exclude --extend-exclude --per-file-ignores
      --max-line-length --max-complexity -j --jobs --format`,
  },
  diagnostics: [
    // ruff and pylint print the same.
    { line: /^(?<file>\S.*?\.pyi?):(?<line>\d+):\d+: (?<code>[A-Z]+\d+|invalid-syntax):? (?:\[\*\] )?(?<message>.*)/ },
  ],
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
