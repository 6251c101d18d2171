import type { Config } from "../../core/config/schema.ts";
import type { Change } from "../../core/tree.ts";
import type { VerifierRun as ReportedRun, TestResult } from "../../runners/results.ts";
import type { TestIndex } from "../affected/test-index.ts";
import type { RunCoverage } from "../coverage/run-coverage.ts";

export interface VerifierRun extends ReportedRun {
  /** In epoch milliseconds. */
  readonly startedAt?: number;
  /** What it ran of the change, if that was asked for and could be measured. */
  readonly coverage?: RunCoverage;
  /** The plain run of the failed tests that confirmed a red under measurement. It serves as a rerun for flakiness. */
  readonly plainRerun?: VerifierRun;
}

/** Enough of a test to run it alone. A `TestResult` and a `Failure` both fit. */
type TestName = Pick<TestResult, "title" | "suites" | "file" | "isWholeFile">;

export interface RunOptions {
  /** The real tree or a scratch copy. */
  readonly root: string;
  readonly config: Config;
  /** In epoch milliseconds. */
  readonly deadline?: number;
  readonly env?: Readonly<Record<string, string>>;
  /** Narrows the run to these files, from the root, where the runner allows. */
  readonly testFiles?: readonly string[];
  /** Narrows it to these tests, or else to their files, where the runner allows. Others may run too. */
  readonly tests?: readonly TestName[];
  /** Also measures what a test verifier runs of this change. The verdict is the same as without. */
  readonly coverage?: Change;
  /** The verifier's last result. Failures that it had too need no plain rerun. */
  readonly previous?: VerifierRun;
  readonly logFile?: string;
  /** Saves reading every test file, for a runner that names none. */
  readonly index?: TestIndex;
  /** Called when the command has ended, before its reports are read. */
  readonly onEnd?: () => void;
}
