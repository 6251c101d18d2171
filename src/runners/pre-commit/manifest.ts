import type { Runner } from "../manifest.ts";

export const preCommit: Runner = {
  name: "pre-commit",
  role: "tasks",
  files: /\.pre-commit-config\.ya?ml/,
  loosening: () => import("./loosening.ts"),
};
