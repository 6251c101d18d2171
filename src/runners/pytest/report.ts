import { countsIn, matches, type OutputReader, sections } from "../reports/lines.ts";
import type { Report, ReportedTest } from "../results.ts";

const PYTEST_TOTALS =
  /^(?:=+ )?(?:no tests ran|\d+ (?:x?passed|x?failed|errors?|skipped|deselected|warnings?)(?:, \d+ [a-z ]+)*) in [\d.]+s(?: \(.*\))?(?: =+)?$/m;

const pytestOutput: OutputReader = {
  signature: PYTEST_TOTALS,
  failureLines: [
    /^(?:FAILED|ERROR) (?<file>\S+\.py)::(?<name>[^[ ]+(?:\[.*?\])?)/,
    /^(?<file>\S+\.py)::(?<name>.+?) (?:FAILED|ERROR)\b/,
    /^_{3,} (?:\w+\.)?(?<name>test\w*(?:\[.*\])?) _{3,}$/,
  ],
  separator: "::",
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
    return { runner: "pytest", tests, counts: countsIn(lines, PYTEST_TOTALS), isCutShort };
  },
};

export const readers = [pytestOutput];
