import type { Runner } from "../manifest.ts";

export const shellScript: Runner = {
  name: "shell script",
  role: "tasks",
  files: /[^/]*\.(?:ba)?sh|(?:\.husky|\.githooks|\.ci|bin|scripts?)\/[\w-]+/,
  loosening: () => import("./loosening.ts"),
};
