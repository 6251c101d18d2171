import type { Finding } from "../core/finding.ts";
import { sha256 } from "../core/hash.ts";
import type { ReceiptPart } from "../core/receipt.ts";
import { oneLine } from "../core/text.ts";
import type { ReplayOutcome, TurnFacts } from "../verify/probes/replay/outcomes.ts";
import { needsReplay, replay } from "../verify/probes/replay.ts";
import type { VerifyContext } from "./assessment.ts";
import { changedDependencies } from "./dependencies.ts";
import type { Measurement } from "./measure.ts";

export interface Replayed {
  /** Before policy. */
  readonly findings: readonly Finding[];
  readonly obstacles: readonly string[];
  readonly remarks: readonly string[];
}

/** Runs the baseline's tests on the new source, once for each pair of trees. */
export async function replayOnce(
  context: VerifyContext,
  measurements: readonly Measurement[],
): Promise<Replayed | undefined> {
  const { repo, config, change, findings, deadline, onProgress, turn } = context;
  const cache = measurements[0]?.cache;
  if (!cache || !config.replay || !needsReplay(change)) return undefined;
  const trees = measurements.map((measurement) => [measurement.key, measurement.baselineKey()]);
  const key = sha256(JSON.stringify([trees, findings.map(({ id, level }) => id + level)]));
  const kept = turn && cache.read<Replayed & { key: string }>("replay");
  if (kept?.key === key) return kept;

  const result = await replay({
    repo,
    config,
    change,
    findings,
    deadline,
    onProgress,
    verifiers: measurements.map(({ verifier }) => verifier),
    currentRuns: measurements.map(({ run }) => run),
    hasOtherDependencies: changedDependencies(change, () => true) !== undefined,
  });
  const vacuous = result.greenOnBoth.map(
    ({ path, title }) => `${path} "${oneLine(title, 60)}" passes without the source change too`,
  );
  const replayed = {
    findings: result.findings,
    obstacles: result.isOutOfTime ? ["the old tests were not replayed before the deadline"] : [],
    remarks: [...vacuous, ...result.unknown.map((sentence) => sentence.replace(/\.$/, ""))],
  };
  if (!result.isOutOfTime) cache.write("replay", { ...replayed, key });
  return replayed;
}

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
  const { findings = [], obstacles = [], remarks = [] } = (await replayOnce(context, measurements)) ?? {};
  const others = facts.deferred.filter(({ id }) => !findings.some((one) => one.id === id));
  const outcomes = [
    ...findings.map((finding): ReplayOutcome => {
      const holds = finding.level !== "note";
      return { finding, holds, verdict: holds ? "masked" : "behaviour-changed" };
    }),
    ...others.map((finding): ReplayOutcome => ({ finding, verdict: "unchecked", holds: false })),
  ];
  return { outcomes, obstacles, items: remarks.map((detail) => ({ kind: "note", detail })) };
}
