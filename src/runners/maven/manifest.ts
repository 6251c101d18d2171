import type { Runner } from "../manifest.ts";

export const maven: Runner = {
  name: "maven",
  role: "test",
  language: "java",
  command: /^mvnw?(?=.* (?:test|verify|package|install)(?: |$))/,
  files: /pom\.xml|maven\.config/,
  updatesSnapshots: /^mvnw? (?:.* )?-Dupdate-?[sS]napshots?(?:=\S*)? /,
  publishes: /^mvnw? (?:.* )?(?:deploy|release:perform)(?: |$)/,
  skippedRest: /^\[INFO\] .* SKIPPED$|you can resume the build with/m,
  reportsAs: "junit",
  diagnostics: [{ line: /^\[ERROR\] (?<file>\S.*?\.(?:java|kt)):\[(?<line>\d+),\d+\] (?<message>.*)/ }],
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
