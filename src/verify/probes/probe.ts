import { NO_HINTS } from "../../core/gate.ts";
import { memoize, once } from "../../core/lazy.ts";
import type { ReceiptCounts, ReceiptItem, ReceiptPart } from "../../core/receipt.ts";
import { type ChangedTest, changedTests, oldFormsOf } from "../../gates/anticheat/tests/fates.ts";
import { changesBeyondComments } from "../../languages/changes.ts";
import { baselineEdits } from "../../repo/scratch/copy.ts";
import { NoSafeCopy } from "../../repo/scratch/facts.ts";
import { narrowCommand } from "../../runners/narrowing/narrow.ts";
import { isCode, isProse, isTouched } from "../affected/scope.ts";
import { checkWithoutCache, isReplayedLog } from "./checkout/task-cache.ts";
import { type VerifierCopy, withVerifierCopy } from "./copy.ts";
import { type CopyRunner, createCopyRunner, OutOfTime } from "./copy-runner.ts";
import { checkList, planLists } from "./deciding-lists.ts";
import { loadLanguages } from "./languages.ts";
import { type FunctionPlan, mutateFunctions, planFunctions } from "./mutation/changed-functions.ts";
import { checkOnOldSource, itemOf } from "./new-tests/old-source.ts";
import { createCollectionCheck } from "./new-tests/uncollected.ts";
import { conclude } from "./replay/findings.ts";
import { createGoneFinder, restoringEdits } from "./replay/gone.ts";
import { readInterface } from "./replay/interface.ts";
import { type ChangeReading, type Replayed, replayOldTests } from "./replay/old-tests.ts";
import type { ReplayOutcome } from "./replay/outcomes.ts";
import { planReplay } from "./replay/plan.ts";
import { readSides, type Sides } from "./replay/sides.ts";
import type { ProbeRequest, VerifiedJob } from "./request.ts";
import { hasPassed, type RunResults, refOf, resultsOf } from "./results.ts";
import { runsTests } from "./setting.ts";

export interface ProbeResults extends ReceiptPart {
  /** One for each deferred finding, and one for each edit that hid a red from the gates. */
  readonly outcomes: readonly ReplayOutcome[];
  /** The deadline cut replay short. */
  readonly isOutOfTime: boolean;
}

/** Something to do in the scratch copy. */
interface Task {
  readonly jobs: readonly VerifiedJob[];
  run(runnerOf: (job: VerifiedJob) => CopyRunner): Promise<void>;
  /** Told why it could not be done, as a clause. */
  giveUp(reason: string): void;
}

/** A verifier that cannot be narrowed runs again for the receipt's sake only if it is as quick as this. */
const QUICK_RUN_MS = 3000;
/** What one check that only adds to the receipt may take, unless the verifier itself took longer. */
const CHECK_MS = 30_000;
/** The quick mutation check ends when the probes have taken this share of the tests' own time. */
const MUTATION_SHARE = 0.2;

/** Replay, the new tests on the old source, the lists that decide green and quick mutation, all in one scratch copy. */
export async function runProbes(request: ProbeRequest): Promise<ProbeResults> {
  const { change, config } = request;
  const languages = await loadLanguages();
  const sides = readSides(change, languages);
  const reading = readChange(request, sides, readInterface(change, sides, languages));
  const currentOf = memoize(({ run, verifier }: VerifiedJob) =>
    resultsOf(run, verifier, request.repo.root, run.runners.length === 0),
  );
  const jobs = config.replay ? request.jobs.filter(({ verifier }) => verifier.scratch !== false) : [];

  const replays: Replayed[] = [];
  let isOutOfTime = false;
  const replayTasks = jobs.flatMap((job): Task[] => {
    const plan = runsTests(job.verifier) ? planReplay(request, job, sides, languages) : undefined;
    if (!plan) return [];
    const run = async (runnerOf: (job: VerifiedJob) => CopyRunner): Promise<void> => {
      replays.push(await replayOldTests({ request, reading, plan, runner: runnerOf(job), current: currentOf(job) }));
    };
    const giveUp = (doubt: string): void => {
      isOutOfTime ||= Date.now() >= request.deadline;
      replays.push({ ofFindings: new Map(), others: [], doubt });
    };
    return [{ jobs: [job], run, giveUp }];
  });
  const parts: ReceiptPart[] = [];
  const receiptTasks = await planReceiptTasks({ ...request, jobs }, { sides, reading, currentOf }, parts);
  const copyDeadline = replayTasks.length > 0 ? request.deadline : Math.min(request.deadline, Date.now() + CHECK_MS);
  await runTasks(request, [...replayTasks, ...receiptTasks], copyDeadline);

  const hasTests = request.jobs.some(({ verifier }) => runsTests(verifier));
  const fallback = !hasTests
    ? "no verifier ran its old form"
    : jobs.length === 0
      ? "replay is turned off"
      : "the verifiers do not run its old form";
  const { outcomes, items } = conclude(request, reading, replays, fallback);
  const all = [{ items }, ...parts];
  return { outcomes, isOutOfTime, ...withNewTests(request, reading, currentOf, all) };
}

