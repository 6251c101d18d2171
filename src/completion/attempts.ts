import type { Repo } from "../repo/locate.ts";
import { CorruptState, openStore, type Store, workPath } from "../repo/state.ts";
import type { Round } from "../state/stop-state.ts";

/** The failed attempts of `verify` on one subject since it was last green. */
export interface Attempts {
  readonly startedAt: number;
  readonly rounds: readonly Round[];
}

interface Stored {
  readonly subjects: readonly (Attempts & { readonly subject: string; readonly time: number })[];
}

/** After this long, another try is a new piece of work. */
const FORGOTTEN_MS = 2 * 60 * 60 * 1000;
const KEPT_ROUNDS = 50;

export function readAttempts(repo: Repo, subject: string): Attempts | undefined {
  try {
    return recent(storeOf(repo).read()).find((entry) => entry.subject === subject);
  } catch (error) {
    if (error instanceof CorruptState) return undefined;
    throw error;
  }
}

export function writeAttempts(repo: Repo, subject: string, attempts: Attempts | undefined): void {
  const own = attempts ? [{ ...attempts, rounds: attempts.rounds.slice(-KEPT_ROUNDS), subject, time: Date.now() }] : [];
  storeOf(repo).update((stored) => ({
    subjects: [...recent(stored).filter((entry) => entry.subject !== subject), ...own],
  }));
}

function recent(stored: Stored | undefined): Stored["subjects"] {
  return (stored?.subjects ?? []).filter(({ time }) => Date.now() - time < FORGOTTEN_MS);
}

function storeOf(repo: Repo): Store<Stored> {
  const isValid = ({ subjects }: Stored): boolean =>
    Array.isArray(subjects) && subjects.every((entry) => Array.isArray(entry?.rounds));
  return openStore(workPath(repo, "attempts.json"), 1, isValid);
}
