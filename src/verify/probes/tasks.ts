import { memoize } from "../../core/lazy.ts";
import { NoSafeCopy } from "../../repo/scratch/facts.ts";
import { type VerifierCopy, withVerifierCopy } from "./copy.ts";
import { type CopyRunner, createCopyRunner, OutOfTime } from "./copy-runner.ts";
import type { ProbeRequest, VerifiedJob } from "./request.ts";

export type RunnerOf = (job: VerifiedJob) => CopyRunner;

/** Something to do in the scratch copy. */
export interface Task {
  readonly jobs: readonly VerifiedJob[];
  run(runnerOf: RunnerOf): Promise<void>;
  /** Told why it could not be done, as a clause. */
  giveUp(reason: string): void;
}

/** Runs the tasks in one copy and one after another, because copies share the user's ports and databases. */
export async function runTasks(request: ProbeRequest, tasks: readonly Task[], copyDeadline: number): Promise<void> {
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
