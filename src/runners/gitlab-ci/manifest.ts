import type { Runner } from "../manifest.ts";

export const gitlabCi: Runner = {
  name: "gitlab-ci",
  role: "tasks",
  files: /\.gitlab-ci\.yml/,
  loosening: () => import("./loosening.ts"),
};
