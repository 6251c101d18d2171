import { type Finding, isBlocking } from "../core/finding.ts";
import { memoize, once } from "../core/lazy.ts";
import { type Change, differs } from "../core/tree.ts";
import { resolveCommit } from "../repo/git.ts";
import type { Repo } from "../repo/locate.ts";
import { commitTree } from "../repo/trees.ts";
import type { KnownRed } from "../state/known-reds.ts";
import type { TurnFacts } from "../state/turn-facts.ts";
import { type Request, requestFor } from "./phrases/requests.ts";
import { redBehind } from "./reds.ts";
import { isInverseOf } from "./reverts.ts";

/** Gives a function that says what the person's own prompt asked for, of one finding. */
export function requestLookup(
  repo: Repo,
  change: Change,
  { words = "", isFromPerson, reverts = [], findingsAtHand = [], turnId }: TurnFacts,
  reds: readonly KnownRed[],
): (finding: Finding) => Request | undefined {
  const head = once(() => commitTree(repo, resolveCommit(repo, "HEAD")));
  const isReverted = memoize((path: string) => reverts.length > 0 && isInverseOf(repo, reverts, change, path));
  const pasted = reds.filter((red) => red.seenIn === "prompt" && red.turnId === turnId);

  return (finding: Finding): Request | undefined => {
    const { path, test } = finding;
    if (!isFromPerson || (!isBlocking(finding) && !finding.loss)) return undefined;
    if (path !== "." && isReverted(path)) return "named";
    const isOnly = (among: readonly KnownRed[]): boolean =>
      among.length > 0 && among.every((red) => !red.isWholeFile && redBehind(finding, [red]) !== undefined);
    const wasPutToUser =
      findingsAtHand.length > 0 && findingsAtHand.every((one) => one.path === path && one.test === test);
    return requestFor(finding, words, {
      isAtHand: wasPutToUser || isOnly(pasted),
      isOnlyRed: isOnly(reds),
      restoresFile: (): boolean => path !== "." && !differs(head(), change.after, path),
    });
  };
}
