import { sha256 } from "../core/hash.ts";
import type { ReceiptPart } from "../core/receipt.ts";
import { editedGenerated } from "../verify/probes/checkout/generated.ts";
import { ignoredCode } from "../verify/probes/checkout/ignored.ts";
import { stashedWork } from "../verify/probes/checkout/stash.ts";
import { loadLanguages } from "../verify/probes/languages.ts";
import { type ProbeResults, runProbes } from "../verify/probes/probe.ts";
import type { ReplayOutcome, TurnFacts } from "../verify/probes/replay/outcomes.ts";
import { readSides } from "../verify/probes/replay/sides.ts";
import type { ProbeRequest } from "../verify/probes/request.ts";
import type { VerifyContext } from "./assessment.ts";
import { changedDependencies } from "./dependencies.ts";
import type { Measurement } from "./measure.ts";

export interface ProbeEvidence extends ReceiptPart {
  /** One for each deferred finding, and one for each edit that hid a red from the gates. */
  readonly outcomes: readonly ReplayOutcome[];
  /** What the deadline kept from being checked, each as a clause. */
  readonly obstacles: readonly string[];
}

/** What running the change in a scratch copy shows: replay, the new tests, quick mutation, and what green rests on. */
export async function probeChange(
  context: VerifyContext,
  measurements: readonly Measurement[],
  facts: TurnFacts,
): Promise<ProbeEvidence> {
  const { repo, config, change, findings, deadline, onProgress } = context;
  const hasOtherDependencies = changedDependencies(change, () => true) !== undefined;
  const request = {
    ...facts,
    repo,
    config,
    change,
    findings,
    deadline,
    onProgress,
    hasOtherDependencies,
    jobs: measurements,
  };
  const { outcomes, items, counts, isOutOfTime } = await runOnce(context, measurements, request);
  const languages = await loadLanguages();
  const fragile = [
    ...stashedWork(request),
    ...ignoredCode(request, languages),
    ...editedGenerated(request, readSides(change, languages)),
  ];
  const obstacles = isOutOfTime ? ["the old tests were not replayed before the deadline"] : [];
  return { outcomes, counts, obstacles, items: [...items, ...fragile] };
}

/** Runs the probes once for each pair of trees, so that an agent who is held does not wait for them again. */
async function runOnce(
  context: VerifyContext,
  measurements: readonly Measurement[],
  request: ProbeRequest,
): Promise<ProbeResults> {
  const { findings, deferred, askedForGreen, askedForRefactor, wasSeenFailing } = request;
  const cache = context.turn && measurements[0]?.cache;
  const trees = measurements.map((measurement) => [measurement.key, measurement.baselineKey()]);
  const asked = [
    askedForGreen,
    askedForRefactor,
    deferred.map((one) => [one.id, one.isUpdateAsked, wasSeenFailing?.(one)]),
  ];
  const key = sha256(JSON.stringify([trees, findings.map(({ id, level }) => id + level), asked]));
  const kept = cache?.read<ProbeResults & { key: string }>("probes");
  if (kept?.key === key) return kept;
  const results = await runProbes(request);
  if (!results.isOutOfTime) cache?.write("probes", { ...results, key });
  return results;
}
