import type { Verifier } from "../core/config/verifiers.ts";
import type { VerifierRun } from "../runners/results.ts";
import { kindOf } from "../runners/script.ts";
import { type Failure, failuresOf } from "../verify/triage/failures.ts";

/** The tests that both passed and failed on one tree, by key. They still run; their passes do not count. */
export type Quarantine = Readonly<Record<string, { readonly tree: string; readonly failure: Failure }>>;

interface Outcome {
  readonly run: VerifierRun;
  readonly failures: readonly Failure[];
}

interface Doubt {
  readonly run: VerifierRun;
  readonly previous: VerifierRun | undefined;
  readonly quarantine: Quarantine;
  readonly verifier: Verifier;
  readonly root: string;
}

/** Whether a second run could tell something. It is always the whole run: alone, a polluted test would pass. */
export function needsRerun({ run, previous, quarantine, verifier, root }: Doubt): boolean {
  if (run.timedOut || run.fault === "no-tests" || !["test", "smoke"].includes(kindOf(verifier))) return false;
  if (Object.keys(quarantine).length > 0) return true;
  if (run.isGreen) return false;
  const earlier = new Set(
    (previous ? failuresOf(previous, verifier, root) : []).map(({ key, signature }) => key + signature),
  );
  return failuresOf(run, verifier, root).some(
    (failure) => canFlip(failure) && !earlier.has(failure.key + failure.signature),
  );
}

/** Tells the failures of runs on one tree from its flaky tests. Two passes on another tree end a quarantine. */
export function sortOutFlaky(
  outcomes: readonly Outcome[],
  known: Quarantine,
  tree: string,
): { failures: Failure[]; flaky: Failure[]; unsteady: string[]; quarantine: Quarantine } {
  const byKey = new Map<string, Failure[]>();
  for (const failure of outcomes.flatMap(({ failures }) => failures))
    byKey.set(failure.key, [...(byKey.get(failure.key) ?? []), failure]);
  if (byKey.size + Object.keys(known).length === 0) return { failures: [], flaky: [], unsteady: [], quarantine: known };
  const passes = outcomes.map(passedIn);
  const quarantine = { ...known };
  const failures: Failure[] = [];
  const unsteady: string[] = [];

  for (const [key, [failure, ...again]] of byKey) {
    if (!failure) continue;
    const isKnownFlake = known[key]?.failure.signature === failure.signature && failure.source === "test";
    if (passes.some((passed) => passed(failure))) quarantine[key] = { tree, failure };
    else if (!isKnownFlake && known[key]?.tree !== tree) {
      delete quarantine[key];
      failures.push(failure);
    }
    if (again.some(({ signature }) => signature !== failure.signature)) unsteady.push(key);
  }
  const isWhole = outcomes.every(({ run }) => !run.isNarrowed);
  const flaky: Failure[] = [];
  for (const [key, entry] of Object.entries(quarantine)) {
    const hasPassed = passes.every((passed) => passed(entry.failure));
    const isGone = !hasPassed && !byKey.has(key) && outcomes.every(({ run }) => run.listsEveryTest && !run.isCutShort);
    if (entry.tree !== tree && ((hasPassed && outcomes.length > 1) || (isGone && isWhole))) delete quarantine[key];
    else if (!isGone) flaky.push(entry.failure);
  }
  return { failures, flaky, unsteady, quarantine };
}

/** A syntax error or a missing module is the same every time. */
function canFlip({ source, cause, environment }: Failure): boolean {
  return source !== "diagnostic" && cause !== "syntax" && cause !== "import" && environment !== "ENV_DEPENDENCY";
}

function passedIn({ run, failures }: Outcome): (failure: Failure) => boolean {
  const failed = new Set(failures.map(({ key }) => key));
  const passed = new Set(run.tests.filter(({ status }) => status === "passed").map(({ id }) => `${run.name}: ${id}`));
  const ranToTheEnd = !run.isCutShort && !run.hasUnnamedFailure;
  return ({ key, source, isWholeFile }: Failure): boolean => {
    const wouldBeListed = run.listsEveryTest && source === "test" && !isWholeFile;
    return passed.has(key) || (!wouldBeListed && !failed.has(key) && ranToTheEnd);
  };
}
