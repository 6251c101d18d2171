import type { Runner } from "../manifest.ts";

export const nox: Runner = {
  name: "nox",
  role: "tasks",
  language: "python",
  command: /^nox/,
  files: /noxfile\.py/,
  loosening: () => import("./loosening.ts"),
};
