import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import { memoize } from "../../core/lazy.ts";
import { printable } from "../../core/text.ts";
import { kindOf, runnersIn } from "../../runners/invocations.ts";
import type { Runner } from "../../runners/manifest.ts";
import type { RunPlan } from "../../runners/plan.ts";
import { RUNNERS } from "../../runners/registry.ts";
import { readReportFiles } from "../../runners/reports/files.ts";
import { readPrinted } from "../../runners/reports/output.ts";
import {
  type Counts,
  countTests,
  type Fault,
  type Report,
  type ReportedTest,
  type TestResult,
  type VerifierRun,
} from "../../runners/results.ts";
import type { TestIndex } from "../affected/test-index.ts";
import { createLocator } from "../triage/locate.ts";
import type { CommandResult } from "./process.ts";
import { redactSecrets } from "./secrets.ts";

export interface Ending {
  readonly result: CommandResult;
  /** In epoch milliseconds. */
  readonly startedAt: number;
  readonly isAtDeadline: boolean;
  readonly index?: TestIndex;
  /** The variables whose values may be secrets. */
  readonly env: NodeJS.ProcessEnv;
}

const KEPT_OUTPUT = 16_000;
const KEPT_MESSAGE = 4_000;
/** The format that any runner may write. */
const ANY_RUNNER = "junit";

/** Puts a command's exit code, its reports and its output together. */
export async function readPlannedRun(plan: RunPlan, ending: Ending): Promise<Omit<VerifierRun, "logFile">> {
  const { verifier, root, command, isNarrowed, invocations } = plan;
  const { result, env } = ending;
  const { exitCode, timedOut, durationMs } = result;
  const written = await readReportFiles(plan, result.output, ending.startedAt);
  const printed = await readPrinted(result.output);
  const reports = chooseReports(plan, exitCode, written, printed.reports);
  const locator = createLocator(root, verifier.cwd, ending.index);
  const clean = (text: string): string =>
    redactSecrets(withoutRoot(printable(text), root), env, env.TRUEGREEN_REAL_ROOT ?? root);

  const tests = withIds(reports.flatMap(locator.withFiles), clean);
  const counts = sumCounts(reports.map((report) => fullCounts(report)));
  const named = countTests(tests);
  const matches = invocations.flatMap((invocation) => invocation.matches);
  // In a test run, such lines are more likely a test's own output.
  const hasChecker = matches.some(({ runner }) => runner.role === "types" || runner.role === "lint");
  const isExitCodeHidden = invocations.some(({ command }) => command.enforcement === "ignored");
  const readsDiagnostics =
    named.failed === 0 && (exitCode !== 0 || (reports.length === 0 && hasChecker && isExitCodeHidden));
  const countsWarnings = matches.some(({ runner, line }) => runner.failsOnWarnings?.test(line));
  const diagnostics = (readsDiagnostics ? printed.diagnostics() : []).flatMap((diagnostic) => {
    const file = diagnostic.isWarning && !countsWarnings ? undefined : locator.fileOf(diagnostic.file);
    return file ? [{ ...diagnostic, file, message: clean(diagnostic.message) }] : [];
  });

  const skipsRest = exitCode !== 0 && RUNNERS.some(({ skippedRest }) => skippedRest?.test(result.output));
  const missesCoverage = exitCode !== 0 && RUNNERS.some(({ coverageMissed }) => coverageMissed?.test(result.output));
  const hasOtherErrors = reports.some((report) => report.hasOtherErrors) || counts.failed > named.failed;
  // A coverage minimum holds for the whole suite, so part of it cannot be asked to meet one.
  const endsWithTests = runnersIn(invocations.slice(-1)).some(({ role }) => role === "test");
  const isExcused =
    isNarrowed && missesCoverage && endsWithTests && counts.passed > 0 && counts.failed === 0 && !hasOtherErrors;
  const expectsTests = ["test", "smoke"].includes(kindOf(verifier));
  const faults: [Fault, boolean][] = [
    [ending.isAtDeadline ? "deadline" : "time-out", timedOut],
    [
      "no-tests",
      expectsTests && reports.length > 0 && counts.passed + counts.failed + diagnostics.length === 0 && !hasOtherErrors,
    ],
    ["exit-code", exitCode !== 0 && !isExcused],
    ["hidden-failures", counts.failed + diagnostics.length > 0],
  ];
  const fault = faults.find(([, holds]) => holds)?.[0];
  const isUnnamed =
    timedOut || hasOtherErrors || (missesCoverage && !isNarrowed) || named.failed + diagnostics.length === 0;
  const isOutputLost = result.isOutputCut && written.length === 0;
  return {
    name: verifier.name,
    command,
    isNarrowed,
    isGreen: fault === undefined,
    fault,
    exitCode,
    timedOut,
    durationMs,
    output: clean(result.output.slice(-2 * KEPT_OUTPUT)).slice(-KEPT_OUTPUT),
    runners: [...new Set(reports.map(({ runner }) => runner))],
    tests,
    counts,
    diagnostics,
    listsEveryTest: reports.length > 0 && named.passed >= counts.passed && !isOutputLost,
    hasUnnamedFailure: fault !== undefined && isUnnamed,
    isCutShort: fault !== undefined && (timedOut || isOutputLost || skipsRest || stoppedEarly(plan, reports, written)),
  };
}

