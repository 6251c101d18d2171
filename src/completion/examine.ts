import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../core/errors.ts";
import type { Finding } from "../core/finding.ts";
import { applyPolicy } from "../core/policy.ts";
import type { ReceiptCounts, ReceiptItem, ReceiptPart } from "../core/receipt.ts";
import { oneLine } from "../core/text.ts";
import { languageOf } from "../languages/registry.ts";
import { coverageReceipt } from "../verify/coverage/receipt-part.ts";
import type { ReplayOutcome, TurnFacts } from "../verify/probes/replay/outcomes.ts";
import type { VerifierRun } from "../verify/run/run-verifier.ts";
import type { VerifyContext } from "./assessment.ts";
import type { Measurement } from "./measure.ts";
import { type ProbeEvidence, probeChange } from "./replaying.ts";

/** What the tests' result is worth. */
export interface Examination {
  /** The context's findings, each deferred one as replay decided it, and those that replay found. */
  readonly findings: readonly Finding[];
  readonly isReplayed: boolean;
  readonly items: readonly ReceiptItem[];
  readonly counts: ReceiptCounts;
  /** What kept replay from deciding, each as a clause. */
  readonly obstacles: readonly string[];
}

/** Gathers the receipt's evidence. All that runs code needs `isGreen`: on a red tree it would show nothing. */
export async function examineChange(
  context: VerifyContext,
  measurements: readonly Measurement[],
  facts: TurnFacts,
  isGreen: boolean,
): Promise<Examination> {
  const { change, config } = context;
  const runs = measurements.map(({ run }) => run);
  const probed: ReceiptPart & Partial<ProbeEvidence> = isGreen
    ? await orUnchecked("replay", () => probeChange(context, measurements, facts))
    : { items: [] };
  const hasCode = change.paths.some((path) => languageOf(path));
  const findHollow = async (): Promise<ReceiptPart> =>
    (await import("./hollow-work.ts")).hollowItems(context, measurements);
  const hasSpec = hasCode && existsSync(join(context.repo.root, config.spec));
  const proveRules = async (): Promise<ReceiptPart> =>
    (await import("../verify/rule-proof.ts")).proveRules({
      ...context,
      verifiers: measurements.map(({ verifier }) => verifier),
      reported: runs.flatMap(({ tests }) => tests),
      isKept: context.cacheOwner === "hooks",
    });
  const parts: ReceiptPart[] = [
    isGreen && hasCode ? await orUnchecked("reading the new code", findHollow) : { items: [] },
    isGreen ? await orUnchecked("coverage", () => coverageReceipt(change, config, runs)) : { items: [] },
    probed,
    isGreen && hasSpec ? await orUnchecked("proving the rules", proveRules) : { items: [] },
  ];
  return {
    findings: withOutcomes(context, probed.outcomes ?? []),
    isReplayed: probed.outcomes !== undefined,
    items: withoutRepeats(parts.flatMap(({ items }) => items)),
    counts: Object.assign({ tests: passedTests(runs) }, ...parts.map(({ counts }) => counts)),
    obstacles: probed.obstacles ?? [],
  };
}

/** Applies the config's levels and the approvals to findings that running the tests brought up. */
export function withPolicy({ change, config, approvedBy }: VerifyContext, findings: readonly Finding[]): Finding[] {
  return applyPolicy(findings, change, config, approvedBy);
}

function withOutcomes(context: VerifyContext, outcomes: readonly ReplayOutcome[]): Finding[] {
  const known = new Map(context.findings.map((finding) => [finding.id, finding]));
  for (const { finding, holds, verdict } of outcomes) {
    const original = known.get(finding.id);
    // What `gate` could not replay still needs its approval. Only the hooks know enough of the turn to let it pass.
    if (original && !holds && verdict === "unchecked") continue;
    known.delete(finding.id);
    const decided = holds
      ? withPolicy(context, [{ ...finding, ruling: undefined }])
      : [{ ...finding, level: "note", ruling: "deferred" } as const];
    for (const one of decided) known.set(one.id, one);
  }
  return [...known.values()];
}

/** Two verifiers may run the same test, which counts once. */
function passedTests(runs: readonly VerifierRun[]): number {
  const seen = new Set<string>();
  let total = 0;
  for (const { tests, counts } of runs) {
    const ids = tests.flatMap(({ id, status }) => (status === "passed" ? id : []));
    total += counts.passed - ids.filter((id) => seen.has(id)).length;
    for (const id of ids) seen.add(id);
  }
  return total;
}

/** A fault in one source of evidence must not cost the verifiers' verdict. */
export async function orUnchecked<Part extends ReceiptPart>(
  source: string,
  gather: () => Part | Promise<Part>,
): Promise<Part | ReceiptPart> {
  try {
    return await gather();
  } catch (error) {
    return { items: [{ kind: "unchecked", detail: `${source} failed: ${oneLine(messageOf(error))}` }] };
  }
}

/** Several sources can doubt one test or function. The first of them says why. */
function withoutRepeats(items: readonly ReceiptItem[]): ReceiptItem[] {
  const keyOf = ({ kind, path, test, function: name, findingId }: ReceiptItem): string =>
    JSON.stringify([kind === "test-added" ? "test-proves-nothing" : kind, path, test, name, findingId]);
  const doubted = new Set(items.filter(({ kind }) => kind === "test-proves-nothing").map(keyOf));
  const seen = new Set<string>();
  return items.filter((item) => {
    if (item.kind === "test-added") return !doubted.has(keyOf(item));
    return item.kind !== "test-proves-nothing" || seen.size < seen.add(keyOf(item)).size;
  });
}
