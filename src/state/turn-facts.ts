import type { VerifierKind } from "../core/config/verifiers.ts";
import type { Repo } from "../repo/locate.ts";
import { openStore, type Store, statePath } from "../repo/state.ts";

/** What the policy and the receipt need to know of a turn, and the usual edit does not. */
export interface TurnFacts {
  readonly turnId: string;
  readonly sessionId?: string;
  /** The prompt without what was pasted into it. Undefined if the hooks did not see it. */
  readonly words?: string;
  /** A person typed the prompt, so what it asks for counts as approved. */
  readonly isFromPerson?: boolean;
  /** The commits that the prompt asks to have reverted. */
  readonly reverts?: readonly string[];
  /** Where the findings were that truegreen had last put to the user, which "skip it" may answer. */
  readonly findingsAtHand?: readonly { readonly path: string; readonly test?: string }[];
  /** The sids of the rules whose wording the agent has been given. */
  readonly rulesTold?: readonly string[];
  /** The kinds of the checks that the agent's own commands ran. */
  readonly checksRun: readonly VerifierKind[];
  readonly hasFailedCheck: boolean;
}

/** Only each session's latest turn is kept. */
const MAX_TURNS = 24;

export function turnFacts(repo: Repo, turnId: string): TurnFacts {
  return factsIn(storeOf(repo).read()?.turns ?? [], turnId);
}

export function updateTurnFacts(repo: Repo, turnId: string, change: (facts: TurnFacts) => Partial<TurnFacts>): void {
  storeOf(repo).update(({ turns } = { turns: [] }) => {
    const facts = factsIn(turns, turnId);
    const changed = { ...facts, ...change(facts) };
    const others = turns.filter(
      (other) => other !== facts && !(other.sessionId && other.sessionId === changed.sessionId),
    );
    return { turns: [...others, changed].slice(-MAX_TURNS) };
  });
}

function factsIn(turns: readonly TurnFacts[], turnId: string): TurnFacts {
  return turns.find((facts) => facts.turnId === turnId) ?? { turnId, checksRun: [], hasFailedCheck: false };
}

function storeOf(repo: Repo): Store<{ readonly turns: readonly TurnFacts[] }> {
  return openStore(
    statePath(repo, "turn-facts.json"),
    1,
    ({ turns }) => Array.isArray(turns) && turns.every((facts) => Array.isArray(facts?.checksRun)),
  );
}
