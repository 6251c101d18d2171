import type { Assessment, Red } from "../../completion/assessment.ts";
import { areOnlyNewTests } from "../../completion/only-new-tests.ts";
import { roundOf } from "../../completion/rounds.ts";
import { stallReason } from "../../completion/stall.ts";
import { type Finding, isBlocking } from "../../core/finding.ts";
import { isLoss, type ReceiptItem } from "../../core/receipt.ts";
import { oneLine, plural } from "../../core/text.ts";
import { forbidsChanges } from "../../policy/phrases/prompt.ts";
import { wayOutIn } from "../../policy/phrases/reply.ts";
import type { Loop } from "../../state/stop-state.ts";
import { stalledHypotheses } from "../../workflow/ledger/ledger-hypotheses.ts";
import { isFindingOfTurn, redsOfTurn } from "./concerns.ts";
import type { Stop } from "./situation.ts";

/** What one Stop does, and the loop as it leaves it. */
export type Decision = { readonly loop: Loop } & (
  | {
      /** `repair` sends the agent back to work. `give-up` and `report` only have it tell the user. */
      readonly action: "repair" | "give-up" | "report";
      readonly findings: readonly Finding[];
    }
  | { readonly action: "release"; readonly ending?: string; readonly isStalled?: boolean }
);

/**
 * Holds the agent for what it can fix, once for what it must tell the user, and never past the limits.
 * `items` are those of the receipt.
 * @spec s-sfb99gh6chcd62m
 */
export function decide(stop: Stop, assessment: Assessment, items: readonly ReceiptItem[]): Decision {
  const { config, event, run, change } = stop;
  const reds = redsOfTurn(stop, assessment.reds);
  const open = assessment.findings.filter((finding) => isBlocking(finding) && isFindingOfTurn(stop, finding));
  const refusals = mustNotEdit(stop) ? [] : open.filter(({ level }) => level === "refuse");
  const excuse = reds.length > 0 ? excuseFor(stop, reds, assessment) : undefined;
  const mustRepair = refusals.length > 0 || (reds.length > 0 && !excuse);
  const round = roundOf({ ...assessment, reds }, refusals, change, stop.loop.rounds.at(-1));
  const isNewRound = assessment.runs.length > 0 || mustRepair;
  const loop = { ...stop.loop, rounds: isNewRound ? [...stop.loop.rounds, round] : stop.loop.rounds };
  const limit = run ? config.stop.blocksPerRunTurn : config.stop.blocksPerTurn;
  const held = (isFalseClaim: boolean): Loop => ({
    ...loop,
    blocks: loop.blocks + 1,
    claims: [...new Map(stop.claims.map((claim) => [claim.words, claim])).values()],
    falseClaims: loop.falseClaims + Number(isFalseClaim),
  });

  if (config.mode === "observe") return { action: "release", loop, ending: mustRepair ? "observing only" : excuse };
  if (mustRepair) {
    const stall = stallOf(stop, loop, limit);
    const hasSaidSo = /\bNOT GREEN\b/.test(event.finalMessage);
    if (stall && (loop.stall || hasSaidSo || loop.blocks >= limit))
      return { action: "release", loop: { ...loop, stall }, isStalled: true };
    return { action: stall ? "give-up" : "repair", loop: { ...held(!hasSaidSo), stall }, findings: open };
  }

  const findings = open.filter(({ id }) => !wasHeldFor(stop, id) && !event.finalMessage.includes(id));
  const isFalseClaim = items.some(({ kind }) => kind === "false-claim");
  // A headless client prints only the agent's words, so a loss has to be in them.
  const mustReport = !loop.wasToldToReport && (isFalseClaim || (event.isHeadless === true && items.some(isLoss)));
  if ((findings.length > 0 || mustReport) && loop.blocks < limit && !loop.stall)
    return { action: "report", loop: { ...held(isFalseClaim), wasToldToReport: true }, findings };
  return { action: "release", loop, ending: excuse };
}

function stallOf({ repo, run, config }: Stop, loop: Loop, limit: number): string | undefined {
  if (loop.stall) return loop.stall;
  const failed = run ? stalledHypotheses(repo, run) : [];
  if (failed.length > 0)
    return `${plural(failed.length, "hypothesis", "hypotheses")} failed: ${oneLine(failed.join("; "), 300)}`;
  const isLastHold = loop.blocks + 1 >= limit;
  return (
    stallReason(loop.rounds, config.stop) ??
    (isLastHold ? `the agent was held ${plural(limit, "time")} in one turn` : undefined)
  );
}

/** Why the agent may finish on its own reds. */
function excuseFor(stop: Stop, reds: readonly Red[], { contract }: Assessment): string | undefined {
  const { event, change, trigger, run } = stop;
  const wayOut = wayOutIn(event.finalMessage);
  if (wayOut) return `${wayOut.marker}: ${oneLine(wayOut.reason, 160)}`;
  if (mustNotEdit(stop)) return "this turn was not to change anything";
  if (contract?.waitsForPerson && reds.every(({ verifier }) => verifier === "contract"))
    return `waiting for you: ${oneLine(contract.gates.map(({ question }) => question).join(" "), 300)}`;
  return !trigger.request && !run && areOnlyNewTests(reds, change)
    ? "new tests, red until their code is written"
    : undefined;
}

/** A prompt that forbids changes is no excuse once the agent has made some. */
function mustNotEdit({ event, words, turn }: Stop): boolean {
  return event.isPlanMode === true || (turn.changedPaths.length === 0 && forbidsChanges(words));
}

function wasHeldFor({ records, turn }: Stop, id: string): boolean {
  return records.some(({ finding, heldTurn }) => finding.id === id && heldTurn === turn.id);
}
