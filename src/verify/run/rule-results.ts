import { nameKey } from "../../languages/test-titles.ts";
import type { ReportedTest } from "../../runners/results.ts";
import { type CarryingTest, canFail } from "../../spec/links.ts";

/** `unknown` is for a test that no run reported. */
export type RuleResult = "passed" | "failed" | "skipped" | "unknown";

/** Looks up how a test in the source fared by what the runners reported. */
export function resultLookup(reported: readonly ReportedTest[]): (test: CarryingTest) => RuleResult {
  const byName = new Map<string, ReportedTest[]>();
  for (const result of reported) {
    // A subtest or a table row is reported under its function's name.
    for (const name of new Set([result.title, ...result.suites].map(nameKey))) {
      if (!byName.get(name)?.push(result)) byName.set(name, [result]);
    }
  }
  return (test: CarryingTest): RuleResult => {
    if (test.isSkipped) return "skipped";
    const pattern = templateOf(test.title);
    const named = pattern
      ? reported.filter(({ title }) => pattern.test(title))
      : (byName.get(nameKey(test.title)) ?? []);
    const inFile = named.filter(({ file }) => file === undefined || file === test.path);
    const inSuite = inFile.filter(({ suites }) => test.suites.every((suite) => suites.join(" ").includes(suite)));
    const unloaded = reported.filter(({ isWholeFile, file }) => isWholeFile && file === test.path);
    const [results = []] = [inSuite, inFile, unloaded].filter((found) => found.length > 0);
    return gravest(results.map(({ status }) => status));
  };
}

/** A rule has passed only when each of its working tests has. */
export function resultOfRule(tests: readonly CarryingTest[], resultOf: (test: CarryingTest) => RuleResult): RuleResult {
  return gravest(tests.filter(canFail).map(resultOf));
}

function gravest(results: readonly RuleResult[]): RuleResult {
  return (["failed", "unknown", "skipped", "passed"] as const).find((result) => results.includes(result)) ?? "unknown";
}

/** For a title whose placeholders the runner fills in for each row. */
function templateOf(title: string): RegExp | undefined {
  const parts = title.split(/%[sdifjop#]|[$#]\{[^}]*\}|\$[\w.]+/);
  if (parts.length === 1) return undefined;
  return new RegExp(`^${parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(".*")}$`, "s");
}
