import type { Runner } from "../manifest.ts";

export const make: Runner = {
  name: "make",
  role: "tasks",
  command: /^make/,
  files: /(?:GNU)?[mM]akefile|[^/]*\.mk/,
  detect: () => import("./detect.ts"),
};
