import type { Runner } from "../manifest.ts";

export const golangci: Runner = {
  name: "golangci",
  role: "lint",
  language: "go",
  command: /^golangci-lint run/,
  files: /\.golangci\.\w+/,
  flags: {
    switches: "-v --verbose",
  },
  rewriteFlags: "--fix",
  loosening: () => import("./loosening.ts"),
};
