import type { Runner } from "../manifest.ts";

export const mypy: Runner = {
  name: "mypy",
  role: "types",
  language: "python",
  command: /^mypy/,
  files: /\.?mypy\.(?:ini|toml)/,
  diagnostics: [
    // javac and gcc print the same.
    {
      line: /^(?<file>\S.*?\.\w+):(?<line>\d+)(?::\d+)?: (?:fatal )?error: (?<message>.*?)(?: {2}\[(?<code>[\w-]+)\])?$/,
    },
  ],
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
