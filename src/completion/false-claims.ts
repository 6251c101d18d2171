import type { Verifier, VerifierKind } from "../core/config/verifiers.ts";
import type { ReceiptItem } from "../core/receipt.ts";
import { plural } from "../core/text.ts";
import type { Tree } from "../core/tree.ts";
import { folderOf, kindOf, kindsRunBy } from "../runners/invocations.ts";
import type { Claim } from "../state/stop-state.ts";
import { type Assessment, mustFix } from "./assessment.ts";

export interface ClaimFacts {
  readonly verifiers: readonly Verifier[];
  readonly tree: Tree;
  /** The turn changed files, and the agent ran no check of its own. */
  readonly hasUncheckedEdits: boolean;
  readonly hasEditedTests: boolean;
}

const CHECK_NAMES: Partial<Record<VerifierKind, string>> = { types: "type check", lint: "linter" };

/** A `false-claim` for each claim that the runs or the diff contradict, and an `unchecked` for one that nothing ran. */
export function judgeClaims(claims: readonly Claim[], { reds }: Assessment, facts: ClaimFacts): ReceiptItem[] {
  const kinds = new Map(facts.verifiers.map((verifier) => [verifier.name, kindOf(verifier)]));
  const items = claims.flatMap(({ words, kinds: claimed, isAboutAll }): ReceiptItem[] => {
    const but = (fact: string): string => `the reply says "${words}", but ${fact}`;
    if (!claimed) return facts.hasEditedTests ? [] : [{ kind: "false-claim", detail: but("no test was added") }];
    const concerned = reds.filter(
      (red) => red.owner !== "flaky" && claimed.some((one) => one === kinds.get(red.verifier)),
    );
    const unstarted = concerned.find(({ owner, source }) => owner === "environment" && source === "run");
    if (unstarted) return [{ kind: "false-claim", detail: but(`${unstarted.verifier} could not run`) }];
    if (isAboutAll && concerned.length > 0) {
      const fact = `${plural(concerned.length, concerned.some(mustFix) ? "red" : "old red")} ${concerned.length === 1 ? "remains" : "remain"}`;
      return [{ kind: "false-claim", detail: but(fact) }];
    }
    const name = claimed.length === 1 && CHECK_NAMES[claimed[0] ?? "test"];
    const wasRun =
      !facts.hasUncheckedEdits ||
      facts.verifiers.some((verifier) => kindsIn(verifier, facts.tree).some((kind) => claimed.includes(kind)));
    return name && !wasRun ? [{ kind: "unchecked", detail: but(`no ${name} was seen to run`) }] : [];
  });
  return [...new Map(items.map((item) => [item.detail?.replace(/.*", but /, ""), item])).values()];
}

/** A test script may run a type check or a linter too. */
function kindsIn(verifier: Verifier, tree: Tree): VerifierKind[] {
  return [kindOf(verifier), ...kindsRunBy(verifier.run, folderOf(verifier), tree)];
}
