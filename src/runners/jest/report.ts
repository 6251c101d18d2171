import { countsIn, type OutputReader, sections } from "../reports/lines.ts";
import type { Report, ReportedTest } from "../results.ts";

const jestOutput: OutputReader = {
  signature: /^Test Suites: +\d.*\nTests: +\d|^No tests found(?:, exiting with code| related to)/m,
  failureLines: [
    /^● (?!Console$|Test suite failed|Validation|Deprecation)(?<name>.+)/,
    /^✕ (?<name>.+?)(?: \(\d+ m?s\))?$/,
  ],
  separator: " › ",
  read(lines: readonly string[]): Report {
    const repeat = lines.indexOf("Summary of all failing tests");
    const header = /^ ?FAIL +(?:\S+ +)??(\S+\.\w+)(?: \(.*\))?$|^ {2}● (?!Console$)(.+)/;
    const tests: ReportedTest[] = [];
    let file: string | undefined;
    for (const { match, body } of sections(lines.slice(repeat + 1), header, /^ ?PASS |^Test Suites: /)) {
      file = match[1] ?? file;
      const suites = match[2]?.split(" › ");
      const title = suites?.pop();
      if (!suites || !title) continue;
      const isWholeFile = title === "Test suite failed to run";
      tests.push({
        title: isWholeFile ? (file ?? title) : title,
        suites,
        file,
        status: "failed",
        message: body,
        isWholeFile,
      });
    }
    return { runner: "jest", tests, counts: countsIn(lines, /^Tests: +\d/) };
  },
};

export const readers = [jestOutput];
