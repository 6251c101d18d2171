import type { VerifierRun } from "../runners/results.ts";
import type { Failure } from "../verify/triage/failures.ts";

/** The tests that both passed and failed on one tree, by key. They still run; their passes do not count. */
export type Quarantine = Readonly<Record<string, { readonly tree: string; readonly failure: Failure }>>;

interface Outcome {
  readonly run: VerifierRun;
  readonly failures: readonly Failure[];
}

/**
 * Separates the real failures from the flaky tests, given a run and its reruns on one tree.
 * Two passes on another tree end a quarantine.
 */
export function sortOutFlaky(
  outcomes: readonly Outcome[],
  known: Quarantine,
  tree: string,
): { failures: Failure[]; flaky: Failure[]; unsteady: string[]; quarantine: Quarantine } {
  const byKey = new Map<string, Failure[]>();
  for (const [at, { run, failures }] of outcomes.entries()) {
    // What fails only when it is run apart from the rest says nothing about the verifier's result.
    const isCounted = ({ key }: Failure): boolean => at === 0 || !run.isNarrowed || byKey.has(key) || key in known;
    for (const failure of failures.filter(isCounted))
      byKey.set(failure.key, [...(byKey.get(failure.key) ?? []), failure]);
  }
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
  const isWhole = !outcomes[0]?.run.isNarrowed;
  const flaky: Failure[] = [];
  for (const [key, entry] of Object.entries(quarantine)) {
    const hasPassed = passes.every((passed) => passed(entry.failure));
    const isGone = !hasPassed && !byKey.has(key) && outcomes.every(({ run }) => run.listsEveryTest && !run.isCutShort);
    if (entry.tree !== tree && ((hasPassed && outcomes.length > 1) || (isGone && isWhole))) delete quarantine[key];
    else if (!isGone) flaky.push(entry.failure);
  }
  return { failures, flaky, unsteady, quarantine };
}

/** Gives a function that says whether a run shows an earlier failure to have passed. */
export function passedIn({ run, failures }: Outcome): (failure: Failure) => boolean {
  const failed = new Set(failures.map(({ key }) => key));
  const passed = new Set(run.tests.filter(({ status }) => status === "passed").map(({ id }) => `${run.name}: ${id}`));
  const ranToTheEnd = !run.isCutShort && !run.hasUnnamedFailure;
  return ({ key, source, isWholeFile }: Failure): boolean => {
    const wouldBeListed = run.listsEveryTest && source === "test" && !isWholeFile;
    return passed.has(key) || (!wouldBeListed && !failed.has(key) && ranToTheEnd);
  };
}
