import { VERIFIER_KINDS, type Verifier } from "../core/config/verifiers.ts";
import { type Finding, isBlocking } from "../core/finding.ts";
import { sha256 } from "../core/hash.ts";
import { once } from "../core/lazy.ts";
import { applyPolicy } from "../core/policy.ts";
import { sortFindings } from "../gates/judge.ts";
import type { VerifierRun } from "../runners/results.ts";
import { kindOf } from "../runners/script.ts";
import { dutyFailure, type Failure } from "../verify/triage/failures.ts";
import { checkContract, hasContract } from "../workflow/contract/check.ts";
import { swappedVerifiers, unmetTargets } from "../workflow/ledger/declared-run-targets.ts";
import { type Assessment, isOwed, type Red, type State, type VerifyContext } from "./assessment.ts";
import type { BaselineResult } from "./baseline-run.ts";
import { inFixingOrder } from "./clusters.ts";
import { createMeasurer, type Job, type Measurement } from "./measure.ts";
import { missingTests } from "./missing-tests.ts";
import { assignOwners, isRepairable } from "./ownership.ts";
import { replayOnce } from "./replaying.ts";

/** What to measure, beside the gates' findings. */
export interface Plan {
  readonly jobs: readonly Job[];
  /** What is known to be left without evidence. */
  readonly unverified?: readonly string[];
  /** Whether to add replay, the contract and a declared run's targets, as the aggregate gate does. */
  readonly isAggregate: boolean;
  readonly contractFile?: string;
  readonly prd?: string;
}

interface Triage {
  readonly reds: readonly Red[];
  readonly redsBefore?: number;
  readonly findings: readonly Finding[];
  /** Why the verifier left part of its work undone, through no fault of the change. */
  readonly obstacle?: string;
}

/**
 * The aggregate gate: runs the verifiers, says whose each red is, and names the state of the work.
 * @spec s-4jdy26qgskassj7
 */
export async function assess(context: VerifyContext, plan: Plan): Promise<Assessment> {
  const { repo, config, change, run } = context;
  const measure = createMeasurer(context);
  const rank = ({ verifier }: Job): number => VERIFIER_KINDS.indexOf(kindOf(verifier));
  const measurements: Measurement[] = [];
  for (const job of plan.jobs.toSorted((one, other) => rank(one) - rank(other))) measurements.push(await measure(job));

  const forContract: Measurement[] = [];
  const measureCriterion = async (verifier: Verifier): Promise<VerifierRun> => {
    const same = measurements.find(
      (one) => one.verifier.run === verifier.run && one.verifier.cwd === verifier.cwd && !one.testFiles,
    );
    const measurement = same ?? (await measure({ verifier }));
    if (!same) forContract.push(measurement);
    return { ...measurement.run, isGreen: measurement.run.isGreen && measurement.flaky.length === 0 };
  };
  const terms = { repo, config, change, run, file: plan.contractFile, prd: plan.prd, measure: measureCriterion };
  const contract = plan.isAggregate && hasContract(terms) ? await checkContract(terms) : undefined;

  const triages: Triage[] = [];
  for (const measurement of measurements) triages.push(await triage(context, measurement));
  const runs = [...measurements, ...forContract].map((measurement) => measurement.run);
  const isLate = runs.some(({ fault }) => fault === "deadline");
  const duties = [
    ...(contract?.problems ?? []).map(({ kind, id, message, next }) =>
      dutyFailure("contract", `${kind} ${id}`, message, next),
    ),
    ...(run && plan.isAggregate ? [...swappedVerifiers(repo, run), ...unmetTargets(run, runs)] : []).map((sentence) =>
      dutyFailure("run", sentence.replace(/\.(?: .*)?$/, ""), sentence),
    ),
  ];
  const reds = [...triages.flatMap((one) => one.reds), ...(isLate ? [] : duties.map(asOwed))];

  // Replay can only tell something about tests that are green.
  const replayed =
    plan.isAggregate && !reds.some(isOwed) && !isLate ? await replayOnce(context, measurements) : undefined;
  const found = [...triages.flatMap((one) => one.findings), ...(replayed?.findings ?? [])];
  const fresh = applyPolicy(found, change, config, context.approvedBy);
  const findings = sortFindings([
    ...context.findings.filter(({ id }) => !fresh.some((one) => one.id === id)),
    ...fresh,
  ]);

  const late = forContract
    .filter((one) => one.run.fault === "deadline")
    .map(({ verifier }) => `${verifier.name} did not end before the deadline`);
  const obstacles = [...triages.flatMap(({ obstacle }) => obstacle ?? []), ...late, ...(replayed?.obstacles ?? [])];
  const isBlocked =
    obstacles.length > 0 ||
    reds.some((red) => red.owner === "environment" && (red.source === "run" || !isRepairable(red, context)));
  const isRed = reds.some(isOwed) || findings.some(isBlocking) || (plan.unverified ?? []).length > 0;
  const state: State = isRed
    ? "RED"
    : isBlocked
      ? "BLOCKED_BY_INFRA"
      : reds.length > 0
        ? "TASK_GREEN_WITH_BASELINE_RED"
        : "FULL_GREEN";
  const counted = triages.flatMap(({ redsBefore }) => redsBefore ?? []);
  return {
    state,
    runs,
    reds: inFixingOrder(reds),
    redsBefore:
      run?.baseline.redCount ?? (counted.length > 0 ? counted.reduce((sum, count) => sum + count) : undefined),
    findings,
    unverified: [...obstacles, ...(plan.unverified ?? [])],
    remarks: replayed?.remarks ?? [],
    contract,
    tree: sha256(measurements.map(({ key }) => key).join()).slice(0, 16),
  };
}

export function asOwed(failure: Failure): Red {
  return { ...failure, owner: "task", reason: "the task is not done without it" };
}

async function triage(context: VerifyContext, measurement: Measurement): Promise<Triage> {
  const { run, verifier, failures } = measurement;
  if (run.fault === "deadline")
    return { reds: [], findings: [], obstacle: `${verifier.name} did not end before the deadline` };
  const baselineOf = once(async () => (await import("./baseline-run.ts")).baselineOf(context, measurement));
  // Where every red is the task's, the baseline can only tell whether the environment is at fault.
  const isInQuestion = failures.some(({ environment }) => !context.claims.all || environment);
  const baseline: BaselineResult = isInQuestion ? await baselineOf() : { doubt: "the baseline was not run" };
  const reds = assignOwners(context, measurement, baseline);
  const redsBefore = baseline.run && baseline.failures.length;
  if (reds.some(isOwed)) return { reds, redsBefore, findings: [] };
  const isPartial = run.isCutShort && failures.length > 0 && !reds.some(({ source }) => source === "run");
  const obstacle = isPartial ? `${verifier.name} stopped at an old failure, so later tests did not run` : undefined;
  return { reds, redsBefore, obstacle, findings: await missingTests(context, measurement, baselineOf) };
}
