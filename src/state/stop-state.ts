import type { VerifierKind } from "../core/config/verifiers.ts";
import type { Repo } from "../repo/locate.ts";
import { CorruptState, openStore, type Store, statePath } from "../repo/state.ts";

/** One measurement in a loop, and the work that led to it. */
export interface Round {
  readonly redCount: number;
  /** Equal in two rounds when the same things fail in the same way. */
  readonly signature: string;
  /** Equal in two rounds when nothing was changed in between. */
  readonly tree: string;
  /** The keys of the reds that were the agent's to fix, and of those among them that passed at the baseline. */
  readonly keys: readonly string[];
  readonly regressions: readonly string[];
  /** The files that differ from the round before. */
  readonly changed: readonly string[];
  /** A short digest of each changed file. */
  readonly contents: Readonly<Record<string, string>>;
  readonly analysis: string;
}

/** A reply's statement that checks of some kinds pass, or, with no kinds, that tests were added. */
export interface Claim {
  readonly words: string;
  readonly kinds?: readonly VerifierKind[];
  /** It is about every such check, unlike "the new tests pass". */
  readonly isAboutAll?: boolean;
}

/** What Stop has done in one turn. */
export interface Loop {
  readonly turnId: string;
  readonly startedAt: number;
  /** How often the agent was held. */
  readonly blocks: number;
  readonly rounds: readonly Round[];
  /** What the agent's replies claimed when it was held. Leaving a claim unsaid does not take it back. */
  readonly claims?: readonly Claim[];
  /** The agent was held to correct its reply or to report the receipt, which happens once. */
  readonly wasToldToReport?: boolean;
  /** How often the agent was held when it meant to finish on a red. */
  readonly falseClaims: number;
  /** Why the loop gave up. From then on nothing holds the agent in this turn. */
  readonly stall?: string;
  /** The state that was last logged, so that a repeated Stop is not counted twice. */
  readonly logged?: string;
  /** The session has edited tests, in this turn or an earlier one. */
  readonly hasEditedTests?: boolean;
}

interface Stored {
  /** The latest loop of each session, the newest last. */
  readonly loops: readonly { readonly sessionId: string; readonly loop: Loop }[];
}

const KEPT_LOOPS = 20;

/** The latest loop of each session, the newest last. */
export function readLoops(repo: Repo): Stored["loops"] {
  try {
    return storeOf(repo).read()?.loops ?? [];
  } catch (error) {
    // The file has been set aside. Counting afresh only makes this one loop longer.
    if (error instanceof CorruptState) return [];
    throw error;
  }
}

/** The turn's loop so far, or a new one. */
export function loopOf(repo: Repo, sessionId: string, turnId: string): Loop {
  const last = readLoops(repo).find((entry) => entry.sessionId === sessionId)?.loop;
  if (last?.turnId === turnId) return last;
  return { turnId, startedAt: Date.now(), blocks: 0, rounds: [], falseClaims: 0, hasEditedTests: last?.hasEditedTests };
}

export function saveLoop(repo: Repo, sessionId: string, loop: Loop): void {
  storeOf(repo).update((stored) => {
    const others = stored?.loops.filter((entry) => entry.sessionId !== sessionId) ?? [];
    return { ...stored, loops: [...others, { sessionId, loop }].slice(-KEPT_LOOPS) };
  });
}

function storeOf(repo: Repo): Store<Stored> {
  const isValid = ({ loops }: Stored): boolean =>
    Array.isArray(loops) && loops.every((entry) => Array.isArray(entry?.loop?.rounds));
  return openStore(statePath(repo, "stop.json"), 1, isValid);
}
