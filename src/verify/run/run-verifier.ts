import { resolve } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import type { Change } from "../../core/tree.ts";
import { narrowCommand } from "../../runners/narrow.ts";
import { REPORTER_FAULT, reporterEnvironment, runningEveryTest } from "../../runners/reporters.ts";
import { readReportFiles } from "../../runners/reports/files.ts";
import type { VerifierRun as ReportedRun, TestResult } from "../../runners/results.ts";
import { scriptOf } from "../../runners/script.ts";
import type { TestIndex } from "../affected/test-index.ts";
import type { RunCoverage } from "../coverage/run-coverage.ts";
import { type CommandResult, runCommand } from "./process.ts";
import { readRun } from "./read-run.ts";
import { withTempFolder } from "./temp-folder.ts";

export type { TestResult } from "../../runners/results.ts";

export interface VerifierRun extends ReportedRun {
  /** In epoch milliseconds. */
  readonly startedAt?: number;
  /** What it ran of the change, if that was asked for and could be measured. */
  readonly coverage?: RunCoverage;
  /** The plain run of the failed tests that confirmed a red under measurement. It serves as a rerun for flakiness. */
  readonly plainRerun?: VerifierRun;
}

/** Enough of a test to run it alone. A `TestResult` and a `Failure` both fit. */
export type TestName = Pick<TestResult, "title" | "suites" | "file" | "isWholeFile">;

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

const NOT_STARTED: CommandResult = {
  exitCode: undefined,
  timedOut: true,
  durationMs: 0,
  output: "",
  isOutputCut: false,
};

/** Runs one verifier and reads what it reported. */
export function runVerifier(verifier: Verifier, options: RunOptions): Promise<VerifierRun> {
  const { root, config, logFile, tests, deadline = Number.POSITIVE_INFINITY } = options;
  const files = tests?.every(({ file }) => file) ? tests.flatMap(({ file }) => file ?? []) : options.testFiles;
  const testFiles = files && [...new Set(files)];
  const narrowed = testFiles && narrowCommand(verifier, root, testFiles);
  const command = runningEveryTest(narrowed ?? verifier.run);
  const script = scriptOf(verifier, root);
  const passed = (verifier.passEnv ?? []).map((name) => [name, process.env[name]]).filter(([, value]) => value);
  const env = { ...Object.fromEntries(passed), ...verifier.env, ...options.env };
  const limitMs = verifier.timeoutSeconds * 1000;

  return withTempFolder(async (folder) => {
    const startedAt = Date.now();
    const run = async (added: Record<string, string>): Promise<CommandResult> => {
      const timeoutMs = Math.min(limitMs, deadline - Date.now());
      const cwd = resolve(root, verifier.cwd);
      if (timeoutMs <= 0) return NOT_STARTED;
      return runCommand({ command, cwd, timeoutMs, env: { ...env, ...added }, logFile, sandbox: config.sandbox });
    };
    const first = await run(reporterEnvironment(folder, { ...process.env, ...env }, script));
    const result = first.exitCode && REPORTER_FAULT.test(first.output.slice(-20_000)) ? await run({}) : first;
    options.onEnd?.();
    const written = await readReportFiles({ verifier, root, script, output: result.output, folder, startedAt });
    const isAtDeadline = deadline - startedAt < limitMs;
    const read = readRun({ verifier, root, script, result, written, isAtDeadline, index: options.index });
    return { ...read, startedAt, command, logFile, isNarrowed: narrowed !== undefined };
  });
}
