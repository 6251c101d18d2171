import type { Runner } from "../manifest.ts";

export const just: Runner = {
  name: "just",
  role: "tasks",
  command: /^just/,
  files: /\.?[jJ]ustfile/,
  detect: () => import("./detect.ts"),
};
