import type { Runner } from "../manifest.ts";

export const pdm: Runner = {
  name: "pdm",
  role: "packages",
  language: "python",
  publishes: /^pdm publish\b/,
  wrappers: { "pdm run": "" },
};
