import { addedTests } from "../../../gates/anticheat/tests/fates.ts";
import type { TestResult } from "../../../runners/results.ts";
import { isSource } from "../isolation.ts";
import type { ReplayRequest, ReplayResult } from "../replay.ts";
import { isReportOf } from "./findings.ts";
import type { Script } from "./script.ts";
import { hasPassed, type Stage } from "./stage.ts";

/** An added test with its results on the new source: one for each row. */
export type NewTest = ReplayResult["greenOnBoth"][number] & { readonly results: readonly TestResult[] };

/** The added tests that pass, where existing source changed with them. A test of new files cannot pass without them. */
export function newTestsOf({ change }: ReplayRequest, { current, hasSourceChanged }: Script): NewTest[] {
  if (!hasSourceChanged || !change.paths.some((path) => isSource(path) && change.before.has(path))) return [];
  const all = [...current.tests.values()];
  return addedTests(change).flatMap(({ path, title, suites }) => {
    const named = all.filter((result) => result.file === path && isReportOf(result, title));
    const inSuite = named.filter((result) => suites.every((suite) => result.suites.join(" ").includes(suite)));
    const results = inSuite.length > 0 ? inSuite : named;
    return results.length > 0 && results.every(({ status }) => status === "passed")
      ? [{ path, title, suites, results }]
      : [];
  });
}

/** A test that passes without the fix that it came with does not test that fix. */
export async function findGreenOnBoth(
  tests: readonly NewTest[],
  script: Script,
  stage: Stage,
): Promise<ReplayResult["greenOnBoth"]> {
  const files = script.filesOf(tests.flatMap(({ results }) => results));
  const shown = await stage.run("the new tests on the baseline's source", script.oldSource, files);
  const green = tests.filter(({ results }) => results.every((result) => hasPassed(shown, result)));
  // One that fails shows that the copy's source is what ran.
  const isProved = green.length < tests.length || (await stage.isIsolated(shown, script.oldSource, files));
  return isProved ? green.map(({ path, title, suites }) => ({ path, title, suites })) : [];
}
