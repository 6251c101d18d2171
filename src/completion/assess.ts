import { VERIFIER_KINDS, type Verifier } from "../core/config/verifiers.ts";
import { isBlocking } from "../core/finding.ts";
import { sha256 } from "../core/hash.ts";
import type { ReceiptItem } from "../core/receipt.ts";
import { sortFindings } from "../gates/judge.ts";
import { kindOf } from "../runners/invocations.ts";
import type { VerifierRun } from "../runners/results.ts";
import type { TurnFacts } from "../verify/probes/replay/outcomes.ts";
import { dutyFailure, type Failure } from "../verify/triage/failures.ts";
import { type ContractCheck, checkContract, hasContract } from "../workflow/contract/check.ts";
import { swappedVerifiers, unmetTargets } from "../workflow/ledger/declared-run-targets.ts";
import { type Assessment, asTaskRed, mustFix, type Red, type State, type VerifyContext } from "./assessment.ts";
import { inFixingOrder } from "./clusters.ts";
import { examineChange, withPolicy } from "./examine.ts";
import { createMeasurer, type Job, type Measurement } from "./measure.ts";
import { isRepairable } from "./ownership.ts";
import { type Triage, triage } from "./triage.ts";

/** What to measure, beside the gates' findings. */
export interface Plan {
  readonly jobs: readonly Job[];
  /** What is known to be left without evidence. */
  readonly unverified?: readonly string[];
  /** Adds the contract, a declared run's targets, replay and the receipt's evidence. `verify` leaves it out. */
  readonly aggregate?: {
    readonly facts: TurnFacts;
    readonly contractFile?: string;
    readonly prd?: string;
    /** The receipt's items that the caller knows of. */
    readonly items?: readonly ReceiptItem[];
    /** Runs no contract, as when the verifiers are paused. */
    readonly skipsContract?: boolean;
  };
  /** Runs the baseline whole, to count its reds. Otherwise only the failed tests run there. */
  readonly countsOldReds?: boolean;
}

/**
 * The aggregate gate: runs the verifiers, says whose each red is, and names the state of the work.
 * @spec s-4jdy26qgskassj7
 */
export async function assess(context: VerifyContext, plan: Plan): Promise<Assessment> {
  const { config, run } = context;
  const { aggregate } = plan;
  const measure = createMeasurer(context);
  const rank = ({ verifier }: Job): number => VERIFIER_KINDS.indexOf(kindOf(verifier));
  const measurements: Measurement[] = [];
  for (const job of plan.jobs.toSorted((one, other) => rank(one) - rank(other))) measurements.push(await measure(job));
  const { contract, criteriaRuns } = await measureContract(context, plan, measurements, measure);

  const triages: Triage[] = [];
  for (const measurement of measurements) triages.push(await triage(context, measurement, plan.countsOldReds === true));
  const runs = [...measurements.map((measurement) => measurement.run), ...criteriaRuns];
  const isLate = runs.some(({ fault }) => fault === "deadline");
  const isMeasured = aggregate !== undefined && !aggregate.skipsContract && !isLate;
  const unmet = isMeasured ? unmetRequirements(context, contract, runs) : [];
  const failing = [...triages.flatMap((one) => one.reds), ...unmet.map(asTaskRed)];

  const missing = withPolicy(
    context,
    triages.flatMap((one) => one.findings),
  );
  const isGreen = !failing.some(mustFix) && !isLate;
  const examined = aggregate && (await examineChange(context, measurements, aggregate.facts, isGreen));
  const findings = sortFindings([...(examined?.findings ?? context.findings), ...missing]);
  const items = [...(examined?.items ?? []), ...(aggregate?.items ?? [])];
  const held = items.filter(({ kind }) => config.receipt.hold.includes(kind));
  const reds = inFixingOrder([...failing, ...held.map(asHeldItem).map(asTaskRed)]);

  const obstacles = [
    ...triages.flatMap(({ obstacle }) => obstacle ?? []),
    ...criteriaRuns.flatMap(({ name, fault }) =>
      fault === "deadline" ? `${name} did not end before the deadline` : [],
    ),
    ...(examined?.obstacles ?? []),
  ];
  const isUnfinished = findings.some(isBlocking) || (plan.unverified ?? []).length > 0;
  const counted = triages.flatMap(({ redsBefore }) => redsBefore ?? []);
  return {
    state: isUnfinished ? "RED" : stateOf(context, reds, obstacles),
    runs,
    reds,
    redsBefore:
      run?.baseline.redCount ?? (counted.length > 0 ? counted.reduce((sum, count) => sum + count) : undefined),
    findings,
    isReplayed: examined?.isReplayed,
    unverified: [...obstacles, ...(plan.unverified ?? [])],
    remarks: [],
    items,
    counts: examined?.counts ?? {},
    contract,
    tree: sha256(measurements.map(({ key }) => key).join()).slice(0, 16),
  };
}

