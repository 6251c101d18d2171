import type { Runner } from "../manifest.ts";

export const typescript: Runner = {
  name: "typescript",
  role: "types",
  language: "javascript",
  command: /^(?:tsc|vue-tsc|tsgo)/,
  files: /[tj]sconfig[^/]*\.json/,
  watchFlags: "--watch -w",
  diagnostics: [
    { line: /^(?<file>\S.*?)\((?<line>\d+),\d+\): error (?<code>TS\d+): (?<message>.*)/ },
    { line: /^(?<file>\S.*?):(?<line>\d+):\d+ - error (?<code>TS\d+): (?<message>.*)/ },
  ],
  loosening: () => import("./loosening.ts"),
};
