import type { Round } from "../completion/rounds.ts";
import type { Finding } from "../core/finding.ts";
import type { Repo } from "../repo/locate.ts";
import { CorruptState, openStore, type Store, statePath } from "../repo/state.ts";

/** What Stop has done in one turn. */
export interface Loop {
  readonly turnId: string;
  readonly startedAt: number;
  readonly blocks: number;
  readonly rounds: readonly Round[];
  /** What has held the agent once, and does not again: ids of findings, and the names of reminders. */
  readonly raised: readonly string[];
  readonly falseClaims: number;
  /** Why the loop gave up. From then on nothing holds the agent in this turn. */
  readonly stall?: string;
  /** The state that was last logged, so that a repeated Stop is not counted twice. */
  readonly logged?: string;
}

export interface StopState {
  /** The latest loop of each session, the newest last. */
  readonly loops: readonly { readonly sessionId: string; readonly loop: Loop }[];
  /** The reds that agents brought in and left, by key, with their verifier. A new prompt does not make them old. */
  readonly ownReds: Readonly<Record<string, string>>;
  /** The open findings of replay, and of tests that no longer run. */
  readonly held?: readonly Finding[];
  readonly hasSuggestedInit?: boolean;
}

const EMPTY: StopState = { loops: [], ownReds: {} };
const KEPT_LOOPS = 20;

export function readStopState(repo: Repo): StopState {
  try {
    return storeOf(repo).read() ?? EMPTY;
  } catch (error) {
    // The file has been set aside. Counting afresh only makes this one loop longer.
    if (error instanceof CorruptState) return EMPTY;
    throw error;
  }
}

export function updateStopState(repo: Repo, change: (state: StopState) => Partial<StopState>): void {
  storeOf(repo).update((state = EMPTY) => ({ ...state, ...change(state) }));
}

export function loopOf({ loops }: StopState, sessionId: string, turnId: string): Loop {
  const known = loops.find((entry) => entry.sessionId === sessionId && entry.loop.turnId === turnId);
  return known?.loop ?? { turnId, startedAt: Date.now(), blocks: 0, rounds: [], raised: [], falseClaims: 0 };
}

export function withLoop({ loops }: StopState, sessionId: string, loop: Loop): StopState["loops"] {
  return [...loops.filter((entry) => entry.sessionId !== sessionId), { sessionId, loop }].slice(-KEPT_LOOPS);
}

function storeOf(repo: Repo): Store<StopState> {
  const isValid = ({ loops, ownReds }: StopState): boolean =>
    Array.isArray(loops) && loops.every((entry) => Array.isArray(entry?.loop?.rounds)) && Object(ownReds) === ownReds;
  return openStore(statePath(repo, "stop.json"), 1, isValid);
}
