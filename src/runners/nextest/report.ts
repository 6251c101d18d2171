import { countsIn, matches, type OutputReader, sections } from "../reports/lines.ts";
import type { Report, ReportedTest } from "../results.ts";

const SUMMARY = /^ +Summary \[ *[\d.]+s\] (\d+)(?:\/(\d+))? tests? run: /m;
const RESULT = /^ +(?:TRY \d+ )?([A-Z]+) \[ *[\d.]+s\] (?:\([^)]*\) )?(\S+) (\S+)$/;

const nextestOutput: OutputReader = {
  signature: SUMMARY,
  failureLines: [/^FAIL \[ *[\d.]+s\] (?:\([^)]*\) )?\S+ (?<name>\S+)$/],
  separator: "::",
  read(lines: readonly string[]): Report {
    const tests = new Map<string, ReportedTest>();
    for (const { match, body } of sections(lines, RESULT, SUMMARY)) {
      const [, word = "", binary, name = ""] = match;
      const key = `${binary} ${name}`;
      const status = /^(?:PASS|LEAK|FLAKY)$/.test(word) ? "passed" : word === "SKIP" ? "skipped" : "failed";
      const suites = name.split("::");
      // The summary names each failure again, without its output.
      const message = tests.get(key)?.message ?? body.slice(Math.max(0, body.indexOf("thread '")));
      tests.set(key, { title: suites.pop() ?? name, suites, status, message: message.replace(/^ {4}/gm, "") });
    }
    const isCutShort = matches(lines, SUMMARY).some(([, , planned]) => planned !== undefined);
    return { runner: "nextest", tests: [...tests.values()], counts: countsIn(lines, SUMMARY), isCutShort };
  },
};

export const readers = [nextestOutput];
