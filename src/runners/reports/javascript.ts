import type { Report, ReportedTest } from "../results.ts";
import { countsIn, type OutputReader, sections } from "./lines.ts";

// These three read the usual output, for a command that kept the JSON report from being asked for.

const VITEST_TOTALS = /^ {6}Tests {2}(?:\d|no tests)/;
export const vitestOutput: OutputReader = {
  signature: /^ Test Files {2}\S|^No test files found, exiting with code/m,
  read(lines: readonly string[]): Report {
    const failures = sections(lines, /^ FAIL {2}(?:\|[^|]+\| +)?(.+)/, /^⎯{3}|^ Test Files /);
    const tests = failures.map(({ match: [, name = ""] }, at): ReportedTest => {
      // Tests that fail alike are listed together, above one error.
      const message = failures.slice(at, at + 500).find(({ body }) => body)?.body;
      const [file = "", ...titles] = name.replace(/ \[ .* \]$/, "").split(" > ");
      const title = titles.pop();
      return { title: title ?? file, suites: titles, file, status: "failed", message, isWholeFile: !title };
    });
    const hasOtherErrors = lines.some((line) => /^ +Errors {2}\d+ error|^ERROR: Coverage for /.test(line));
    return { runner: "vitest", tests, counts: countsIn(lines, VITEST_TOTALS), hasOtherErrors };
  },
};

export const jestOutput: OutputReader = {
  signature: /^Test Suites: +\d.*\nTests: +\d|^No tests found(?:, exiting with code| related to)/m,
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
    const hasOtherErrors = lines.some((line) => /^Jest: .*coverage threshold/.test(line));
    return { runner: "jest", tests, counts: countsIn(lines, /^Tests: +\d/), hasOtherErrors };
  },
};

const MOCHA_TOTALS = /^ {2}\d+ (?:passing \(\d+\w+\)|pending|failing)$/;
export const mochaOutput: OutputReader = {
  signature: /^ {2}\d+ passing \(\d+\w+\)$/m,
  read(lines: readonly string[]): Report {
    const start = lines.findIndex((line) => MOCHA_TOTALS.test(line));
    const tests = sections(lines.slice(start), /^ {2}\d+\) (.+)/, /^\S/).map(({ match, body }): ReportedTest => {
      const text = [match[1] ?? "", ...body.split("\n")];
      const end = text.findIndex((line) => line.endsWith(":")) + 1 || 1;
      const suites = text.slice(0, end).map((line) => line.trim());
      const title = (suites.pop() ?? "").replace(/:$/, "");
      return { title, suites, status: "failed", message: text.slice(end).join("\n").trim() };
    });
    return { runner: "mocha", tests, counts: countsIn(lines, MOCHA_TOTALS) };
  },
};
