import { countsFromTotal, countsIn, matches, type OutputReader, sections, sumOf } from "../reports/lines.ts";
import type { Report, ReportedTest } from "../results.ts";

const MINITEST_TOTALS = /^\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ skips$/m;

const minitestOutput: OutputReader = {
  signature: MINITEST_TOTALS,
  failureLines: [/^(?<name>[\w:]+#test_.*?)(?: \[.*\])?:$/],
  separator: "#",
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

export const readers = [minitestOutput];
