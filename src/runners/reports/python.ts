import type { Report, ReportedTest, TestStatus } from "../results.ts";
import { countsFromTotal, countsIn, matches, type OutputReader, sections, sumOf } from "./lines.ts";

const PYTEST_TOTALS =
  /^(?:=+ )?(?:no tests ran|\d+ (?:x?passed|x?failed|errors?|skipped|deselected|warnings?)(?:, \d+ [a-z ]+)*) in [\d.]+s(?: \(.*\))?(?: =+)?$/m;

export const pytestOutput: OutputReader = {
  signature: PYTEST_TOTALS,
  read(lines: readonly string[]): Report {
    const traces = sections(
      lines,
      /^_{2,} (?:ERROR (?:collecting|at \w+ of) )?(.+) _{2,}$/,
      /^(?:={3,}|-{3,} Captured) /,
    );
    const traceOf = new Map(traces.map(({ match, body }) => [match[1], body]));
    const tests = matches(lines, /^(?:FAILED|ERROR) (.+?\.py)(?:::([^[ ]+)(\[.*?\])?)?(?: - (.*))?$/).map(
      ([, file = "", path, parameters = "", reason]): ReportedTest => {
        const suites = path?.split("::") ?? [];
        const title = path ? `${suites.pop()}${parameters}` : file;
        const message = traceOf.get([...suites, title].join(".")) ?? reason;
        return { title, suites, file, status: "failed", message, isWholeFile: !path };
      },
    );
    const isCutShort = lines.some((line) => /^!+ (?:Interrupted|stopping after|xdist.*Interrupted)/.test(line));
    const hasOtherErrors = lines.some((line) => line.startsWith("FAIL Required test coverage"));
    return { runner: "pytest", tests, counts: countsIn(lines, PYTEST_TOTALS), isCutShort, hasOtherErrors };
  },
};

const UNITTEST_STATUS: Record<string, TestStatus> = { ok: "passed", skipped: "skipped", expected: "skipped" };

export const unittestOutput: OutputReader = {
  signature: /^-{70}\nRan \d+ tests? in [\d.]+s$/m,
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
