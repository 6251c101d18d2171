import type { Assessment } from "../../completion/assessment.ts";
import { noteAssessment } from "../../completion/bookkeeping.ts";
import { judgeClaims } from "../../completion/false-claims.ts";
import { receiptOf } from "../../completion/receipt.ts";
import { messageOf } from "../../core/errors.ts";
import type { ReceiptItem } from "../../core/receipt.ts";
import { oneLine } from "../../core/text.ts";
import { joinTexts, type Verdict } from "../../core/verdict.ts";
import { asksForRefactor } from "../../policy/phrases/prompt.ts";
import { shortReceipt } from "../../report/receipt/text.ts";
import { giveUpText, repairText, reportText } from "../../report/stop-text.ts";
import { saveLoop } from "../../state/stop-state.ts";
import { verifiersOf } from "../../workflow/ledger/declared-run-targets.ts";
import { decide } from "./decision.ts";
import { gatherEvidence } from "./evidence.ts";
import { recordOutcome } from "./record.ts";
import { release } from "./release.ts";
import type { Stop } from "./situation.ts";

/** One round of the feedback loop: measure, decide, keep count, and tell the agent or the user. */
export async function holdOrRelease(stop: Stop): Promise<Verdict> {
  const { repo, event, change } = stop;
  const measured = await gatherEvidence(stop);
  const recalled = await noteAssessment(repo, measured, "stop");
  const claimed = { ...measured, items: [...measured.items, ...claimItems(stop, measured)] };
  const receipt = receiptOf(claimed);
  const decision = decide(stop, claimed, receipt.items);
  const isRelease = decision.action === "release";
  const assessment: Assessment =
    isRelease && decision.isStalled ? { ...claimed, state: "STOPPED_NO_PROGRESS" } : claimed;
  const startedAt = Math.min(decision.loop.startedAt, stop.startedAt);
  const loop = { ...decision.loop, startedAt, logged: isRelease ? assessment.state : undefined };

  let advice: string | undefined;
  try {
    saveLoop(repo, event.sessionId, loop);
    advice = recordOutcome(stop, assessment, isRelease);
  } catch (error) {
    // A hold that cannot be counted could repeat for ever.
    advice = `${isRelease ? "This was not recorded" : "The agent was not held, as Stop cannot keep count"}: ${oneLine(messageOf(error))}`;
    if (!isRelease) return { tellUser: shortReceipt({ ...receipt, advice }) };
  }

  if (decision.action === "release") return release(stop, assessment, { ...decision, loop }, advice);
  const mayOutdateTests = stop.config.mode === "standard" && !asksForRefactor(stop.words);
  const hold = {
    assessment,
    receipt,
    loop,
    tree: change.after,
    recalled,
    findings: decision.findings,
    mayOutdateTests,
  };
  const text = { repair: repairText, "give-up": giveUpText, report: reportText }[decision.action](hold);
  return { block: joinTexts([text, stop.whereabouts]) };
}

function claimItems({ claims, run, config, facts, loop, turn, change }: Stop, assessment: Assessment): ReceiptItem[] {
  return judgeClaims(claims, assessment, {
    verifiers: verifiersOf(run, config),
    tree: change.after,
    hasUncheckedEdits: turn.changedPaths.length > 0 && facts.checksRun.length === 0,
    hasEditedTests: loop.hasEditedTests === true,
  });
}
