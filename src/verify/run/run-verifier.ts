import { resolve } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { narrowCommand } from "../../runners/narrow.ts";
import { REPORTER_FAULT, reporterEnvironment, runningEveryTest } from "../../runners/reporters.ts";
import { readReportFiles } from "../../runners/reports/files.ts";
import type { VerifierRun } from "../../runners/results.ts";
import { scriptOf } from "../../runners/script.ts";
import type { TestIndex } from "../affected/test-index.ts";
import { type CommandResult, runCommand } from "./process.ts";
import { readRun } from "./read-run.ts";
import { withTempFolder } from "./temp-folder.ts";

export type { TestResult, VerifierRun } from "../../runners/results.ts";

export interface RunOptions {
  /** The real tree or a scratch copy. */
  readonly root: string;
  readonly config: Config;
  /** In epoch milliseconds. */
  readonly deadline?: number;
  readonly env?: Readonly<Record<string, string>>;
  /** Narrows the run to these files, from the root, where the runner allows. */
  readonly testFiles?: readonly string[];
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
  const { root, config, logFile, testFiles, deadline = Number.POSITIVE_INFINITY } = options;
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
    return { ...read, command, logFile, isNarrowed: narrowed !== undefined };
  });
}
