import { isBlocking } from "../core/finding.ts";
import { mergeVerdicts, type Verdict } from "../core/verdict.ts";
import { ownWords } from "../policy/phrases/own-words.ts";
import { isApproval } from "../policy/phrases/prompt.ts";
import { carrySightings, forgetOutdatedSightings, recordSightings } from "../policy/sightings.ts";
import type { Turn } from "../repo/baseline/activity.ts";
import { findingsWith, forgetFindings, lastPutToUser, recordLetThrough } from "../state/findings.ts";
import { keepEarlierState } from "../state/known-reds.ts";
import { updateTurnFacts } from "../state/turn-facts.ts";
import { turnOf, union } from "../state/turns.ts";
import { syncDeclaredRun } from "../workflow/ledger/run-events.ts";
import type { HookContext } from "./context.ts";
import type { PromptEvent } from "./events.ts";
import { ruleOnChange, tellOfUncheckedFindings } from "./ruling.ts";
import { continueTurn, startTurn } from "./turn.ts";

const MAX_AT_HAND = 20;

/** Starts a turn, and notes what its prompt asks for. A notice or an approval carries on the turn at hand. */
export async function onPrompt(hook: HookContext, event: PromptEvent): Promise<Verdict> {
  const { repo } = hook;
  const { sessionId, prompt, isFromPerson } = event;
  keepEarlierState(repo);
  const news = { tellAgent: await syncDeclaredRun(repo) };
  const activity = hook.readActivity();
  const earlier = turnOf(activity, sessionId);
  const othersTurns = activity?.turns.filter((turn) => turn !== earlier).map(({ id }) => id);
  const waiting = lastPutToUser(repo, earlier?.id, othersTurns);
  const isAnswer = waiting.length > 0 && isApproval(prompt);
  if (event.isNotice || isAnswer) {
    continueTurn(hook);
    const answer = isAnswer ? (await import("./person-command.ts")).onApproval(hook, event, waiting) : {};
    return mergeVerdicts([answer, news]);
  }

  const { turn } = await startTurn(hook, event, async (findings, change) => {
    const ruled = await ruleOnChange(hook, earlier, findings, change);
    // What came in after the last Stop, from a background command, has had no ruling yet.
    const untold = new Set(findingsWith(repo, "found").map(({ id }) => id));
    recordLetThrough(
      repo,
      ruled.filter(({ id }) => untold.has(id)),
      earlier?.id,
    );
    const undecided = [...ruled.filter(isBlocking), ...findingsWith(repo, "open", "deferred", "requested")];
    return union(undecided.map(({ path }) => path));
  });
  await tellOfUncheckedFindings(hook);
  if (earlier) forgetWhatIsOutdated(hook, earlier);
  if (earlier && turn.changedPaths.length > 0) carrySightings(repo, earlier.id, turn.id);
  const words = ownWords(prompt);
  const mayRevert = isFromPerson && /revert|undo|roll back|back out/i.test(words);
  const reverts = mayRevert ? (await import("../policy/reverts.ts")).commitsToRevert(repo, words) : undefined;
  const findingsAtHand = waiting.slice(0, MAX_AT_HAND).map(({ path, test }) => ({ path, test }));
  updateTurnFacts(repo, turn.id, () => ({ sessionId, words, isFromPerson, reverts, findingsAtHand }));
  await recordSightings(repo, prompt, { seenIn: "prompt", turnId: turn.id, isAfterEdit: false });
  return news;
}

/** Once a later turn has worked on, a refused edit no longer waits for an answer. */
function forgetWhatIsOutdated({ repo }: HookContext, { id, changedPaths, startedAt }: Turn): void {
  forgetOutdatedSightings(repo, changedPaths);
  if (changedPaths.length === 0) return;
  forgetFindings(
    repo,
    ({ status, turnId, time }) => (status === "refused" || status === "asked") && turnId !== id && time < startedAt,
  );
}
