import { availableParallelism } from "node:os";
import type { Config } from "../../../core/config/schema.ts";
import type { Change } from "../../../core/tree.ts";
import type { Mutation } from "../../../languages/mutations.ts";
import { workingTree } from "../../../repo/trees.ts";
import { withVerifierCopy } from "../copy.ts";
import { type ProbeSetting, runsTests, settingFor } from "../setting.ts";
import type { Target } from "../targets.ts";
import { type MutationPlan, planChange, planTarget } from "./plan.ts";
import { hasKill, type MutationReport, reportOf, type Tally } from "./results.ts";
import { createWorker, type Worker } from "./worker.ts";

export interface MutationRequest extends ProbeSetting {
  /** These go before the config's. */
  readonly limits?: Partial<Config["mutation"]>;
  /** This job's share of the mutants. `index` starts at 1. */
  readonly shard?: { readonly index: number; readonly count: number };
  readonly onProgress?: (done: number, total: number) => void;
}

interface Job {
  readonly tally: Tally;
  readonly mutation: Mutation;
  /** Another shard's. It is tried only to find a first kill, so that no shard calls a live target dead. */
  readonly isBorrowed: boolean;
}

/** Mutates whole files or declarations. Throws a UserError for a missing target, or tests that are red unmutated. */
export async function mutateTargets(request: MutationRequest, targets: readonly Target[]): Promise<MutationReport> {
  const tree = workingTree(request.repo);
  const plans = targets.map((target) => planTarget(tree, target));
  return await runPlans(request, plans);
}

/** Mutates the lines of source that a change adds or alters. */
export async function mutateChange(request: MutationRequest, change: Change): Promise<MutationReport> {
  return await runPlans(request, planChange(change, request.config.ignore));
}

async function runPlans(request: MutationRequest, plans: readonly MutationPlan[]): Promise<MutationReport> {
  const startedAt = Date.now();
  const given = Object.entries(request.limits ?? {}).filter(([, value]) => value !== undefined);
  const limits = { ...request.config.mutation, ...Object.fromEntries(given) };
  const deadline = startedAt + limits.budgetSeconds * 1000;
  const { index, count } = request.shard ?? { index: 1, count: 1 };
  const tallies = plans.map((plan, offset): Tally => {
    const own = plan.mutations.filter((_, place) => (place + offset) % count === index - 1);
    return { plan, own, statuses: new Map(), isUnreached: false };
  });
  const jobs = jobsOf(tallies);
  const total = jobs.filter(({ isBorrowed }) => !isBorrowed).length;
  const checked = new Set<Tally>();
  let done = 0;

  const work = async (worker: Worker): Promise<void> => {
    let lastKilled: MutationPlan | undefined;
    for (let job = jobs.shift(); job && Date.now() < deadline; job = jobs.shift()) {
      const { tally, mutation, isBorrowed } = job;
      if (isBorrowed && hasKill(tally)) continue;
      await worker.requireGreen(tally.plan);
      const status = tally.isUnreached ? "survived" : await worker.test(tally.plan, mutation, deadline);
      if (status) tally.statuses.set(mutation, status);
      if (status === "killed" || status === "survived") lastKilled = status === "killed" ? tally.plan : undefined;
      if (!isBorrowed) request.onProgress?.(++done, total);
      // A kill proves that the copy is what the tests run. Failing that, one broken run may save all the rest.
      if (tally.statuses.size >= 2 && !hasKill(tally) && !checked.has(tally) && checked.add(tally)) {
        tally.isUnreached = !(await worker.isReached(tally.plan));
      }
    }
    // Tests that have gone red for good would kill every mutant from then on.
    if (lastKilled) await worker.requireGreen(lastKilled, { again: true });
  };

  const isParallel = request.verifiers.filter(runsTests).every(({ parallel }) => parallel);
  const workers = Math.min(limits.workers ?? (isParallel ? availableParallelism() : 1), jobs.length);
  const setting = settingFor(
    request,
    plans.map(({ path }) => path),
  );
  const endings = await Promise.allSettled(
    Array.from({ length: workers }, () =>
      withVerifierCopy(setting, {}, (copy) => work(createWorker(copy, request, limits.timeoutSeconds))).finally(() =>
        jobs.splice(0),
      ),
    ),
  );
  for (const ending of endings) if (ending.status === "rejected") throw ending.reason;
  return reportOf(tallies, limits.minScore, Date.now() - startedAt);
}

/** The targets take turns, so that the budget is shared among them. */
function jobsOf(tallies: readonly Tally[]): Job[] {
  return tallies
    .flatMap((tally) => {
      const own = new Set(tally.own);
      return tally.plan.mutations.map((mutation, turn) => ({ tally, mutation, turn, isBorrowed: !own.has(mutation) }));
    })
    .sort((one, other) => Number(one.isBorrowed) - Number(other.isBorrowed) || one.turn - other.turn);
}
