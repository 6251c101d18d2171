import type { Runner } from "../manifest.ts";

export const clippy: Runner = {
  name: "clippy",
  role: "lint",
  language: "rust",
  command: /^cargo(?: \+\S+)? clippy/,
  files: /\.?clippy\.toml/,
  rewriteFlags: "--fix",
  loosening: () => import("./loosening.ts"),
};
