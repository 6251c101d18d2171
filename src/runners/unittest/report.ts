import { countsFromTotal, matches, type OutputReader, sections, sumOf } from "../reports/lines.ts";
import type { Report, ReportedTest, TestStatus } from "../results.ts";

const UNITTEST_STATUS: Record<string, TestStatus> = { ok: "passed", skipped: "skipped", expected: "skipped" };

const unittestOutput: OutputReader = {
  signature: /^-{70}\nRan \d+ tests? in [\d.]+s$/m,
  failureLines: [/^(?:FAIL|ERROR): (?<name>test\w*) \([\w.]+\)/],
  read(lines: readonly string[]): Report {
    const failures = sections(lines, /^(?:FAIL|ERROR): (\S+) \(([\w.]+)\)(.*)/, /^={70}$|^Ran \d+ tests? in /).map(
      ({ match: [, name = "", path = "", subtest = ""], body }): ReportedTest => ({
        ...unittestName(name, path, subtest),
        status: "failed",
        message: body.replace(/^-{70}$/gm, "").trim(),
      }),
    );
    const others = matches(lines, /^(\w+) \(([\w.]+)\) \.\.\. (ok|skipped|expected)\b/).map(
      ([, name = "", path = "", word = ""]): ReportedTest => ({
        ...unittestName(name, path, ""),
        status: UNITTEST_STATUS[word] ?? "skipped",
      }),
    );
    const totals = lines.filter((line) => /^(?:Ran \d+ test|(?:OK|FAILED) \()/.test(line)).join("\n");
    const counts = countsFromTotal(sumOf(totals, /Ran (\d+)/g), {
      failed: sumOf(totals, /(?:(?<!expected )failures|errors|successes)=(\d+)/g),
      skipped: sumOf(totals, /(?:skipped|expected failures)=(\d+)/g),
    });
    return { runner: "unittest", tests: [...others, ...failures], counts };
  },
};

export const readers = [unittestOutput];

function unittestName(name: string, path: string, subtest: string): Omit<ReportedTest, "status"> {
  if (path.includes("_FailedTest")) {
    const file = `${path.split("_FailedTest.")[1] ?? name}`.replaceAll(".", "/").concat(".py");
    return { title: file, suites: [], file, isWholeFile: true };
  }
  // From Python 3.11 the path ends with the test's name.
  const steps = path.split(".").filter((step, at, all) => at < all.length - 1 || step !== name);
  const suites = steps.splice(-1);
  return { title: `${name}${subtest}`, suites, file: steps[0] === "__main__" ? undefined : `${steps.join("/")}.py` };
}
