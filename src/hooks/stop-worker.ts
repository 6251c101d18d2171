import { PASS, type Verdict } from "../core/verdict.ts";
import { turnOf } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import { decideEverywhere } from "./decide.ts";
import type { StopEvent } from "./events.ts";
import { onStop } from "./stop/stop.ts";
import type { StopJob, WorkerMessage } from "./supervisor.ts";
import { endTurn } from "./turn.ts";

const HEARTBEAT_MS = 5000;

/** The child process in which Stop runs. Resolves to the kind of its outcome. */
export async function runStopWorker(): Promise<string> {
  // The client has ended the hook. The signal lets running verifiers and scratch copies be cleared away.
  process.once("disconnect", () => process.kill(process.pid, "SIGTERM"));
  const { event, places, startedAt } = await new Promise<StopJob>((resolve) => process.once("message", resolve));
  setInterval(() => void send({}), HEARTBEAT_MS);
  const verdict = await decideEverywhere(event, places, startedAt, (hook) => stopIn(hook, event));
  await send({ verdict });
  return verdict.block ? "held" : verdict.tellUser ? "answer" : "silence";
}

/** A repository that a command merely named is none of this turn's business, and its verifiers must not run. */
function stopIn(hook: HookContext, event: StopEvent): Promise<Verdict> | Verdict {
  if (!hook.repo.isAway) return onStop(hook, event);
  const activity = hook.readActivity();
  const turn = turnOf(activity, event.sessionId);
  const isRunning = activity?.runs.some(({ sessionId }) => sessionId === event.sessionId);
  if (isRunning || turn?.changedPaths.length || turn?.attemptedPaths.length) return onStop(hook, event);
  if (turn) endTurn(hook, { isHeld: false });
  return PASS;
}

function send(message: WorkerMessage): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}
