import type { Verifier } from "../../../core/config/verifiers.ts";
import type { Edits } from "../../../core/tree.ts";
import type { ScratchCopy } from "../../../repo/scratch/copy.ts";
import type { TestResult, VerifierRun } from "../../../runners/results.ts";
import { runVerifier } from "../../run/run-verifier.ts";
import { type Failure, failuresOf } from "../../triage/failures.ts";
import { proveIsolation } from "../isolation.ts";
import type { ReplayRequest } from "../replay.ts";

/** A run's tests and failures by id. A script that names no test counts as one test. */
export interface RunResults {
  readonly run: VerifierRun;
  readonly tests: ReadonlyMap<string, TestResult>;
  readonly failures: ReadonlyMap<string, Failure>;
}

/** A scratch copy in which one verifier runs on mixtures of the old and the new tree. */
export interface Stage {
  /** Runs with `edits` on top of the working tree. Throws `OutOfTime` at the deadline. */
  run(step: string, edits: Edits, testFiles?: readonly string[]): Promise<RunResults>;
  /** Whether `shown`, which was run with these edits and files, came from the copy's source. */
  isIsolated(shown: RunResults, edits: Edits, testFiles?: readonly string[]): Promise<boolean>;
}

export class OutOfTime extends Error {}

export function createStage(copy: ScratchCopy, verifier: Verifier, request: ReplayRequest): Stage {
  const { config, deadline, repo, change } = request;
  const runOnce = async (step: string, testFiles?: readonly string[]): Promise<RunResults> => {
    request.onProgress?.(`${verifier.name}: ${step}`);
    const run = await runVerifier(copy.adapt(verifier), { root: copy.root, config, deadline, testFiles });
    if (run.fault === "deadline") throw new OutOfTime();
    const tests = run.tests.map((test) => ({ ...test, message: test.message && copy.pathsToReal(test.message) }));
    return resultsOf({ ...run, tests, output: copy.pathsToReal(run.output) }, verifier, repo.root);
  };
  const withEdits = async <T>(edits: Edits, work: () => Promise<T>): Promise<T> => {
    const undo = copy.apply(edits);
    return await work().finally(() => copy.apply(undo));
  };
  const printOf = ({ failures }: RunResults): string =>
    JSON.stringify([...failures].map(([id, { signature }]) => id + signature).sort());
  return {
    run: (step: string, edits: Edits, testFiles?: readonly string[]): Promise<RunResults> =>
      withEdits(edits, () => runOnce(step, testFiles)),
    isIsolated: (shown: RunResults, edits: Edits, testFiles?: readonly string[]): Promise<boolean> =>
      withEdits(edits, () =>
        proveIsolation(
          copy,
          change,
          async () => printOf(await runOnce("proving that the copy is what gets tested", testFiles)) !== printOf(shown),
        ),
      ),
  };
}

export function resultsOf(run: VerifierRun, verifier: Verifier, root: string): RunResults {
  const failures = failuresOf(run, verifier, root);
  if (run.runners.length > 0) {
    const named = failures.filter(({ source }) => source === "test");
    const byId = new Map(named.map((failure) => [failure.key.slice(`${run.name}: `.length), failure]));
    return { run, tests: new Map(run.tests.map((test) => [test.id, test])), failures: byId };
  }
  const [failure] = run.timedOut ? [] : failures;
  const whole: TestResult = {
    id: verifier.run,
    title: verifier.run,
    suites: [],
    status: run.isGreen ? "passed" : "failed",
  };
  return { run, tests: new Map([[whole.id, whole]]), failures: new Map(failure ? [[whole.id, failure]] : []) };
}

/** Where a runner names only its failures, a test has passed when the run ended and did not name it. */
export function hasPassed({ run, tests, failures }: RunResults, test: TestResult): boolean {
  const own = tests.get(test.id);
  if (own) return own.status === "passed";
  if (run.isCutShort || run.hasUnnamedFailure) return false;
  const neighbours = [...tests.values()].filter((other) => liesIn(other, test));
  if (test.isWholeFile) return neighbours.length > 0 && neighbours.every(({ status }) => status !== "failed");
  return !run.listsEveryTest && ![...failures.keys()].some((id) => liesIn(test, tests.get(id)));
}

/** The test's own failure, or that of the file or package that holds it. */
export function failureOf({ tests, failures }: RunResults, test: TestResult): Failure | undefined {
  return failures.get(test.id) ?? [...failures].find(([id]) => liesIn(test, tests.get(id)))?.[1];
}

function liesIn({ file = "" }: TestResult, whole: TestResult | undefined): boolean {
  return whole?.isWholeFile === true && (file === whole.file || (file.replace(/\/?[^/]*$/, "") || ".") === whole.file);
}
