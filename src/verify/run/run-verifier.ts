import { resolve } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import type { Change } from "../../core/tree.ts";
import type { Selection } from "../../runners/narrowing/narrow.ts";
import { planRun } from "../../runners/plan.ts";
import type { VerifierRun as ReportedRun, TestResult } from "../../runners/results.ts";
import type { TestIndex } from "../affected/test-index.ts";
import type { RunCoverage } from "../coverage/run-coverage.ts";
import { type CommandResult, runCommand } from "./process.ts";
import { readPlannedRun } from "./read-run.ts";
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
  const { root, config, logFile, index, deadline = Number.POSITIVE_INFINITY } = options;
  const passed = (verifier.passEnv ?? []).map((name) => [name, process.env[name]]).filter(([, value]) => value);
  const added = { ...Object.fromEntries(passed), ...verifier.env, ...options.env };
  const env = { ...process.env, ...added };
  const limitMs = verifier.timeoutSeconds * 1000;

  return withTempFolder(async (folder) => {
    const plan = await planRun({ verifier, root, selection: selectionOf(options), folder, env });
    const startedAt = Date.now();
    const run = async (forReports: Record<string, string>): Promise<CommandResult> => {
      const timeoutMs = Math.min(limitMs, deadline - Date.now());
      if (timeoutMs <= 0) return NOT_STARTED;
      const request = { command: plan.command, cwd: resolve(root, verifier.cwd), sandbox: config.sandbox };
      return runCommand({ ...request, timeoutMs, env: { ...added, ...forReports }, logFile });
    };
    const first = await run(plan.addedEnv);
    const result = first.exitCode && plan.rejectsAddedEnv(first.output) ? await run({}) : first;
    options.onEnd?.();
    const isAtDeadline = deadline - startedAt < limitMs;
    const read = await readPlannedRun(plan, { result, startedAt, isAtDeadline, index, env });
    return { ...read, startedAt, logFile };
  });
}

function selectionOf({ tests, testFiles }: RunOptions): Selection | undefined {
  if (!tests?.length || tests.some(({ file }) => !file)) return testFiles && { files: testFiles };
  const files = [...new Set(tests.flatMap(({ file }) => file ?? []))];
  return tests.some(({ isWholeFile }) => isWholeFile) ? { files } : { files, tests };
}
