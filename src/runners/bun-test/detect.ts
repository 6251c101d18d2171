import { isDiscoveredTest } from "../../core/file-roles.ts";
import type { Detector } from "../detector.ts";

/** A project that uses it often has no test script. */
export const detector: Detector = {
  findWithoutProject: (root) =>
    root.files().some((path) => isDiscoveredTest(path) && /["']bun:test["']/.test(root.read(path)))
      ? [{ name: "test", kind: "test", run: "bun test" }]
      : [],
};
