import type { Runner } from "../manifest.ts";

export const simplecov: Runner = {
  name: "simplecov",
  role: "coverage",
  language: "ruby",
  files: /\.simplecov/,
  coverageMissed: /^SimpleCov failed with exit \d+ due to a coverage related error/m,
  loosening: () => import("./loosening.ts"),
};
