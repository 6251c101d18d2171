import { memoize } from "../../core/lazy.ts";
import type { ReceiptPart } from "../../core/receipt.ts";
import type { ChangedTest } from "../../gates/anticheat/tests/fates.ts";
import { changesBeyondComments } from "../../languages/changes.ts";
import { narrowCommand } from "../../runners/narrowing/narrow.ts";
import { isCode, isProse, isTouched } from "../affected/scope.ts";
import { checkWithoutCache, isReplayedLog } from "./checkout/task-cache.ts";
import { checkList, planLists } from "./deciding-lists.ts";
import { type FunctionPlan, mutateFunctions, planFunctions } from "./mutation/changed-functions.ts";
import { checkOnOldSource } from "./new-tests/old-source.ts";
import type { ChangeReading } from "./reading.ts";
import type { ProbeRequest, VerifiedJob } from "./request.ts";
import { hasPassed, refOf } from "./results.ts";
import { runsTests } from "./setting.ts";
import type { RunnerOf } from "./tasks.ts";

/** A run in the scratch copy that only adds to the receipt. */
export interface Check {
  /** What it checks, as a noun phrase. */
  readonly subject: string;
  readonly jobs: readonly VerifiedJob[];
  /** `startedAt` is when the first check began. */
  run(runnerOf: RunnerOf, startedAt: number): Promise<ReceiptPart>;
}

/** What one check may take, unless the verifier itself took longer. */
export const CHECK_MS = 30_000;
/** A verifier that cannot be narrowed runs again for the receipt's sake only if it is as quick as this. */
const QUICK_RUN_MS = 3000;
/** The quick mutation check ends when the checks have taken this share of the tests' own time. */
const MUTATION_SHARE = 0.2;

/** The most telling come first. */
export async function planChecks(request: ProbeRequest, reading: ChangeReading): Promise<Check[]> {
  const { change } = request;
  const sources = change.paths.filter(
    (path) => reading.sides.touchesSource(path) && !isProse(path) && changesBeyondComments(change, path),
  );
  const tested = { ...request, jobs: request.jobs.filter(({ verifier }) => runsTests(verifier)) };
  return [
    ...cacheChecks(tested, reading, sources.filter(isCode)),
    ...(await listChecks(request, reading)),
    ...(sources.length > 0 ? await newTestChecks(tested, reading) : []),
    ...(request.config.mutation.quickSeconds > 0 ? await mutationChecks(tested, reading) : []),
  ];
}

function cacheChecks(
  { change, jobs }: ProbeRequest,
  { baseline, currentOf }: ChangeReading,
  code: readonly string[],
): Check[] {
  return jobs
    .filter(({ run, verifier }) => isReplayedLog(run) && isTouched(verifier, change.after, code))
    .map((job) => ({
      subject: `the cached result of ${job.verifier.name}`,
      jobs: [job],
      run: async (runnerOf: RunnerOf): Promise<ReceiptPart> => ({
        items: await checkWithoutCache(runnerOf(job), {
          current: currentOf(job),
          baseline,
          deadline: deadlineFor(job),
        }),
      }),
    }));
}

async function listChecks(request: ProbeRequest, { sides, changedTests, currentOf }: ChangeReading): Promise<Check[]> {
  const checks: Check[] = [];
  for (const plan of planLists(request, sides)) {
    const { job } = plan;
    const files = plan.tests?.flatMap(({ file }) => file ?? []);
    if (runsTests(job.verifier) && !(await isAffordable(request, job, files))) continue;
    const run = async (runnerOf: RunnerOf): Promise<ReceiptPart> => ({
      items: await checkList(plan, {
        runner: runnerOf(job),
        current: currentOf(job),
        changedTests,
        deadline: deadlineFor(job),
      }),
    });
    checks.push({ subject: `the edit to ${plan.item.path}`, jobs: [job], run });
  }
  return checks;
}

async function newTestChecks(request: ProbeRequest, reading: ChangeReading): Promise<Check[]> {
  const checks: Check[] = [];
  const taken = new Set<ChangedTest>();
  for (const job of request.jobs.filter(({ run }) => run.runners.length > 0)) {
    const tests = passingIn(request, reading, job).filter((test) => !taken.has(test));
    const files = tests.map(({ path }) => path);
    if (tests.every(({ was }) => was) || !(await isAffordable(request, job, files))) continue;
    for (const test of tests) taken.add(test);
    const run = (runnerOf: RunnerOf): Promise<ReceiptPart> =>
      checkOnOldSource({
        request,
        runner: runnerOf(job),
        oldSource: reading.oldSource,
        tests,
        deadline: deadlineFor(job),
      });
    checks.push({ subject: "the new tests", jobs: [job], run });
  }
  return checks;
}

async function mutationChecks(request: ProbeRequest, reading: ChangeReading): Promise<Check[]> {
  const plans: FunctionPlan[] = [];
  for (const plan of planFunctions(request, request.jobs)) {
    const fits = await Promise.all(plan.reaching.map(({ job, files }) => isAffordable(request, job, files)));
    if (fits.every(Boolean)) plans.push(plan);
  }
  const testsMs = request.jobs.reduce((sum, { run }) => sum + run.durationMs, 0);
  const budgetMs = Math.max(request.config.mutation.quickSeconds * 1000, MUTATION_SHARE * testsMs);
  const jobs = [...new Set(plans.flatMap(({ reaching }) => reaching.map(({ job }) => job)))];
  const changedTestsOf = memoize((job: VerifiedJob) => passingIn(request, reading, job));
  const run = (runnerOf: RunnerOf, startedAt: number): Promise<ReceiptPart> =>
    mutateFunctions({ plans, runnerOf, currentOf: reading.currentOf, changedTestsOf, deadline: startedAt + budgetMs });
  return plans.length > 0 ? [{ subject: "the changed functions", jobs, run }] : [];
}

/** The new and edited tests that pass in a verifier's run. */
function passingIn({ change }: ProbeRequest, reading: ChangeReading, job: VerifiedJob): ChangedTest[] {
  return reading.changedTests.filter(
    (test) => isTouched(job.verifier, change.after, [test.path]) && hasPassed(reading.currentOf(job), refOf(test)),
  );
}

async function isAffordable(
  { repo }: ProbeRequest,
  { verifier, run }: VerifiedJob,
  files?: readonly string[],
): Promise<boolean> {
  if (run.durationMs <= QUICK_RUN_MS) return true;
  return files !== undefined && (await narrowCommand(verifier, repo.root, { files })) !== undefined;
}

function deadlineFor({ run }: VerifiedJob): number {
  return Date.now() + Math.max(CHECK_MS, run.durationMs);
}