function stateOf(context: VerifyContext, reds: readonly Red[], obstacles: readonly string[]): State {
  if (reds.some(mustFix)) return "RED";
  const blocks = (red: Red): boolean =>
    red.owner === "environment" && (red.source === "run" || !isRepairable(red, context));
  if (obstacles.length > 0 || reds.some(blocks)) return "BLOCKED_BY_INFRA";
  return reds.length > 0 ? "TASK_GREEN_WITH_BASELINE_RED" : "FULL_GREEN";
}

/** Checks the contract, if there is one. A criterion that runs the same command as a verifier takes its result. */
async function measureContract(
  { repo, config, change, run }: VerifyContext,
  { aggregate }: Plan,
  measurements: readonly Measurement[],
  measure: (job: Job) => Promise<Measurement>,
): Promise<{ contract?: ContractCheck; criteriaRuns: VerifierRun[] }> {
  const criteriaRuns: VerifierRun[] = [];
  const measureCriterion = async (verifier: Verifier): Promise<VerifierRun> => {
    const same = measurements.find(
      (one) => one.verifier.run === verifier.run && one.verifier.cwd === verifier.cwd && !one.testFiles,
    );
    const measurement = same ?? (await measure({ verifier }));
    if (!same) criteriaRuns.push(measurement.run);
    return { ...measurement.run, isGreen: measurement.run.isGreen && measurement.flaky.length === 0 };
  };
  if (!aggregate || aggregate.skipsContract) return { criteriaRuns };
  const { contractFile: file, prd } = aggregate;
  const terms = { repo, config, change, run, file, prd, measure: measureCriterion };
  return { contract: hasContract(terms) ? await checkContract(terms) : undefined, criteriaRuns };
}

/** What the contract and the declared run ask for and do not have. */
function unmetRequirements(
  { repo, run }: VerifyContext,
  contract: ContractCheck | undefined,
  runs: readonly VerifierRun[],
): Failure[] {
  return [
    ...(contract?.problems ?? []).map(({ kind, id, message, next }) =>
      dutyFailure("contract", `${kind} ${id}`, message, next),
    ),
    ...(run ? [...swappedVerifiers(repo, run), ...unmetTargets(run, runs)] : []).map((sentence) =>
      dutyFailure("run", sentence.replace(/\.(?: .*)?$/, ""), sentence),
    ),
  ];
}

/** A receipt's item that the config turns into a red. */
function asHeldItem({ kind, path, line, test, rule, detail, function: name }: ReceiptItem): Failure {
  const title = [kind, name ? `${name}()` : (test ?? rule ?? path)].filter(Boolean).join(" ");
  const message = [path && `${path}${line ? `:${line}` : ""}`, detail].filter(Boolean).join(": ");
  return dutyFailure("receipt", title, message, `The project's config ("receipt.hold") does not accept ${kind}.`);
}
