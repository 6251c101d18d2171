import type { Receipt } from "../core/receipt.ts";
import type { Repo } from "../repo/locate.ts";
import { CorruptState, openStore, type Store, statePath } from "../repo/state.ts";

export interface SavedReceipt {
  readonly receipt: Receipt;
  readonly source: "stop" | "gate";
  readonly time: string;
  /** A digest of the working tree's files when the receipt was made. */
  readonly tree: string;
}

/** The latest receipt of this worktree. */
export function lastReceipt(repo: Repo): SavedReceipt | undefined {
  try {
    return storeOf(repo).read();
  } catch (error) {
    // The file has been set aside, and the next Stop writes a new one.
    if (error instanceof CorruptState) return undefined;
    throw error;
  }
}

export function saveReceipt(repo: Repo, saved: Omit<SavedReceipt, "time">): void {
  storeOf(repo).write({ ...saved, time: new Date().toISOString() });
}

function storeOf(repo: Repo): Store<SavedReceipt> {
  return openStore<SavedReceipt>(statePath(repo, "receipt.json"), 1, ({ receipt }) => Array.isArray(receipt?.items));
}
