import * as z from "zod/mini";
import type { Report, ReportedTest } from "../results.ts";

const assertionResult = z.object({
  title: z.string(),
  ancestorTitles: z.array(z.string()),
  status: z.string(),
  failureMessages: z.nullish(z.array(z.nullable(z.string()))),
});

const jestReport = z.object({
  wasInterrupted: z.optional(z.boolean()),
  testResults: z.array(
    z.object({
      name: z.nullish(z.string()),
      status: z.optional(z.string()),
      message: z.nullish(z.string()),
      assertionResults: z.array(assertionResult),
    }),
  ),
});

/** Jest's JSON report, which vitest and our Mocha and RSpec listeners write too. Undefined for anything else. */
export function readJestJson(runner: string, text: string): Report | undefined {
  const report = parse(text);
  if (!report) return undefined;
  const tests = report.testResults.flatMap(({ name, status, message, assertionResults }): ReportedTest[] => {
    const file = name ?? undefined;
    const own = assertionResults.map(
      (result): ReportedTest => ({
        title: result.title,
        suites: result.ancestorTitles.filter(Boolean),
        file,
        status: result.status === "passed" || result.status === "failed" ? result.status : "skipped",
        message: result.failureMessages?.join("\n") || undefined,
      }),
    );
    if (status !== "failed" || own.some((test) => test.status === "failed")) return own;
    return [...own, { title: file ?? runner, suites: [], file, status, message: message ?? "", isWholeFile: true }];
  });
  return { runner, tests, isCutShort: report.wasInterrupted };
}

function parse(text: string): z.infer<typeof jestReport> | undefined {
  try {
    return jestReport.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
