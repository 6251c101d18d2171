import type { Detector } from "../detector.ts";

export const detector: Detector = {
  findWithoutProject: (root) =>
    ["justfile", "Justfile", ".justfile"].some((name) => /^@?test(?: [^:\n]*)?:(?!=)/m.test(root.read(name)))
      ? [{ name: "test", kind: "test", run: "just test" }]
      : [],
};
