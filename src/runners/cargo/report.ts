import { countsIn, matches, type OutputReader, sections } from "../reports/lines.ts";
import type { Report, ReportedTest, TestStatus } from "../results.ts";

const TOTALS = /^test result: (?:ok|FAILED)\. \d+ passed; \d+ failed;/m;
const TARGET = /^ +Running (?:unittests )?(.+?\.rs) \(|^ +Doc-tests /;
const STATUS: Record<string, TestStatus> = { ok: "passed", FAILED: "failed", ignored: "skipped" };

const cargoOutput: OutputReader = {
  signature: TOTALS,
  failureLines: [/^test (?<name>[\w:]+) \.\.\. FAILED/, /^---- (?<name>[\w:]+) stdout ----$/],
  separator: "::",
  read(lines: readonly string[]): Report {
    const starts = lines.flatMap((line, at) => (at === 0 || TARGET.test(line) ? [at] : []));
    const tests = starts.flatMap((start, at) => testsOf(lines.slice(start, starts[at + 1])));
    const failedTargets = lines.filter((line) => /^error: (?:doc)?test failed/.test(line)).length;
    const failedTotals = lines.filter((line) => line.startsWith("test result: FAILED")).length;
    const wentOn = lines.some((line) => /^error: \d+ targets? failed/.test(line));
    return {
      runner: "cargo",
      tests,
      counts: countsIn(lines, TOTALS),
      isCutShort: failedTargets > 0 && !wentOn,
      // A binary that crashed prints no totals.
      hasOtherErrors: failedTargets > failedTotals,
    };
  },
};

export const readers = [cargoOutput];

function testsOf(lines: readonly string[]): ReportedTest[] {
  const target = TARGET.exec(lines[0] ?? "")?.[1];
  const output = sections(lines, /^---- (.+) stdout ----$/, /^failures:$|^stack backtrace:|^note: run with/);
  const errors = new Map(output.map(({ match: [, name = ""], body }) => [name, body]));
  const statuses = new Map<string, TestStatus>([...errors.keys()].map((name) => [name, "failed"]));
  for (const [, name = "", word = ""] of matches(
    lines,
    /^test (.+?)(?: - (?:should panic|compile(?: fail)?))? \.\.\. (ok|FAILED|ignored)\b/,
  )) {
    statuses.set(name, STATUS[word] ?? "skipped");
  }
  return [...statuses].map(([name, status]): ReportedTest => {
    const message = status === "failed" ? errors.get(name) : undefined;
    // A doc test's name holds its line, which moves with every edit above it.
    const [, file, item] = /^(.+\.rs) - (.*?) ?\(line \d+\)$/.exec(name) ?? [];
    if (file) return { title: `doc test of ${item || "the module"}`, suites: [], file, status, message };
    const suites = name.split("::");
    const title = suites.pop() ?? name;
    return { title, suites, file: suites.length === 0 ? target : undefined, status, message };
  });
}