/** A written report outranks its runner's output, which then adds only what no report holds. */
function chooseReports(
  { invocations }: RunPlan,
  exitCode: number | undefined,
  written: readonly Report[],
  printed: readonly Report[],
): Report[] {
  const started = runnersIn(invocations).flatMap((runner) => reportNameOf(runner) ?? []);
  const merged = printed.flatMap((report): Report[] => {
    const own = written.filter(({ runner }) => runner === report.runner || runner === ANY_RUNNER);
    if (own.length === 0) return [report];
    const { runner, isCutShort, hasOtherErrors } = report;
    const known = sumCounts(own.map(fullCounts));
    const all = fullCounts(report);
    // A runner that is started twice may write its second report over its first.
    const isOverwritten =
      started.filter((name) => name === runner).length > own.length &&
      all.passed + all.failed > known.passed + known.failed;
    const titles = new Set(
      own.flatMap(({ tests }) => tests.filter(({ status }) => status === "failed").map(({ title }) => title)),
    );
    const tests = isOverwritten ? report.tests.filter(({ title }) => !titles.has(title)) : [];
    const counts = isOverwritten
      ? { passed: all.passed - known.passed, failed: all.failed - known.failed, skipped: 0 }
      : undefined;
    return [{ runner, tests, counts, isCutShort, hasOtherErrors }];
  });
  const reports = [...written, ...merged];
  // A passing test may print another runner's output, such as that of a fixture which it ran.
  const expected = reports.filter(
    (report) => started.includes(report.runner) || written.some(({ runner }) => runner === report.runner),
  );
  return exitCode === 0 && expected.length > 0 ? expected : reports;
}

/** Whether a failure kept later tests, or later steps of the command, from running. */
function stoppedEarly({ invocations }: RunPlan, reports: readonly Report[], written: readonly Report[]): boolean {
  if (reports.some(({ isCutShort }) => isCutShort)) return true;
  const hasFailures = (report: Report): boolean => fullCounts(report).failed > 0;
  return invocations.some(({ command, matches }, at) =>
    matches.some(({ runner, line }) => {
      const name = reportNameOf(runner);
      const isOwn = (report: Report): boolean => !name || [name, ANY_RUNNER].includes(report.runner);
      if (name && !reports.some(isOwn)) return command.runs === "always";
      if (!reports.filter(isOwn).some(hasFailures)) return false;
      // Our reporters turn such a flag off, or else say that the run was interrupted.
      const bails = runner.stopsAtFirstFailure?.test(line) && !written.some((report) => report.runner === name);
      return bails || (name !== undefined && command.enforcement === "enforced" && at < invocations.length - 1);
    }),
  );
}

function reportNameOf({ name, report, reportsAs }: Runner): string | undefined {
  return reportsAs ?? (report && name);
}

function fullCounts({ tests, counts }: Report): Counts {
  const named = countTests(tests);
  if (!counts) return named;
  const larger = (status: keyof Counts): number => Math.max(named[status], counts[status]);
  return { passed: larger("passed"), failed: larger("failed"), skipped: larger("skipped") };
}

function sumCounts(all: readonly Counts[]): Counts {
  const sum = (status: keyof Counts): number => all.reduce((total, counts) => total + counts[status], 0);
  return { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped") };
}

function withIds(tests: readonly ReportedTest[], clean: (text: string) => string): TestResult[] {
  const seen = new Map<string, number>();
  const cleanName = memoize(clean);
  return tests.map(({ file, status, message, isWholeFile, ...names }): TestResult => {
    // The parameters in a title may hold a secret or the root.
    const [title = "", ...suites] = [names.title, ...names.suites].map(cleanName);
    const name = [file, ...suites, isWholeFile && file ? undefined : title].filter(Boolean).join(" > ");
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    const id = count > 1 ? `${name} #${count}` : name;
    const kept =
      status === "failed" ? shorten(clean(shorten(message ?? "", 10 * KEPT_MESSAGE)), KEPT_MESSAGE) : undefined;
    return { id, title, suites, file, status, message: kept, isWholeFile: isWholeFile || undefined };
  });
}

/** Some runners put the error first and some last. */
function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length / 2)}\n…\n${text.slice(-length / 2)}` : text;
}

/** So that a failure reads the same in every copy of the tree. */
function withoutRoot(text: string, root: string): string {
  const relative = text.replaceAll(`${pathToFileURL(root)}/`, "").replaceAll(root + sep, "");
  return relative.replaceAll(root, (found, at: number) =>
    /[\w-]/.test(relative.charAt(at + found.length)) ? found : ".",
  );
}
