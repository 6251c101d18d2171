import {
  assumes,
  ceiling,
  coverageFloor,
  demands,
  demandsWhen,
  excludes,
  excuses,
  excusesWhen,
  filters,
  filtersByTag,
  includes,
} from "../../gates/anticheat/tampering/settings/rules.ts";
import type { Tool } from "../../gates/anticheat/tampering/settings/tool.ts";

export const gradle: Tool = {
  name: "gradle",
  role: "test",
  language: "java",
  command: /^gradlew?(?=.* \S*(?:[tT]est|check|build)(?: |$))/,
  isImplied: true,
  sources: [{ name: /build\.gradle(?:\.kts)?/ }, { name: /[^/]+\.gradle(?:\.kts)?/, isExtra: true }],
  rules: [
    excuses("**.*.ignoreFailures ignoreFailures", "ignores-failure"),
    assumes("**.(test|check|jacocoTestCoverageVerification|checkstyleMain).enabled", "stops-check"),
    excuses("**.(test|check).onlyIf.false", "stops-check"),
    excusesWhen(
      "**.excludedTaskNames **.excludedTaskNames.add x exclude-task",
      /^:?(?:.*:)?(?:test|check|jacoco.*Verification)$/,
      "stops-check",
    ),
    excusesWhen("sourceSets.test.srcDirs", /^$/, "drops-tests"),
    excuses("dry-run m test-dry-run", "stops-check"),
    includes("**.test.include", "tests", "class"),
    excludes("**.test.exclude", "tests", "class"),
    filters(
      "**.test.**.(includeTestsMatching|excludeTestsMatching|includeTest|excludeTest|includeTags|includeCategories|excludeEngines) tests",
    ),
    filtersByTag("**.test.**.excludeTags **.test.**.excludeCategories"),
    assumes("**.(failOnNoMatchingTests|failOnNoDiscoveredTests|enableAssertions)"),
    assumes("**.failOnViolation", "ignores-failure"),
    // Without it, JUnit 5 tests are not found and the build passes.
    demands("**.useJUnitPlatform **.useJUnitJupiter", "drops-tests"),
    coverageFloor("**.minimum"),
    ceiling("**.(maxWarnings|maxErrors)"),
    demandsWhen("**.compilerArgs **.compilerArgs.add **.compilerArgs.addAll", /^-Werror$/),
    demandsWhen("**.dependsOn **.finalizedBy", /CoverageVerification/),
  ],
};

export const junitPlatform: Tool = {
  name: "junit",
  role: "test",
  language: "java",
  isImplied: true,
  sources: [{ name: /src\/test\/resources\/junit-platform\.properties/ }],
  rules: [excuses("junit.platform.execution.dryRun.enabled", "stops-check")],
};
