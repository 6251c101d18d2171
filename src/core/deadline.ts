import { Script } from "node:vm";
import { codeOf } from "./errors.ts";

/** One file may take this long. Reading a test file normally takes milliseconds. */
const FILE_LIMIT_MS = 8000;
/** Well below the heap limit, at which Node aborts and the client takes the silence for a pass. */
const MEMORY_LIMIT_BYTES = 2 ** 30;

/** One file would take too much time or memory. That costs the file, and the others are still judged. */
export class TooCostly extends Error {
  override name = "TooCostly";
}

/** Lets a later process know which file this one was reading, should this one die of it. */
export interface CrashGuard {
  /** Whether the last hook died on this file. */
  isFatal(path: string): boolean;
  /** Undefined once the file is read. */
  onRead(path: string | undefined): void;
}

interface DeadlineOptions {
  readonly crashGuard?: CrashGuard;
  /** Of the whole process. On a busy machine the work gets until `at` to use it. */
  readonly cpuLimitMs?: number;
  readonly fileLimitMs?: number;
}

/** Bounds the time and memory that judging a change may take, and keeps track of what was left out. */
export class Deadline {
  /** In epoch milliseconds. */
  readonly at: number;
  /** The files that were not judged because the deadline had passed. The next event takes them first. */
  readonly left = new Set<string>();
  readonly #crashGuard: CrashGuard | undefined;
  readonly #cpuLimitMs: number;
  readonly #fileLimitMs: number;
  #isGuarding = false;

  constructor(
    at: number = Number.POSITIVE_INFINITY,
    { crashGuard, cpuLimitMs = Infinity, fileLimitMs = FILE_LIMIT_MS }: DeadlineOptions = {},
  ) {
    this.at = at;
    this.#crashGuard = crashGuard;
    this.#cpuLimitMs = cpuLimitMs;
    this.#fileLimitMs = fileLimitMs;
  }

  /** Whether the time or the memory is used up. */
  isPast(): boolean {
    if (!Number.isFinite(this.at)) return false;
    const { user, system } = process.cpuUsage();
    const isLate = Date.now() > this.at || (user + system) / 1000 > this.#cpuLimitMs;
    return isLate || process.memoryUsage.rss() > MEMORY_LIMIT_BYTES;
  }

  /**
   * Does synchronous work on one file. Past the deadline it gives undefined, and adds the file to `left`.
   * Throws `TooCostly` if the work does not end in time, even in an endless loop, or if it killed the last hook.
   */
  guard<T>(path: string, work: () => T): T | undefined {
    if (this.#isGuarding) return work();
    if (this.isPast()) {
      this.left.add(path);
      return undefined;
    }
    if (this.#crashGuard?.isFatal(path)) throw new TooCostly("reading it crashed the last hook");
    this.#isGuarding = true;
    this.#crashGuard?.onRead(path);
    try {
      return interruptAfter(this.#fileLimitMs, work);
    } finally {
      this.#isGuarding = false;
      this.#crashGuard?.onRead(undefined);
    }
  }
}

const WORK = Symbol.for("truegreen.work");
let caller: Script | undefined;

/** A script's time-out is Node's only way to interrupt synchronous code. */
function interruptAfter<T>(timeout: number, work: () => T): T {
  caller ??= new Script('globalThis[Symbol.for("truegreen.work")]()');
  Reflect.set(globalThis, WORK, work);
  try {
    return caller.runInThisContext({ timeout, displayErrors: false });
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new TooCostly(`reading it took more than ${timeout / 1000} seconds`);
  }
}
