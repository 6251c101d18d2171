import { posix } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { isTestPath } from "../../core/file-roles.ts";
import { oneLine } from "../../core/text.ts";
import { kindOf } from "../../runners/invocations.ts";
import { FAILED_FETCH, TRAILER } from "../../runners/reports/fault-signs.ts";
import type { Diagnostic, Fault, TestResult, VerifierRun } from "../../runners/results.ts";
import { type Cause, causeOf, type EnvironmentFault, environmentFaultOf } from "./causes.ts";
import { errorTypeOf, essenceOf, type Place, placeOf, steadyText } from "./error-text.ts";
import { createLocator, type Locator } from "./locate.ts";

/** One thing that is red, and what kind of fault it is. */
export interface Failure {
  /** Names the test or diagnostic, in every run of its verifier. */
  readonly key: string;
  readonly verifier: string;
  /** `run` is a failure that no report accounts for, and `duty` one of a contract, a declared run or a probe. */
  readonly source: "test" | "diagnostic" | "run" | "duty";
  readonly title: string;
  readonly suites: readonly string[];
  readonly file?: string;
  readonly isWholeFile?: boolean;
  readonly errorType?: string;
  readonly message: string;
  /** The lines worth showing of the first failure to fix. */
  readonly detail: readonly string[];
  readonly place?: Place;
  readonly cause: Cause;
  readonly environment?: EnvironmentFault;
  /** Equal for the same failure, wherever its lines have moved. */
  readonly signature: string;
}

const OUTPUT_LINES = 15;

/** The failures of a run that was made in, or in a copy of, `root`. */
export function failuresOf(run: VerifierRun, verifier: Verifier, root: string): Failure[] {
  if (run.isGreen) return [];
  const locator = createLocator(root, verifier.cwd);
  const seen = new Map<string, number>();
  return [
    ...run.tests.filter(({ status }) => status === "failed").map((test) => ofTest(test, run.name, locator)),
    ...run.diagnostics.map((diagnostic) => ofDiagnostic(diagnostic, verifier, locator, seen)),
    ...(run.hasUnnamedFailure ? [ofRun(run, verifier, locator)] : []),
  ];
}

/** A failure that no verifier printed. */
export function dutyFailure(owner: string, title: string, message: string, next?: string): Failure {
  const detail = next ? [message, next] : [message];
  const common = { verifier: owner, title, suites: [], message, detail, signature: steadyText(message) };
  return { ...common, key: `${owner}: ${title}`, source: "duty", cause: "logic" };
}

function ofTest(test: TestResult, verifier: string, locator: Locator): Failure {
  const { title, suites, file, isWholeFile, message = "" } = test;
  const place = placeOf(message, locator, file && posix.dirname(file));
  const analysis = analyse(essenceOf(message), locator, Boolean(isWholeFile) && isTestPath(place?.path ?? file ?? ""));
  return {
    ...analysis,
    key: `${verifier}: ${test.id}`,
    verifier,
    source: "test",
    title,
    suites,
    file,
    isWholeFile,
    place,
  };
}

function ofDiagnostic(
  diagnostic: Diagnostic,
  verifier: Verifier,
  locator: Locator,
  seen: Map<string, number>,
): Failure {
  const { file, line, code, message } = diagnostic;
  const analysis = analyse([code ? `${code}: ${message}` : message], locator, isTestPath(file));
  const name = `${verifier.name}: ${file} ${analysis.signature}`;
  seen.set(name, (seen.get(name) ?? 0) + 1);
  return {
    ...analysis,
    key: `${name} #${seen.get(name)}`,
    verifier: verifier.name,
    source: "diagnostic",
    title: file,
    suites: [],
    file,
    errorType: code,
    place: { path: file, line },
    cause: analysis.cause === "logic" && kindOf(verifier) !== "lint" ? "type" : analysis.cause,
    // A checker's words about code are no sign of a missing secret or network.
    environment: analysis.environment === "ENV_DEPENDENCY" ? analysis.environment : undefined,
  };
}

function ofRun(run: VerifierRun, verifier: Verifier, locator: Locator): Failure {
  const analysis = analyse(essenceOf(run.output, true), locator, false);
  const tail = run.output.split("\n").filter((line) => line.trim() && !TRAILER.test(line));
  const summaries: Record<Fault, string> = {
    "exit-code":
      analysis.message || (run.exitCode === undefined ? "it was killed by a signal" : `exit code ${run.exitCode}`),
    "time-out": `it did not end within ${verifier.timeoutSeconds} s`,
    deadline: "it was still running at the deadline",
    "no-tests": "no test ran",
    "hidden-failures": "it exited with 0, but its report holds failures",
  };
  const message = summaries[run.fault ?? "exit-code"];
  const isFromOutput = run.fault === "exit-code";
  const isOffline = analysis.environment && FAILED_FETCH.test(run.output);
  const place = run.timedOut ? undefined : placeOf(run.output, locator);
  const hasCrashed = isFromOutput && !place && hasCrashedInDependency(run);
  // Which package or worker is named first is chance.
  const steady = isOffline ? "offline" : hasCrashed ? `crashed ${analysis.errorType}` : analysis.signature;
  return {
    key: `${run.name}: (whole run)`,
    verifier: run.name,
    source: "run",
    title: oneLine(verifier.run, 80),
    suites: [],
    errorType: isFromOutput ? analysis.errorType : undefined,
    message,
    detail: [
      ...(isFromOutput ? [] : [message]),
      ...(tail.length > OUTPUT_LINES && isFromOutput ? [message, "…"] : []),
      ...tail.slice(-OUTPUT_LINES),
    ],
    place,
    cause: run.timedOut ? "time-out" : analysis.cause,
    environment: isFromOutput
      ? (analysis.environment ?? (hasCrashed ? "ENV_RUNTIME" : byExitCode(run)))
      : run.fault === "hidden-failures"
        ? undefined
        : "ENV_RUNTIME",
    signature: isFromOutput ? `${run.exitCode} ${steady}` : message,
  };
}

/** The runner started, and died in an installed package before its first test. */
function hasCrashedInDependency({ runners, counts, output }: VerifierRun): boolean {
  const hasRunNone = runners.length > 0 && counts.passed + counts.failed + counts.skipped === 0;
  return hasRunNone && /(?:node_modules|site-packages|\/gems)[\\/]/.test(output);
}

function byExitCode({ exitCode }: VerifierRun): EnvironmentFault | undefined {
  return exitCode === 127 ? "ENV_DEPENDENCY" : exitCode === 126 ? "ENV_PERMISSION" : undefined;
}

function analyse(
  detail: readonly string[],
  locator: Locator,
  isInTest: boolean,
): Pick<Failure, "errorType" | "message" | "detail" | "cause" | "environment" | "signature"> {
  const text = detail.join("\n");
  const cause = causeOf(text);
  const isOwnModule = (name: string): boolean => {
    const [top] = name.split(/[./]/);
    return [`${top}.py`, `${top}/__init__.py`, `${name}.rb`].some((file) => locator.fileOf(file));
  };
  return {
    errorType: errorTypeOf(text),
    message: oneLine(text, 200),
    detail,
    cause,
    environment: environmentFaultOf(text, { cause, isInTest, isOwnModule }),
    signature: steadyText(text),
  };
}
