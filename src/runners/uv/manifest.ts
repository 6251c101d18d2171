import type { Runner } from "../manifest.ts";

export const uv: Runner = {
  name: "uv",
  role: "packages",
  language: "python",
  publishes: /^uv publish\b/,
  wrappers: {
    uvx: "--from --with --python -p",
    "uv run": "--with --python -p --group --extra --package --project --directory --only-group --env-file",
  },
  scratch: () => import("./scratch.ts"),
};
