import { posix, resolve } from "node:path";
import type { Verifier } from "../../core/config/verifiers.ts";
import { isDiscoveredTest } from "../../core/file-roles.ts";
import type { Selection } from "../../runners/narrowing/narrow.ts";
import { planRun } from "../../runners/plan.ts";
import { runsTests } from "../affected/untested.ts";
import { namesIn } from "./ignored-files.ts";
import { type CommandResult, runCommand } from "./process.ts";
import { readPlannedRun } from "./read-run.ts";
import { withTempFolder } from "./temp-folder.ts";
import type { RunOptions, VerifierRun } from "./types.ts";

export type { TestResult } from "../../runners/results.ts";
export type { RunOptions, VerifierRun } from "./types.ts";

const NOT_STARTED: CommandResult = {
  exitCode: undefined,
  timedOut: true,
  durationMs: 0,
  output: "",
  isOutputCut: false,
};

/** Runs one verifier and reads what it reported. */
export async function runVerifier(verifier: Verifier, options: RunOptions): Promise<VerifierRun> {
  if (!options.coverage || !runsTests(verifier, options.root)) return runOnce(verifier, options);
  const { runMeasured } = await import("../coverage/measured-run.ts");
  return runMeasured(verifier, options.coverage, options, (changed) => runOnce(verifier, { ...options, ...changed }));
}

function runOnce(verifier: Verifier, options: RunOptions): Promise<VerifierRun> {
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

function selectionOf({ root, tests, testFiles }: RunOptions): Selection | undefined {
  const named = tests?.length && tests.every(({ file }) => file) ? tests : undefined;
  // A package that does not compile is reported by its folder, and stands for the test files in it.
  const files = (named?.map(({ file = "" }) => file) ?? testFiles)?.flatMap((path) => {
    const inside = namesIn(resolve(root, path)).map((name) => posix.join(path, name));
    return inside.some(isDiscoveredTest) ? inside.filter(isDiscoveredTest) : [path];
  });
  return (
    files && { files: [...new Set(files)], tests: named?.some(({ isWholeFile }) => isWholeFile) ? undefined : named }
  );
}
