import type { Detector } from "../detector.ts";

export const detector: Detector = {
  findWithoutProject: (root) =>
    ["GNUmakefile", "makefile", "Makefile"].some((name) => /^test *:(?!=)/m.test(root.read(name)))
      ? [{ name: "test", kind: "test", run: "make test" }]
      : [],
};
