import type { Detector } from "../detector.ts";

export const detector: Detector = {
  findWithoutProject: (root) =>
    !root.read("package.json").includes('"test"') &&
    root.files().some((path) => /(?:^test\/.*|\.test)\.[cm]?js$/.test(path) && root.read(path).includes("node:test"))
      ? [{ name: "test", kind: "test", run: "node --test" }]
      : [],
};
