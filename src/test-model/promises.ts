import { type Call, CONTEXT, type Expr, type Fn } from "./ir.ts";
import { type Run, switchOff } from "./run.ts";
import type { Check } from "./types.ts";
import { lastName, within } from "./values.ts";

const TIMERS = /^(?:setTimeout|setInterval|setImmediate|requestAnimationFrame|AfterFunc|spawn)$/;
/** A failure in another thread reaches the test only where the thread's result is taken, and never by a bare join. */
const THREADS = /^(?:Thread|Process|runAsync|supplyAsync|submit)$/;
const WAITERS = /^(?:then|finally|waitFor|waitUntil)$/;
const CATCHERS = /^(?:catch_unwind|allSettled|catchThrowable|suppress)$/;
const PASSES_ON = /\b(?:throw|done|reject|fail|expect|assert)\b/;

/**
 * Follows checks through the calls that put them off or catch their failure.
 * `given` are the arguments as written, and `made` the checks within the whole call and within its callbacks.
 */
export function followPromise(
  value: Call,
  given: readonly Expr[],
  made: { all: Check[]; inCallbacks: Check[] },
  run: Run,
): void {
  if (made.all.length === 0 && run.carried.size === 0) return;
  const name = lastName(value);
  const receiver = value.callee.kind === "member" ? (run.carried.get(value.callee.of) ?? []) : [];
  const handler = name === "catch" ? given[0] : name === "then" ? given[1] : undefined;
  if (handler && handler !== CONTEXT && !PASSES_ON.test(handler.node?.text() ?? "") && !/fail/.test(lastName(handler)))
    switchOff(receiver, "swallowed", run.origin);
  if (CATCHERS.test(name) && (name === "allSettled" || isDiscarded(run))) switchOff(made.all, "swallowed", run.origin);
  if (TIMERS.test(name) && !run.isCounted && !isWaitedFor(run))
    switchOff(name === "spawn" ? made.all : made.inCallbacks, "unawaited", run.origin);
  if (THREADS.test(name) && !takesResult(run)) switchOff(made.inCallbacks, "swallowed", run.origin);
  const gathered =
    name === "all" || name === "race" ? within(value).flatMap((part) => run.carried.get(part) ?? []) : [];
  const own = WAITERS.test(name) || name === "catch" ? made.inCallbacks : [];
  const pending = [...receiver, ...gathered, ...own];
  if (pending.length > 0 && run.source.dialect.hasPromises) run.carried.set(value, pending);
}

/** A callback in Node's style, which nothing keeps the test waiting for. It may come too late to fail it. */
export function mayComeLate(callback: Fn, run: Run): boolean {
  if (
    !run.source.dialect.hasPromises ||
    callback.params().length < 2 ||
    !/^err(?:or)?$/.test(lastName(callback.params()[0]))
  )
    return false;
  const isCounted = run.stack.some(({ fn }) => /\b(?:plan|assertions|hasAssertions)\(/.test(fn.node?.text() ?? ""));
  return (
    !isCounted &&
    !isWaitedFor(run) &&
    !/\b(?:done|cb|callback|next|end|resolve|finish\w*)\b/i.test(callback.node?.text() ?? "")
  );
}

function takesResult({ stack, source }: Run): boolean {
  const text = stack.map(({ fn }) => fn.node?.text()).join("\n");
  const joinThrows = source.dialect.joinRethrows || /Async\(/.test(text);
  return (
    (joinThrows && /\bjoin\b/.test(text)) || /\b(?:get|result|value|exitcode|except|catch|Uncaught\w+)\b/.test(text)
  );
}

function isDiscarded({ origin }: Run): boolean {
  return !/^let\s+(?!_)|^\s*assert/.test(origin?.node.text() ?? "");
}

/** A test that moves a fake clock on, wraps its timer in a promise or joins its thread does run the callback. */
export function isWaitedFor({ stack }: Run): boolean {
  const waits =
    /Timers|\btick\(|new Promise|\b[Ss]leep\(|<-|\b[Ww]ait\w*\(|\b(?:join\w*|recv\w*|scope|block_on|Eventually)\b|\.await/;
  return stack.some(({ fn }) => waits.test(fn.node?.text() ?? ""));
}
