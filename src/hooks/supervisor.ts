import { fork } from "node:child_process";
import { join } from "node:path";
import { oneLine } from "../core/text.ts";
import type { Verdict } from "../core/verdict.ts";
import { notesOfDeadHooks } from "./crash-guard.ts";
import type { StopEvent } from "./events.ts";
import type { Place } from "./places.ts";

/** The clients end a Stop hook after 900 seconds, and then let the turn end in silence. */
const MAX_STOP_MS = 870_000;
/** The worker reports every few seconds. Only the gates keep it busy for long, and they have a deadline. */
const MAX_SILENCE_MS = 180_000;
const MAX_ATTEMPTS = 3;

export interface StopJob {
  readonly event: StopEvent;
  readonly places: readonly Place[];
  readonly startedAt: number;
}

/** Without a verdict it only says that the worker is alive. */
export interface WorkerMessage {
  readonly verdict?: Verdict;
}

/** Runs Stop in a child process, because no later hook could tell the user if Stop itself hung or crashed. */
export async function superviseStop(job: StopJob): Promise<Verdict> {
  for (let attempt = 1; ; attempt++) {
    const result = await runWorker(job);
    if (typeof result !== "string") return result;
    // The next worker leaves out the file that this one died on.
    if (attempt < MAX_ATTEMPTS && job.places.some((repo) => notesOfDeadHooks(repo).length > 0)) continue;
    const text = `truegreen: NOT VERIFIED. Its own check ${result}, so the change went unchecked.`;
    return { block: job.event.isRepeat ? undefined : `${text}\nTell the user this.`, tellUser: text };
  }
}

/** The worker's verdict, or else how it ended. */
function runWorker(job: StopJob): Promise<Verdict | string> {
  return new Promise((resolve) => {
    const worker = fork(join(__dirname, "truegreen.cjs"), ["hook", "--stop-worker"], {
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    let [verdict, errors]: [Verdict | undefined, string] = [undefined, ""];
    const giveUp = (signal: NodeJS.Signals): void => {
      worker.kill(signal);
      resolve(verdict ?? "did not end in time");
    };
    setTimeout(giveUp, job.startedAt + MAX_STOP_MS - Date.now(), "SIGTERM").unref();
    // A worker that is stuck in a loop runs no signal handler.
    const silence = setTimeout(giveUp, MAX_SILENCE_MS, "SIGKILL").unref();
    worker.stderr?.on("data", (chunk) => {
      errors = (errors + chunk).slice(-20_000);
    });
    worker.on("message", (message: WorkerMessage) => {
      verdict ??= message.verdict;
      silence.refresh();
    });
    worker.on("error", (error) => resolve(`could not start (${oneLine(error.message)})`));
    worker.on("close", (code, signal) => {
      const cause = /out of memory|\w*Error\b.*/.exec(errors)?.[0] ?? signal ?? `exit code ${code}`;
      resolve(verdict ?? `crashed (${oneLine(cause)})`);
    });
    worker.send(job, () => {});
  });
}
