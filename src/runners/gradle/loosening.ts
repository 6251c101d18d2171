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
} from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

export const table: LooseningTable = {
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
