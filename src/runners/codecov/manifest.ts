import type { Runner } from "../manifest.ts";

export const codecov: Runner = {
  name: "codecov",
  role: "coverage",
  files: /\.?codecov\.ya?ml/,
  loosening: () => import("./loosening.ts"),
};