function readChange(request: ProbeRequest, sides: Sides, reader: ChangeReading["interface"]): ChangeReading {
  const { change, config, deferred } = request;
  const forms = deferred.length > 0 ? oldFormsOf(change, { config, moment: "stop", hints: NO_HINTS }) : [];
  return {
    oldForms: new Map([...forms].filter(([id]) => deferred.some((finding) => finding.id === id))),
    changedTests: changedTests(change).filter(({ isSkipped }) => !isSkipped),
    interface: reader,
    baseline: baselineEdits(change),
    oldSource: sides.oldSourceEdits(),
    restoring: once(() => restoringEdits(change, sides)),
    goneOf: createGoneFinder(change, sides),
  };
}

interface Knowledge {
  readonly sides: Sides;
  readonly reading: ChangeReading;
  currentOf(job: VerifiedJob): RunResults;
}

/** The checks that only add to the receipt, the most telling first. Each adds its part to `parts`. */
async function planReceiptTasks(request: ProbeRequest, known: Knowledge, parts: ReceiptPart[]): Promise<Task[]> {
  const { change, config, repo } = request;
  const { sides, reading, currentOf } = known;
  const testJobs = request.jobs.filter(({ verifier }) => runsTests(verifier));
  const passingIn = memoize((job: VerifiedJob): ChangedTest[] =>
    reading.changedTests.filter(
      (test) => isTouched(job.verifier, change.after, [test.path]) && hasPassed(currentOf(job), refOf(test)),
    ),
  );
  const isAffordable = async ({ verifier, run }: VerifiedJob, files: readonly string[] | undefined): Promise<boolean> =>
    run.durationMs <= QUICK_RUN_MS ||
    (files !== undefined && (await narrowCommand(verifier, repo.root, { files })) !== undefined);
  const deadlineFor = ({ run }: VerifiedJob): number => Date.now() + Math.max(CHECK_MS, run.durationMs);
  let startedAt: number | undefined;
  const tasks: Task[] = [];
  const add = (
    subject: string,
    jobs: readonly VerifiedJob[],
    check: (...args: Parameters<Task["run"]>) => Promise<ReceiptPart>,
  ): void => {
    const run: Task["run"] = async (runnerOf) => {
      startedAt ??= Date.now();
      parts.push(await check(runnerOf));
    };
    tasks.push({
      jobs,
      run,
      giveUp: (reason) => parts.push({ items: [{ kind: "note", detail: `${subject} went unchecked: ${reason}` }] }),
    });
  };

  const sources = change.paths.filter(
    (path) => sides.touchesSource(path) && !isProse(path) && changesBeyondComments(change, path),
  );
  for (const job of testJobs) {
    if (!isReplayedLog(job.run) || !isTouched(job.verifier, change.after, sources.filter(isCode))) continue;
    add(`the cached result of ${job.verifier.name}`, [job], async (runnerOf) => ({
      items: await checkWithoutCache(runnerOf(job), {
        current: currentOf(job),
        baseline: reading.baseline,
        deadline: deadlineFor(job),
      }),
    }));
  }
  for (const plan of planLists(request, sides)) {
    const { job } = plan;
    if (runsTests(job.verifier) && !plan.tests && !(await isAffordable(job, undefined))) continue;
    add(`the edit to ${plan.item.path}`, [job], async (runnerOf) => {
      const setting = { runner: runnerOf(job), current: currentOf(job), changedTests: reading.changedTests };
      return { items: await checkList(plan, { ...setting, deadline: deadlineFor(job) }) };
    });
  }
  const taken = new Set<ChangedTest>();
  for (const job of sources.length > 0 ? testJobs : []) {
    const tests = passingIn(job).filter((test) => !taken.has(test));
    if (job.run.runners.length === 0 || tests.every(({ was }) => was)) continue;
    if (
      !(await isAffordable(
        job,
        tests.map(({ path }) => path),
      ))
    )
      continue;
    for (const test of tests) taken.add(test);
    add("the new tests", [job], (runnerOf) =>
      checkOnOldSource({
        request,
        runner: runnerOf(job),
        oldSource: reading.oldSource,
        tests,
        deadline: deadlineFor(job),
      }),
    );
  }
  const plans: FunctionPlan[] = [];
  for (const plan of config.mutation.quickSeconds > 0 ? planFunctions(request, testJobs) : []) {
    const fits = await Promise.all(plan.reaching.map(({ job, files }) => isAffordable(job, files)));
    if (fits.every(Boolean)) plans.push(plan);
  }
  if (plans.length > 0) {
    const testsMs = testJobs.reduce((sum, { run }) => sum + run.durationMs, 0);
    const budgetMs = Math.max(config.mutation.quickSeconds * 1000, MUTATION_SHARE * testsMs);
    const jobs = [...new Set(plans.flatMap(({ reaching }) => reaching.map(({ job }) => job)))];
    add("the changed functions", jobs, (runnerOf) =>
      mutateFunctions({ plans, runnerOf, currentOf, changedTestsOf: passingIn, deadline: (startedAt ?? 0) + budgetMs }),
    );
  }
  return tasks;
}

