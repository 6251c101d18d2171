import { countsFromTotal, countsIn, matches, type OutputReader, sections, sumOf } from "../reports/lines.ts";
import type { Report, ReportedTest } from "../results.ts";

const RSPEC_TOTALS = /^\d+ examples?, \d+ failures?(?:, \d+ pending)?(?:, \d+ errors? occurred outside of examples)?$/m;

const rspecOutput: OutputReader = {
  signature: RSPEC_TOTALS,
  failureLines: [/^rspec '?(?<file>.+?\.rb)(?::\d+|\[[\d:]+\])'? # (?<name>.+)/],
  read(lines: readonly string[]): Report {
    const failures = sections(lines.slice(lines.indexOf("Failures:") + 1), /^ {2}\d+\) (.+)/, /^Finished in /);
    const errors = new Map(failures.map(({ match, body }) => [match[1], body]));
    const examples = matches(lines, /^rspec '?(.+?\.rb)(?::\d+|\[[\d:]+\])'? # (.*)/).map(
      ([, file, title = ""]): ReportedTest => ({
        title,
        suites: [],
        file,
        status: "failed",
        message: errors.get(title),
      }),
    );
    const unloaded = sections(
      lines,
      /^An error occurred while loading (.+)\.$/,
      /^(?:No examples found|Finished in )/,
    ).map(
      ({ match: [, file = ""], body }): ReportedTest => ({
        title: file,
        suites: [],
        file,
        status: "failed",
        message: body,
        isWholeFile: true,
      }),
    );
    const totals = lines.filter((line) => RSPEC_TOTALS.test(line));
    const outside = sumOf(totals.join("\n"), /, (\d+) errors?/g);
    const { failed, skipped } = countsIn(totals, RSPEC_TOTALS);
    return {
      runner: "rspec",
      tests: [...unloaded, ...examples],
      counts: countsFromTotal(sumOf(totals.join("\n"), /^(\d+) example/gm), { failed: failed - outside, skipped }),
      isCutShort: unloaded.length > 0,
      hasOtherErrors: outside > unloaded.length,
    };
  },
};

export const readers = [rspecOutput];
