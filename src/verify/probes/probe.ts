import type { ReceiptCounts, ReceiptPart } from "../../core/receipt.ts";
import { CHECK_MS, planChecks } from "./checks.ts";
import { listNewTests } from "./new-tests/listing.ts";
import { readChange } from "./reading.ts";
import { conclude } from "./replay/findings.ts";
import { type Replayed, replayOldTests } from "./replay/old-tests.ts";
import type { ReplayOutcome } from "./replay/outcomes.ts";
import { planReplay } from "./replay/plan.ts";
import type { ProbeRequest, VerifiedJob } from "./request.ts";
import { runsTests } from "./setting.ts";
import { type RunnerOf, runTasks, type Task } from "./tasks.ts";

export interface ProbeResults extends ReceiptPart {
  /** One for each deferred finding, and one for each edit that hid a red from the gates. */
  readonly outcomes: readonly ReplayOutcome[];
  /** The deadline cut replay short. */
  readonly isOutOfTime: boolean;
}

/** Replay, the new tests on the old source, the lists that decide green and quick mutation, all in one scratch copy. */
export async function runProbes(request: ProbeRequest): Promise<ProbeResults> {
  const reading = await readChange(request);
  const jobs = request.config.replay ? request.jobs.filter(({ verifier }) => verifier.scratch !== false) : [];
  const replays: Replayed[] = [];
  const parts: ReceiptPart[] = [];
  let isOutOfTime = false;

  const plans = await Promise.all(
    jobs.map((job) => (runsTests(job.verifier) ? planReplay(request, job, reading) : undefined)),
  );
  const replayTasks = jobs.flatMap((job, at): Task[] => {
    const plan = plans[at];
    if (!plan) return [];
    const run = async (runnerOf: RunnerOf): Promise<void> => {
      const current = reading.currentOf(job);
      replays.push(await replayOldTests({ request, reading, plan, runner: runnerOf(job), current }));
    };
    const giveUp = (doubt: string): void => {
      isOutOfTime ||= Date.now() >= request.deadline;
      replays.push({ ofFindings: new Map(), others: [], doubt });
    };
    return [{ jobs: [job], run, giveUp }];
  });
  let startedAt: number | undefined;
  const checkTasks = (await planChecks({ ...request, jobs }, reading)).map(
    (check): Task => ({
      jobs: check.jobs,
      async run(runnerOf: RunnerOf): Promise<void> {
        startedAt ??= Date.now();
        parts.push(await check.run(runnerOf, startedAt));
      },
      giveUp(reason: string): void {
        parts.push({ items: [{ kind: "note", detail: `${check.subject} went unchecked: ${reason}` }] });
      },
    }),
  );
  const copyDeadline = replayTasks.length > 0 ? request.deadline : Math.min(request.deadline, Date.now() + CHECK_MS);
  await runTasks(request, [...replayTasks, ...checkTasks], copyDeadline);

  const { outcomes, items } = conclude(request, reading, replays, whyNotReplayed(request, jobs));
  parts.push(
    listNewTests(
      request,
      reading,
      parts.flatMap((part) => part.items),
    ),
  );
  return { outcomes, isOutOfTime, items: [...items, ...parts.flatMap((part) => part.items)], counts: sumOf(parts) };
}

function whyNotReplayed({ jobs }: ProbeRequest, allowed: readonly VerifiedJob[]): string {
  if (!jobs.some(({ verifier }) => runsTests(verifier))) return "no verifier ran its old form";
  return allowed.length === 0 ? "replay is turned off" : "the verifiers do not run its old form";
}

function sumOf(parts: readonly ReceiptPart[]): ReceiptCounts {
  const sums: Record<string, number> = {};
  for (const [name, count] of parts.flatMap(({ counts = {} }) => Object.entries(counts)))
    sums[name] = (sums[name] ?? 0) + count;
  return sums;
}