/** One after another, because copies share the user's ports and databases. */
async function runTasks(request: ProbeRequest, tasks: readonly Task[], copyDeadline: number): Promise<void> {
  const pending = [...tasks];
  const reasonOf = (error: unknown): string => {
    if (error instanceof OutOfTime) return "there was no time left";
    if (error instanceof NoSafeCopy) return error.message;
    throw error;
  };
  const work = async (copy: VerifierCopy): Promise<void> => {
    const runnerOf = memoize(({ verifier, run }: VerifiedJob) =>
      createCopyRunner(copy, verifier, request, run.runners.length === 0),
    );
    for (let task = pending.shift(); task; task = pending.shift()) {
      const { giveUp } = task;
      await task.run(runnerOf).catch((error: unknown) => giveUp(reasonOf(error)));
    }
  };
  if (pending.length === 0) return;
  request.onProgress?.("making a scratch copy");
  const verifiers = [...new Set(tasks.flatMap(({ jobs }) => jobs.map(({ verifier }) => verifier)))];
  await withVerifierCopy({ ...request, verifiers }, { deadline: copyDeadline }, work).catch((error: unknown) => {
    const reason = reasonOf(error);
    for (const { giveUp } of pending) giveUp(reason);
  });
}

/** Joins the parts, and gives a line to each new test that has none yet. */
function withNewTests(
  request: ProbeRequest,
  reading: ChangeReading,
  currentOf: Knowledge["currentOf"],
  parts: readonly ReceiptPart[],
): ReceiptPart {
  const items = parts.flatMap((part) => part.items);
  const counts: { -readonly [Name in keyof ReceiptCounts]: number } = {};
  for (const [name, count] of parts.flatMap((part) => Object.entries(part.counts ?? {})) as [
    keyof ReceiptCounts,
    number,
  ][])
    counts[name] = (counts[name] ?? 0) + count;
  const added = reading.changedTests.filter(({ was }) => !was);
  const jobs = request.jobs.filter(({ verifier, run }) => runsTests(verifier) && run.runners.length > 0);
  const passed = added.filter((test) => jobs.some((job) => hasPassed(currentOf(job), refOf(test))));
  const isUncollected = memoize(createCollectionCheck(request));
  const itemFor = (test: ChangedTest): ReceiptItem[] => {
    if (items.some(({ path, line, test: title }) => path === test.path && line === test.line && title === test.title))
      return [];
    if (passed.includes(test)) return [itemOf(test, "test-added")];
    if (isUncollected(test.path))
      return [itemOf(test, "test-proves-nothing", "no test command of the project collects its file")];
    return [itemOf(test, "test-added", "the verifiers were not seen to run it")];
  };
  return {
    items: [...items, ...added.flatMap(itemFor)],
    counts: passed.length > 0 ? { ...counts, newTests: passed.length } : counts,
  };
}
