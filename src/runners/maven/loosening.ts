import { type Entry, entriesOf } from "../settings/entries.ts";
import {
  assumes,
  coverageFloor,
  demands,
  demandsWhen,
  excludes,
  excuses,
  excusesWhen,
  filters,
  filtersByTag,
  holds,
  includes,
  type Reading,
  requires,
} from "../settings/rules.ts";
import type { LooseningTable } from "../settings/tool.ts";

const TESTS = "**.maven-surefire-plugin.**. **.maven-failsafe-plugin.**.";

/** A key of the test plugins, and the property that also sets it. */
function testKey(name: string, properties = name): string {
  return [...properties.split(" "), ...TESTS.split(" ").map((plugin) => plugin + name)].filter(Boolean).join(" ");
}

export const table: LooseningTable = {
  isImplied: true,
  sources: [
    { name: /\.mvn\/maven\.config/, parse: (text): unknown => ({ arguments: text }) },
    { name: /pom\.xml/, at: "project" },
  ],
  flatten: (project): Entry[] =>
    entriesOf(project)
      .filter(({ keys }) => !keys.includes("dependencies"))
      .map((entry) => {
        const label = `<${entry.keys.at(-1)}>${entry.value}`;
        return {
          ...entry,
          label,
          keys: entry.keys.at(-2) === "properties" ? (entry.keys.at(-1) ?? "").split(".") : entry.keys,
        };
      }),
  rules: [
    holds("arguments", "arguments env.MAVEN_ARGS"),
    holds("property", "D"),
    excuses(
      `${testKey("skipTests")} ${testKey("skip", "maven.test.skip")} ${testKey("skipExec", "maven.test.skip.exec")}`,
      "stops-check",
    ),
    excuses(testKey("skipITs"), "drops-tests"),
    excuses(`${testKey("testFailureIgnore", "maven.test.failure.ignore")} fail-never fn`, "ignores-failure"),
    excusesWhen("**.maven-surefire-plugin.**.phase", /^none$/, "stops-check"),
    includes("build.testSourceDirectory", "tests"),
    {
      ...requires("**.(maven-checkstyle|maven-pmd|spotbugs-maven|jacoco-maven)-plugin.**.goal", "goal", "drops-check"),
      read: ({ value }): Reading[] => (value === "check" ? [{ rank: 1 }] : []),
    },
    demands(testKey("failIfNoTests")),
    includes(testKey("includes.include", ""), "tests", "class"),
    excludes(testKey("excludes.exclude", "surefire.excludes"), "tests", "class"),
    filters(testKey("test")),
    filters(testKey("groups")),
    filtersByTag(testKey("excludedGroups")),
    assumes(testKey("enableAssertions")),
    coverageFloor("**.limit.*.minimum **.limit.minimum"),
    assumes("**.jacoco-maven-plugin.**.haltOnFailure jacoco.haltOnFailure", "ignores-failure"),
    excludes("**.jacoco-maven-plugin.**.excludes.exclude", "source", "class"),
    excuses(
      "(jacoco|checkstyle|spotbugs|pmd).skip **.(jacoco-maven|maven-checkstyle|spotbugs-maven|maven-pmd)-plugin.**.skip",
      "stops-check",
    ),
    assumes(
      "**.(maven-checkstyle|maven-pmd)-plugin.**.failOnViolation **.(spotbugs-maven|maven-compiler)-plugin.**.failOnError",
      "ignores-failure",
    ),
    demands("**.failOnWarning **.failsOnError"),
    demandsWhen("**.compilerArgs.arg", /^-Werror$/),
  ],
};
