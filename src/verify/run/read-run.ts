import { sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Verifier } from "../../core/config/verifiers.ts";
import { printable } from "../../core/text.ts";
import type { RunPlan } from "../../runners/plan.ts";
import { readReportFiles } from "../../runners/reports/files.ts";
import { readOutput } from "../../runners/reports/output.ts";
import {
  type Counts,
  countTests,
  type Fault,
  type Report,
  type ReportedTest,
  type TestResult,
  type VerifierRun,
} from "../../runners/results.ts";
import { kindOf, runnersIn, scriptOf } from "../../runners/script.ts";
import type { TestIndex } from "../affected/test-index.ts";
import { createLocator } from "../triage/locate.ts";
import type { CommandResult } from "./process.ts";
import { redactSecrets } from "./secrets.ts";

interface Finished {
  readonly verifier: Verifier;
  readonly root: string;
  /** The command with the scripts that it calls. */
  readonly script: string;
  readonly result: CommandResult;
  readonly written: readonly Report[];
  readonly isAtDeadline: boolean;
  readonly index?: TestIndex;
  readonly env?: NodeJS.ProcessEnv;
}

const KEPT_OUTPUT = 16_000;
const KEPT_MESSAGE = 4_000;
const CHECKERS = /\b(?:tsc|eslint|mypy)\b/;
const STOPS_EARLY = /(?:^|\s)(?:--bail(?![= ](?:0|false))|--fail-?fast|-failfast)\b/;

/** Puts a command's exit code, its reports and its output together. */
export function readRun(finished: Finished): Omit<VerifierRun, "command" | "isNarrowed" | "logFile"> {
  const { verifier, root, script, result } = finished;
  const { exitCode, timedOut, durationMs } = result;
  const printed = readOutput(result.output);
  const reports = chooseReports(finished, printed.reports);
  const locator = createLocator(root, verifier.cwd, finished.index);
  const env = finished.env ?? { ...process.env, ...verifier.env };
  const clean = (text: string): string => redactSecrets(withoutRoot(printable(text), root), env);

  const tests = withIds(reports.flatMap(locator.withFiles), clean);
  const counts = sumCounts(reports.map((report) => fullCounts(report)));
  const named = countTests(tests);
  // In a test run, such lines are more likely a test's own output.
  const readsDiagnostics = named.failed === 0 && (exitCode !== 0 || (reports.length === 0 && CHECKERS.test(script)));
  const diagnostics = (readsDiagnostics ? printed.diagnostics() : []).flatMap((diagnostic) => {
    const file = locator.fileOf(diagnostic.file);
    return file ? [{ ...diagnostic, file, message: clean(diagnostic.message) }] : [];
  });

  const hasOtherErrors = reports.some((report) => report.hasOtherErrors) || counts.failed > named.failed;
  const expectsTests = ["test", "smoke"].includes(kindOf(verifier));
  const faults: [Fault, boolean][] = [
    [finished.isAtDeadline ? "deadline" : "time-out", timedOut],
    [
      "no-tests",
      expectsTests && reports.length > 0 && counts.passed + counts.failed + diagnostics.length === 0 && !hasOtherErrors,
    ],
    ["exit-code", exitCode !== 0],
    ["hidden-failures", counts.failed + diagnostics.length > 0],
  ];
  const fault = faults.find(([, holds]) => holds)?.[0];
  const hasUnrunRunner = runnersIn(script).some(
    (runner) => !reports.some((report) => [runner, "junit"].includes(report.runner)),
  );
  const stoppedEarly =
    reports.some((report) => report.isCutShort) ||
    (exitCode !== 0 && counts.failed > 0 && (STOPS_EARLY.test(script) || hasStepAfterRunner(script)));
  return {
    name: verifier.name,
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
    listsEveryTest:
      reports.length > 0 && named.passed >= counts.passed && (!result.isOutputCut || finished.written.length > 0),
    hasUnnamedFailure: fault !== undefined && (timedOut || hasOtherErrors || named.failed + diagnostics.length === 0),
    isCutShort:
      fault !== undefined &&
      (timedOut || stoppedEarly || hasUnrunRunner || (result.isOutputCut && finished.written.length === 0)),
  };
}

/** A written report outranks its runner's output, which then adds only what no report holds. */
function chooseReports({ written, script, result }: Finished, printed: readonly Report[]): Report[] {
  const merged = printed.flatMap((report): Report[] => {
    const own = written.filter(({ runner }) => runner === report.runner || runner === "junit");
    if (own.length === 0) return [report];
    const { runner, isCutShort, hasOtherErrors } = report;
    const known = sumCounts(own.map(fullCounts));
    const all = fullCounts(report);
    // pytest started twice writes its second report over its first.
    const isOverwritten =
      runner === "pytest" && script.split("pytest").length > 2 && all.passed + all.failed > known.passed + known.failed;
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
  const started = new Set([...runnersIn(script), ...written.map(({ runner }) => runner)]);
  const expected = reports.filter(({ runner }) => started.has(runner));
  return result.exitCode === 0 && expected.length > 0 ? expected : reports;
}

function hasStepAfterRunner(script: string): boolean {
  return script
    .split("\n")
    .some((line) => line.includes("&&") && runnersIn(line.slice(0, line.lastIndexOf("&&"))).length > 0);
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
  return tests.map(({ title, suites, file, status, message, isWholeFile }): TestResult => {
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

export interface Ending extends Pick<Finished, "result" | "isAtDeadline" | "index"> {
  /** In epoch milliseconds. */
  readonly startedAt: number;
  /** The variables whose values may be secrets. */
  readonly env: NodeJS.ProcessEnv;
}

export async function readPlannedRun(plan: RunPlan, ending: Ending): Promise<Omit<VerifierRun, "logFile">> {
  const { verifier, root, folder, command, isNarrowed } = plan;
  const script = scriptOf(verifier, root);
  const { result, startedAt } = ending;
  const written = await readReportFiles({ verifier, root, script, output: result.output, folder, startedAt });
  return { ...readRun({ ...ending, verifier, root, script, written }), command, isNarrowed };
}
