import type { Tree } from "../core/tree.ts";
import type { Repo } from "../repo/locate.ts";
import { openStore, type Store, statePath } from "../repo/state.ts";

/** A change to a rule's code that its tests did not prove. */
export interface UnprovenRule {
  readonly sid: string;
  readonly path: string;
  /** The changed lines, as they were and are. The entry lapses when the code no longer holds `now`. */
  readonly was: string;
  readonly now: string;
  /** Why, as a clause. */
  readonly detail: string;
}

export function unprovenRules(repo: Repo, tree: Tree): UnprovenRule[] {
  return (storeOf(repo).read()?.rules ?? []).filter(({ path, now }) => tree.read(path)?.includes(now));
}

/** Replaces what is known of the rules in `checked`. */
export function recordRuleProofs(repo: Repo, checked: readonly string[], unproven: readonly UnprovenRule[]): void {
  storeOf(repo).update((stored) => ({
    rules: [...(stored?.rules ?? []).filter(({ sid }) => !checked.includes(sid)), ...unproven],
  }));
}

function storeOf(repo: Repo): Store<{ rules: readonly UnprovenRule[] }> {
  return openStore(statePath(repo, "unproven-rules.json"), 1, ({ rules }) => Array.isArray(rules));
}
