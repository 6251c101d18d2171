import type { Runner } from "../manifest.ts";

export const tox: Runner = {
  name: "tox",
  role: "tasks",
  language: "python",
  command: /^tox/,
  files: /tox\.(?:ini|toml)/,
  loosening: () => import("./loosening.ts"),
};
