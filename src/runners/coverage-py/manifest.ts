import type { Runner } from "../manifest.ts";

export const coveragePy: Runner = {
  name: "coverage",
  role: "coverage",
  language: "python",
  command: /^coverage report(?=.* --fail-under)/,
  files: /\.coveragerc/,
  wrappers: { "coverage run": "--source --rcfile --omit --include --data-file" },
  loosening: () => import("./loosening.ts"),
};
