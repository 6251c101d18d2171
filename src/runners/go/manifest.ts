import type { Runner } from "../manifest.ts";

export const go: Runner = {
  name: "go",
  title: "go test",
  role: "test",
  language: "go",
  command: /^(?:(?:go|richgo) test|gotestsum)/,
  flags: {
    switches: "-v -race -short -cover -failfast -json -trimpath -fullpath -benchmem",
    values: `-run -skip -count -timeout -tags -p -parallel -cpu -shuffle -vet -mod -ldflags -gcflags -covermode
      -coverpkg -coverprofile`,
  },
  updatesSnapshots: /^(?:go test|gotestsum) (?:.* )?--?(?:test\.)?update(?:[-_]?(?:golden|snapshot)s?)?(?:=true)? /,
  stopsAtFirstFailure: / --?(?:test\.)?failfast(?!=false)/,
  report: () => import("./report.ts"),
  reporting: () => import("./reporting.ts"),
  select: () => import("./select.ts"),
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
  coverage: () => import("./coverage.ts"),
};
