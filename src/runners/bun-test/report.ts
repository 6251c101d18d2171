import { keepLine, type OutputReader, sumOf } from "../reports/lines.ts";
import type { Report, ReportedTest, TestStatus } from "../results.ts";

const FILE = /^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$/;
const RESULT = /^\((pass|fail|skip|todo)\) (.*?)(?: \[[\d.]+m?s\])?$/;
/** Above the totals, a long run names its failures and skips again. */
const RECAP = /^\d+ tests? (?:failed|skipped|todo):$/;
const STATUS: Record<string, TestStatus> = { pass: "passed", fail: "failed" };

/** A test's error stands above its result. */
const bunOutput: OutputReader = {
  signature: /^Ran \d+ tests? across \d+ files?\. \[/m,
  failureLines: [/^\(fail\) (?<name>.*?)(?: \[[\d.]+m?s\])?$/],
  separator: " > ",
  read(lines: readonly string[]): Report {
    const tests: ReportedTest[] = [];
    let file: string | undefined;
    let above: string[] = [];
    for (const [at, line] of lines.entries()) {
      const [, word, name = ""] = RESULT.exec(line) ?? [];
      if (FILE.test(line) || RECAP.test(line)) [file, above] = [FILE.exec(line)?.[1], []];
      else if (file && line === "# Unhandled error between tests") {
        const rest = lines.slice(at + 2, at + 80);
        const message = errorText(
          rest.slice(
            0,
            rest.findIndex((text) => /^-{20,}$/.test(text)),
          ),
        );
        tests.push({ title: file, suites: [], file, status: "failed", message, isWholeFile: true });
      } else if (file && word) {
        const suites = name.split(" > ");
        tests.push({
          title: suites.pop() ?? name,
          suites,
          file,
          status: STATUS[word] ?? "skipped",
          message: errorText(above),
        });
        above = [];
      } else keepLine(above, line);
    }
    const totals = lines.filter((line) => /^ +\d+ (?:pass|fail|skip|todo)$/.test(line)).join("\n");
    return {
      runner: "bun test",
      tests,
      counts: {
        passed: sumOf(totals, /(\d+) pass/g),
        failed: sumOf(totals, /(\d+) fail/g),
        skipped: sumOf(totals, /(\d+) (?:skip|todo)/g),
      },
      isCutShort: lines.some((line) => line.startsWith("Bailed out after ")),
    };
  },
};

export const readers = [bunOutput];

/** Without the excerpt of the source, which changes with every edit near it. */
function errorText(lines: readonly string[]): string {
  return lines
    .filter((line) => !/^ *\d+ \||^ +\^$/.test(line))
    .join("\n")
    .trim();
}
