import type { Runner } from "../manifest.ts";

export const goVet: Runner = {
  name: "go vet",
  role: "lint",
  language: "go",
  command: /^go vet/,
  flags: {
    switches: "-trimpath -race",
    values: "-tags -mod -vettool",
  },
  diagnostics: [
    // go build and golangci-lint print the same.
    { line: /^(?:vet: )?(?<file>\S+\.go):(?<line>\d+):\d+: (?<message>.*)/ },
  ],
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
};
