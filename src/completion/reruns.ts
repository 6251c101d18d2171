import type { Verifier } from "../core/config/verifiers.ts";
import { kindOf } from "../runners/invocations.ts";
import { narrowCommand } from "../runners/narrowing/narrow.ts";
import { relatedTests } from "../verify/affected/related.ts";
import { inputsOf, isCode } from "../verify/affected/scope.ts";
import type { RunOptions, VerifierRun } from "../verify/run/run-verifier.ts";
import { type Failure, failuresOf } from "../verify/triage/failures.ts";
import type { VerifyContext } from "./assessment.ts";
import { passedIn, type Quarantine } from "./flaky.ts";

/** Some of a verifier's tests. */
export type Selection = Pick<RunOptions, "tests" | "testFiles">;

export interface Reruns {
  readonly reruns?: readonly VerifierRun[];
  /** The test files that had to run together, because a failure did not repeat on its own. */
  readonly failingWith?: readonly string[];
}

interface FirstRun {
  readonly verifier: Verifier;
  readonly run: VerifierRun;
  readonly previous: VerifierRun | undefined;
  readonly quarantine: Quarantine;
}

/** A verifier that cannot run single tests is repeated only if it is quicker than this. */
const WHOLE_RERUN_MS = 10_000;

/** Runs the new reds and the quarantined tests again, to tell flaky tests from real failures. */
export async function rerunDoubtful(
  { repo, config, change, deadline }: VerifyContext,
  first: FirstRun,
  rerun: (selection: Selection) => Promise<VerifierRun>,
): Promise<Reruns> {
  const { verifier, run, quarantine } = first;
  const failures = failuresOf(run, verifier, repo.root);
  if (config.stop.flakyReruns === 0 || !isInDoubt(first, failures, repo.root)) return {};
  const tests = [...failures, ...Object.values(quarantine).map(({ failure }) => failure)];
  const files = [...new Set(tests.flatMap(({ file }) => file ?? []))];
  const isNarrowable =
    tests.every(({ source, file }) => source === "test" && file) &&
    (await narrowCommand(verifier, repo.root, { files })) !== undefined;
  // Whose red it is matters more than whether it is flaky, so a rerun must leave time for the baseline.
  const hasTime = (): boolean => Date.now() + (isNarrowable ? 1 : 3) * run.durationMs < deadline;
  if (!isNarrowable && run.durationMs > WHOLE_RERUN_MS && !run.plainRerun) return {};

  const reruns: VerifierRun[] = [];
  let failingWith: string[] | undefined;
  while (reruns.length < config.stop.flakyReruns && hasTime() && !reruns.at(-1)?.isGreen) {
    const selection = failingWith ? { testFiles: failingWith } : isNarrowable ? { tests } : {};
    const isDone = reruns.length === 0 && !failingWith && Object.keys(quarantine).length === 0;
    const again = (isDone ? run.plainRerun : undefined) ?? (await rerun(selection));
    if (again.timedOut || again.fault === "no-tests") break;
    const hasPassed = passedIn({ run: again, failures: failuresOf(again, verifier, repo.root) });
    if (!again.isNarrowed || failingWith || !failures.some((one) => hasPassed(one) && !(one.key in quarantine))) {
      reruns.push(again);
      continue;
    }
    // Passing alone does not make a test flaky: a test that the change touches may have disturbed it.
    const related = relatedTests(change.after, change.paths.filter(isCode)).filter(inputsOf(verifier, change.after));
    const inReport = related.filter((file) => !run.listsEveryTest || run.tests.some((test) => test.file === file));
    failingWith = [...new Set([...files, ...inReport])].sort();
  }
  return { reruns, failingWith };
}

function isInDoubt({ verifier, run, previous, quarantine }: FirstRun, failures: Failure[], root: string): boolean {
  if (run.timedOut || run.fault === "no-tests" || !["test", "smoke"].includes(kindOf(verifier))) return false;
  if (Object.keys(quarantine).length > 0) return true;
  if (run.isGreen) return false;
  const earlier = new Set(
    (previous ? failuresOf(previous, verifier, root) : []).map(({ key, signature }) => key + signature),
  );
  return failures.some((failure) => canFlip(failure) && !earlier.has(failure.key + failure.signature));
}

/** A syntax error or a missing module is the same every time. */
function canFlip({ source, cause, environment }: Failure): boolean {
  return source !== "diagnostic" && cause !== "syntax" && cause !== "import" && environment !== "ENV_DEPENDENCY";
}
