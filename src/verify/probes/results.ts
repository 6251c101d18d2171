import type { Verifier } from "../../core/config/verifiers.ts";
import { isReportOf } from "../../policy/reds.ts";
import type { TestResult, VerifierRun } from "../run/run-verifier.ts";
import { type Failure, failuresOf } from "../triage/failures.ts";

/** A run's tests and failures by id. A script that names no test counts as one test. */
export interface RunResults {
  readonly run: VerifierRun;
  readonly tests: ReadonlyMap<string, TestResult>;
  readonly failures: ReadonlyMap<string, Failure>;
  /** A failure that belongs to no test, such as a compiler's. */
  readonly otherFailure?: Failure;
}

/** A test as a runner reported it, with an id, or as the source has it. */
export type TestRef = Pick<TestResult, "title" | "suites" | "file" | "isWholeFile"> & { readonly id?: string };

/** `broken` means that its file or package did not load or compile, and `absent` that the run says nothing of it. */
export type TestOutcome =
  | { readonly status: "passed" | "skipped" | "absent"; readonly failure?: undefined }
  | { readonly status: "failed" | "broken"; readonly failure: Failure };

/** `isScript` is whether the verifier names no tests even in the real tree. */
export function resultsOf(run: VerifierRun, verifier: Verifier, root: string, isScript: boolean): RunResults {
  const failures = run.timedOut ? [] : failuresOf(run, verifier, root);
  if (!isScript) {
    const named = failures.filter(({ source }) => source === "test");
    return {
      run,
      tests: new Map(run.tests.map((test) => [test.id, test])),
      failures: new Map(named.map((failure) => [failure.key.slice(`${run.name}: `.length), failure])),
      otherFailure: failures.find(({ source }) => source === "diagnostic"),
    };
  }
  const id = verifier.run;
  const whole: TestResult = { id, title: id, suites: [], status: run.isGreen ? "passed" : "failed" };
  return { run, tests: new Map([[id, whole]]), failures: new Map(failures[0] ? [[id, failures[0]]] : []) };
}

export function refOf(test: { path: string; title: string; suites: readonly string[] }): TestRef {
  return { file: test.path, title: test.title, suites: test.suites };
}

export function wholeFile(file: string): TestRef {
  return { file, title: file, suites: [], isWholeFile: true };
}

/** A test's results: one for each of its rows or subtests. */
export function resultsFor({ tests }: RunResults, test: TestRef): TestResult[] {
  const exact = test.id === undefined ? undefined : tests.get(test.id);
  if (exact) return [exact];
  const all = [...tests.values()];
  if (test.isWholeFile) return all.filter((result) => liesIn(result, test));
  const named = test.id === undefined ? all.filter((result) => isResultOf(result, test)) : [];
  const inSuite = named.filter((result) => test.suites.every((suite) => result.suites.join(" ").includes(suite)));
  return inSuite.length > 0 ? inSuite : named;
}

export function outcomeOf(results: RunResults, test: TestRef): TestOutcome {
  const { run, tests, failures, otherFailure } = results;
  const own = run.runners.length === 0 ? [...tests.values()] : resultsFor(results, test);
  const failure = own.map(({ id }) => failures.get(id)).find(Boolean);
  if (failure) return { status: failure.isWholeFile ? "broken" : "failed", failure };
  if (own.some(({ status }) => status === "passed")) return { status: "passed" };
  if (own.some(({ status }) => status === "skipped")) return { status: "skipped" };
  const around = [...failures].find(([id]) => liesIn(test, tests.get(id)))?.[1] ?? otherFailure;
  if (around) return { status: "broken", failure: around };
  // Where a runner names only its failures, a test has passed when the run ended and did not name it.
  const hasEnded = !run.isCutShort && !run.hasUnnamedFailure && !run.timedOut;
  return { status: hasEnded && !run.listsEveryTest && run.counts.passed > 0 ? "passed" : "absent" };
}

export function hasPassed(results: RunResults, test: TestRef): boolean {
  return outcomeOf(results, test).status === "passed";
}

/** Whether a run in a copy ended and failed in nothing that passes in the real tree. */
export function isAsGoodAs({ run, failures, otherFailure }: RunResults, real: RunResults): boolean {
  if (run.isGreen) return true;
  const isUnexplained = (run.hasUnnamedFailure || otherFailure !== undefined) && real.run.isGreen;
  return (
    !run.timedOut && !isUnexplained && failures.size > 0 && [...failures.keys()].every((id) => real.failures.has(id))
  );
}

/** Whether a result is of the test that the source has, or of one of its rows or subtests. */
export function isResultOf(result: TestRef, written: TestRef): boolean {
  const { file } = result;
  if (result.isWholeFile || (file !== undefined && file !== written.file)) return false;
  return isReportOf(result, written.title);
}

/** `whole` stands for a file, or for the package in a folder. */
export function liesIn({ file = "" }: TestRef, whole: TestRef | undefined): boolean {
  return whole?.isWholeFile === true && (file === whole.file || (file.replace(/\/?[^/]*$/, "") || ".") === whole.file);
}
