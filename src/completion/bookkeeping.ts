import type { Repo } from "../repo/locate.ts";
import type { VerifierRun } from "../runners/results.ts";
import { recordRound } from "../workflow/ledger/run-events.ts";
import { type Observation, remember } from "../workflow/memory/memory.ts";
import { type Assessment, mustFix } from "./assessment.ts";

/** Enters a measurement in the declared run's ledger and the debug memory. Gives what fixed its reds before, by key. */
export async function noteAssessment(
  repo: Repo,
  assessment: Assessment,
  source: "stop" | "verify" | "gate",
): Promise<ReadonlyMap<string, string>> {
  const { runs, reds, state } = assessment;
  if (runs.length === 0) return new Map();
  const toFix = reds.filter(mustFix);
  const quarantined = reds.filter(({ owner }) => owner === "flaky").map(({ title }) => title);
  const isWhole = runs.every(({ isNarrowed }) => !isNarrowed);
  const counted = reds.filter(({ owner }) => owner !== "flaky");
  await unlessFaulty(() =>
    recordRound(repo, {
      source,
      redCount: counted.length,
      reds: counted.map(({ title }) => title),
      isWhole,
      state,
      quarantined,
    }),
  );
  const observe = (run: VerifierRun): Observation => ({
    verifier: run.name,
    failures: toFix.filter(({ verifier }) => verifier === run.name),
    hasPassed: (key: string): boolean =>
      !reds.some((red) => red.key === key) &&
      (run.isGreen || run.tests.some(({ id, status }) => status === "passed" && `${run.name}: ${id}` === key)),
  });
  return (await unlessFaulty(() => remember(repo, runs.map(observe)))) ?? new Map();
}

/** Records must not cost the verdict, as on a full disk or in a read-only tree. */
export async function unlessFaulty<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}
