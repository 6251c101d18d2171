import type { Runner } from "../manifest.ts";

export const junitPlatform: Runner = {
  name: "junit-platform",
  title: "junit",
  role: "test",
  language: "java",
  files: /junit-platform\.properties/,
  loosening: () => import("./loosening.ts"),
};
