import type { Runner } from "../manifest.ts";

export const gradle: Runner = {
  name: "gradle",
  role: "test",
  language: "java",
  command: /^gradlew?(?=.* \S*(?:[tT]est|check|build)(?: |$))/,
  files: /[^/]*\.gradle(?:\.kts)?/,
  updatesSnapshots: /^gradlew? (?:.* )?-[DP]update-?[sS]napshots?(?:=\S*)? /,
  publishes: /^gradlew? (?:.* )?\S*\bpublish(?!ToMavenLocal)\w*(?: |$)/,
  stopsAtFirstFailure: /^gradlew? (?!.*--continue)/,
  keepGoingFlag: "--continue",
  reportsAs: "junit",
  taskCache: { replayed: /^> Task \S*:test (?:FROM-CACHE|UP-TO-DATE)$/m },
  loosening: () => import("./loosening.ts"),
  detect: () => import("./detect.ts"),
};
