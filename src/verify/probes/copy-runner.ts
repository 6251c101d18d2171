import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import type { Change, Edits } from "../../core/tree.ts";
import { languageOf } from "../../languages/registry.ts";
import { runVerifier } from "../run/run-verifier.ts";
import type { VerifierCopy } from "./copy.ts";
import { proveIsolation } from "./isolation.ts";
import { outcomeOf, type RunResults, resultsOf, type TestRef, wholeFile } from "./results.ts";

/** The tests to run, or undefined for all. */
export type Selection = readonly TestRef[] | undefined;

export const NO_EDITS: Edits = new Map();

export class OutOfTime extends Error {}

export interface CopyRun {
  /** What the user is told while it runs. */
  readonly step: string;
  /** On top of the working tree. */
  readonly edits: Edits;
  readonly tests: Selection;
  /** An earlier one than the runner's own, in epoch milliseconds. */
  readonly deadline?: number;
  /** A shorter limit than the verifier's. Reaching it is a result, not an `OutOfTime`. */
  readonly timeoutMs?: number;
  /** Runs even if the same run has been made. */
  readonly isRepeat?: boolean;
}

/** Runs one verifier in a scratch copy, on mixtures of the old and the new tree. */
export interface CopyRunner {
  readonly verifier: Verifier;
  /** Throws `OutOfTime` at the deadline, and `NoSafeCopy` if the verifier may not run in a copy. */
  run(request: CopyRun): Promise<RunResults>;
  /** Whether a run that has been made read the copy's versions of the changed source. */
  isIsolated(request: CopyRun, change: Pick<Change, "paths" | "after">): Promise<boolean>;
}

interface RunnerSetting {
  readonly config: Config;
  readonly deadline: number;
  readonly onProgress?: (step: string) => void;
}

/** `isScript` is whether the verifier names no tests. Left out, each run shows that for itself. */
export function createCopyRunner(
  copy: VerifierCopy,
  verifier: Verifier,
  setting: RunnerSetting,
  isScript?: boolean,
): CopyRunner {
  const made = new WeakMap<Edits, Map<string, RunResults>>();

  const runOnce = async (request: CopyRun): Promise<RunResults> => {
    const { step, tests, timeoutMs = Number.POSITIVE_INFINITY } = request;
    setting.onProgress?.(`${verifier.name}: ${step}`);
    const timeoutSeconds = Math.min(verifier.timeoutSeconds, timeoutMs / 1000);
    const deadline = Math.min(setting.deadline, request.deadline ?? setting.deadline);
    const testFiles = filesOf(tests)?.flatMap(({ file }) => file ?? []);
    const isByName = testFiles && tests?.every(({ isWholeFile }) => !isWholeFile);
    const options = {
      root: copy.root,
      config: setting.config,
      deadline,
      testFiles,
      tests: isByName ? tests : undefined,
    };
    const run = await runVerifier({ ...copy.adapt(verifier), timeoutSeconds }, options);
    if (run.fault === "deadline") throw new OutOfTime();
    const real = {
      ...run,
      output: copy.pathsToReal(run.output),
      tests: run.tests.map((test) => ({ ...test, message: test.message && copy.pathsToReal(test.message) })),
    };
    const results = resultsOf(real, verifier, copy.realRoot, isScript ?? run.runners.length === 0);
    // A title that is made at run time selects nothing.
    const isMissed = (test: TestRef): boolean => /absent|skipped/.test(outcomeOf(results, test).status);
    const needsFiles = isByName && run.isNarrowed && !run.timedOut && tests?.some(isMissed);
    return needsFiles ? runOnce({ ...request, tests: filesOf(tests) }) : results;
  };
  const withEdits = async <T>(edits: Edits, work: () => Promise<T>): Promise<T> => {
    const undo = copy.apply(edits);
    return await work().finally(() => copy.apply(undo));
  };
  const run = async (request: CopyRun): Promise<RunResults> => {
    const bySelection = made.get(request.edits) ?? new Map<string, RunResults>();
    const key = JSON.stringify(request.tests?.map(({ file, suites, title }) => [file, suites, title]).sort() ?? null);
    const known = request.isRepeat ? undefined : bySelection.get(key);
    const results = known ?? (await withEdits(request.edits, () => runOnce(request)));
    made.set(request.edits, bySelection.set(key, results));
    return results;
  };
  const printOf = ({ run: { isGreen }, failures }: RunResults): string =>
    JSON.stringify([isGreen, ...[...failures].map(([id, { signature }]) => id + signature).sort()]);

  return {
    verifier,
    run,
    async isIsolated(request: CopyRun, change: Pick<Change, "paths" | "after">): Promise<boolean> {
      const shown = printOf(await run(request));
      const step = "proving that the copy is what gets tested";
      const resultChanges = async (): Promise<boolean> => printOf(await runOnce({ ...request, step })) !== shown;
      return await withEdits(request.edits, () => proveIsolation(copy, change, resultChanges));
    },
  };
}

/** The whole files that hold the tests; all tests, where one of them lies in no known source file. */
export function filesOf(tests: Selection): Selection {
  const files = [...new Set(tests?.map(({ file }) => file ?? ""))];
  return files.length > 0 && files.every(languageOf) ? files.map(wholeFile) : undefined;
}
