import type { Runner } from "../manifest.ts";

export const githubActions: Runner = {
  name: "github-actions",
  title: "the workflow's triggers",
  role: "tasks",
  files: /\.github\/(?:workflows|actions)\/.*\.ya?ml/,
  loosening: () => import("./loosening.ts"),
};
