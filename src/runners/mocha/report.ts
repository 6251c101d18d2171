import { countsIn, type OutputReader, sections } from "../reports/lines.ts";
import type { Report, ReportedTest } from "../results.ts";

const MOCHA_TOTALS = /^ {2}\d+ (?:passing \(\d+\w+\)|pending|failing)$/;
const mochaOutput: OutputReader = {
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

export const readers = [mochaOutput];
