import type { Runner } from "../manifest.ts";

export const poetry: Runner = {
  name: "poetry",
  role: "packages",
  language: "python",
  publishes: /^poetry publish\b/,
  wrappers: { "poetry run": "" },
  scratch: () => import("./scratch.ts"),
};
