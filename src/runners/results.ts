export type TestStatus = "passed" | "failed" | "skipped";

/** One test as its runner reported it. */
export interface ReportedTest {
  readonly title: string;
  readonly suites: readonly string[];
  readonly file?: string;
  readonly status: TestStatus;
  /** Of a failure: the error, and the stack where the runner gives one. */
  readonly message?: string;
  /** Stands for a whole file or package, such as one that did not load or compile. */
  readonly isWholeFile?: boolean;
}

export interface TestResult extends ReportedTest {
  /** The same in every run and every copy of the tree. `file` is from the root, with `/`. */
  readonly id: string;
}

/** An error of a compiler, type checker or linter. */
export interface Diagnostic {
  readonly file: string;
  readonly line: number;
  readonly code?: string;
  readonly message: string;
  readonly isWarning?: boolean;
}

export type Counts = Readonly<Record<TestStatus, number>>;

/** What one runner said. */
export interface Report {
  readonly runner: string;
  readonly tests: readonly ReportedTest[];
  /** Each test's `file` is the import path of its package. `name` finds a module's own path in its `file`. */
  readonly packages?: { readonly file: string; readonly name: RegExp };
  /** The runner's own totals, where its output names only some of the tests. */
  readonly counts?: Counts;
  /** It gave up at a failure, so later tests did not run. */
  readonly isCutShort?: boolean;
  /** Failures that belong to no test, such as an unhandled rejection. */
  readonly hasOtherErrors?: boolean;
}

/** Why a run is not green. `hidden-failures` is exit code 0 with failures in the report. */
export type Fault = "exit-code" | "time-out" | "deadline" | "no-tests" | "hidden-failures";

export interface VerifierRun {
  readonly name: string;
  /** The command as it was run. */
  readonly command: string;
  readonly isGreen: boolean;
  readonly fault?: Fault;
  readonly exitCode: number | undefined;
  /** At its own limit or at the deadline; `fault` says which. */
  readonly timedOut: boolean;
  readonly durationMs: number;
  /** The end of the output, printable and free of secrets. */
  readonly output: string;
  readonly logFile?: string;
  /** The runners whose reports were read. With none, only the exit code is known. */
  readonly runners: readonly string[];
  readonly tests: readonly TestResult[];
  readonly counts: Counts;
  readonly diagnostics: readonly Diagnostic[];
  /** Whether `tests` names the passing tests too. */
  readonly listsEveryTest: boolean;
  /** Something failed that neither `tests` nor `diagnostics` accounts for. */
  readonly hasUnnamedFailure: boolean;
  /** A failure kept later tests from running. */
  readonly isCutShort: boolean;
  /** Only the test files asked for were run. */
  readonly isNarrowed: boolean;
}

export function countTests(tests: readonly ReportedTest[]): Counts {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { status } of tests) counts[status]++;
  return counts;
}
