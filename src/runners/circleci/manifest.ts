import type { Runner } from "../manifest.ts";

export const circleci: Runner = {
  name: "circleci",
  role: "tasks",
  files: /\.circleci\/config\.yml/,
  loosening: () => import("./loosening.ts"),
};
