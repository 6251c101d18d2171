import type { Report, ReportedTest } from "../results.ts";
import { countsFromTotal, countsIn, matches, type OutputReader, sections, sumOf } from "./lines.ts";

const RSPEC_TOTALS = /^\d+ examples?, \d+ failures?(?:, \d+ pending)?(?:, \d+ errors? occurred outside of examples)?$/m;

export const rspecOutput: OutputReader = {
  signature: RSPEC_TOTALS,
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

const MINITEST_TOTALS = /^\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ skips$/m;

export const minitestOutput: OutputReader = {
  signature: MINITEST_TOTALS,
  read(lines: readonly string[]): Report {
    const header = /^(?: +\d+\) )?(Failure|Error|Skipped):$/;
    const failures = sections(lines, header, /^\d+ (?:runs|tests), |^(?:bin\/)?rails test /).flatMap(
      ({ match, body }): ReportedTest[] => {
        const [, suite = "", title, place = ""] = /^(.{1,500}?)#(.{1,500}?)(?: \[(.*)\])?:(?:\n|$)/.exec(body) ?? [];
        if (!title || match[1] === "Skipped") return [];
        const message = `${body.split("\n").slice(1).join("\n")}\n${place}`.trim();
        return [{ title, suites: [suite], status: "failed", message }];
      },
    );
    const others = matches(lines, /^(.+?)#(test_.*) = [\d.]+ s = ([.S])$/).map(
      ([, suite = "", title = "", mark]): ReportedTest => ({
        title,
        suites: [suite],
        status: mark === "S" ? "skipped" : "passed",
      }),
    );
    const totals = lines.filter((line) => MINITEST_TOTALS.test(line));
    const counts = countsFromTotal(sumOf(totals.join("\n"), /^(\d+)/gm), countsIn(totals, MINITEST_TOTALS));
    return { runner: "minitest", tests: [...others, ...failures], counts };
  },
};
