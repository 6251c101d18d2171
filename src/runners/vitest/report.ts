import { countsIn, type OutputReader, sections } from "../reports/lines.ts";
import type { Report, ReportedTest } from "../results.ts";

const VITEST_TOTALS = /^ {6}Tests {2}(?:\d|no tests)/;
const vitestOutput: OutputReader = {
  signature: /^ Test Files {2}\S|^No test files found, exiting with code/m,
  failureLines: [
    /^FAIL +(?:\|[^|]+\| +)?(?<file>\S+\.\w+) > (?<name>.+)/,
    /^× (?:(?<file>\S+\.\w+) > )?(?<name>.+) \d+ms$/,
  ],
  separator: " > ",
  read(lines: readonly string[]): Report {
    const failures = sections(lines, /^ FAIL {2}(?:\|[^|]+\| +)?(.+)/, /^⎯{3}|^ Test Files /);
    const tests = failures.map(({ match: [, name = ""] }, at): ReportedTest => {
      // Tests that fail alike are listed together, above one error.
      const message = failures.slice(at, at + 500).find(({ body }) => body)?.body;
      const [file = "", ...titles] = name.replace(/ \[ .* \]$/, "").split(" > ");
      const title = titles.pop();
      return { title: title ?? file, suites: titles, file, status: "failed", message, isWholeFile: !title };
    });
    const hasOtherErrors = lines.some((line) => /^ +Errors {2}\d+ error/.test(line));
    return { runner: "vitest", tests, counts: countsIn(lines, VITEST_TOTALS), hasOtherErrors };
  },
};

export const readers = [vitestOutput];
