import type { Detector } from "../detector.ts";

export const detector: Detector = {
  projectFiles: /^go\.mod$/,
  paths: ["*.go", "**/testdata"],
  find: (folder) =>
    folder.files().some((path) => path.endsWith("_test.go"))
      ? [{ name: "test", kind: "test", run: "go test ./..." }]
      : [{ name: "vet", kind: "types", run: "go vet ./..." }],
};
