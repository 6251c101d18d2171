import type { Runner } from "../manifest.ts";

export const pylint: Runner = {
  name: "pylint",
  role: "lint",
  language: "python",
  command: /^pylint/,
  files: /\.?pylintrc/,
  loosening: () => import("./loosening.ts"),
};
