import type { Runner } from "../manifest.ts";

export const hatch: Runner = {
  name: "hatch",
  role: "packages",
  language: "python",
  publishes: /^hatch publish\b/,
  wrappers: { "hatch run": "" },
  scratch: () => import("./scratch.ts"),
};
