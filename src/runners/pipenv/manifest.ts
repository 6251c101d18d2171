import type { Runner } from "../manifest.ts";

export const pipenv: Runner = {
  name: "pipenv",
  role: "packages",
  language: "python",
  wrappers: { "pipenv run": "" },
  scratch: () => import("./scratch.ts"),
};
