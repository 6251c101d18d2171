import type { Runner } from "../manifest.ts";

export const pyright: Runner = {
  name: "pyright",
  role: "types",
  language: "python",
  command: /^(?:based)?pyright/,
  files: /pyrightconfig\.json/,
  watchFlags: "--watch -w",
  loosening: () => import("./loosening.ts"),
};
