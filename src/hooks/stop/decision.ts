import { type Assessment, isOwed } from "../../completion/assessment.ts";
import { roundOf } from "../../completion/rounds.ts";
import { stallReason } from "../../completion/stall.ts";
import { isTestFirst } from "../../completion/test-first.ts";
import type { Finding } from "../../core/finding.ts";
import { oneLine, plural } from "../../core/text.ts";
import { claimsGreen, wayOutIn } from "../../policy/phrases/reply.ts";
import type { Loop } from "../../state/stop-state.ts";
import { stalledHypotheses } from "../../workflow/ledger/ledger-hypotheses.ts";
import type { Stop } from "./evidence.ts";

/** What one Stop does, and the loop as it leaves it. */
export type Decision = { readonly loop: Loop } & (
  | { readonly action: "repair" | "give-up"; readonly findings: readonly Finding[] }
  | { readonly action: "remind"; readonly findings: readonly Finding[]; readonly rewrites: readonly Finding[] }
  | { readonly action: "release"; readonly ending?: string; readonly isStalled?: boolean }
);

/**
 * Holds the agent for what it can mend, once for what it must tell the user, and never past the limits.
 * @spec s-sfb99gh6chcd62m
 */
export function decide(stop: Stop, assessment: Assessment): Decision {
  const { config, turn, run, repo, change } = stop;
  const owed = assessment.reds.filter(isOwed);
  // In a turn that did no work, an earlier refusal is brought up once and no more.
  const refusals = stop.isIdle ? [] : assessment.findings.filter(({ level }) => level === "refuse");
  const excuse = owed.length > 0 ? excuseFor(stop, assessment) : undefined;
  const mustRepair = refusals.length > 0 || (owed.length > 0 && !excuse);
  const round = roundOf(assessment, refusals, change, stop.loop.rounds.at(-1));
  const isNewRound = assessment.runs.length > 0 || mustRepair;
  const loop = { ...stop.loop, rounds: isNewRound ? [...stop.loop.rounds, round] : stop.loop.rounds };
  const limit = run ? config.stop.blocksPerRunTurn : config.stop.blocksPerTurn;
  const unraised = ({ id }: Finding): boolean => !loop.raised.includes(id);
  const open = assessment.findings.filter((finding) => finding.level !== "note" && !refusals.includes(finding));
  const isClaim = claimsGreen(turn.finalMessage);
  const holding = (raised: readonly string[], isFalseClaim: boolean): Loop => ({
    ...loop,
    blocks: loop.blocks + 1,
    raised: [...new Set([...loop.raised, ...raised, ...(isClaim ? ["claim"] : [])])],
    falseClaims: loop.falseClaims + Number(isFalseClaim),
  });

  if (config.mode === "observe") return { action: "release", loop, ending: mustRepair ? "observing only" : excuse };
  if (mustRepair) {
    const hypotheses = run ? stalledHypotheses(repo, run) : [];
    const stall =
      loop.stall ??
      (hypotheses.length > 0
        ? `${plural(hypotheses.length, "hypothesis", "hypotheses")} failed: ${oneLine(hypotheses.join("; "), 300)}`
        : undefined) ??
      stallReason(loop.rounds, config.stop) ??
      (loop.blocks + 1 >= limit ? `the agent was held ${plural(limit, "time")} in one turn` : undefined);
    const hasSaidSo = /\bNOT GREEN\b/.test(turn.finalMessage);
    if (stall && (loop.stall || hasSaidSo || loop.blocks >= limit))
      return { action: "release", loop: { ...loop, stall }, isStalled: true };
    const held = holding(
      open.map(({ id }) => id),
      !hasSaidSo,
    );
    return { action: stall ? "give-up" : "repair", loop: { ...held, stall }, findings: [...refusals, ...open] };
  }

  const findings = open.filter((finding) => unraised(finding) && !turn.finalMessage.includes(finding.id));
  const rewrites = assessment.findings.filter(
    (finding) =>
      finding.kind === "expectation-rewritten" &&
      finding.level === "note" &&
      !finding.waiver &&
      unraised(finding) &&
      !isListed(finding, turn.finalMessage),
  );
  // An old red does not hold the agent, whatever it says. A claim with no passing run behind it does, once.
  const isUnfounded =
    isClaim &&
    !excuse &&
    !loop.raised.includes("unfounded") &&
    assessment.reds.some(({ owner, source }) => owner === "environment" && source === "run");
  if ((findings.length > 0 || rewrites.length > 0 || isUnfounded) && loop.blocks < limit && !loop.stall) {
    const raised = [...findings, ...rewrites].map(({ id }) => id).concat(isUnfounded ? ["unfounded"] : []);
    return { action: "remind", loop: holding(raised, isUnfounded), findings, rewrites };
  }
  return { action: "release", loop, ending: excuse };
}

/** Why the agent may finish on its own reds. */
function excuseFor({ turn, change, trigger, run }: Stop, { reds, contract }: Assessment): string | undefined {
  const owed = reds.filter(isOwed);
  const wayOut = wayOutIn(turn.finalMessage);
  if (wayOut) return `${wayOut.marker}: ${oneLine(wayOut.reason, 160)}`;
  if (contract?.waitsForPerson && owed.every(({ verifier }) => verifier === "contract")) {
    return `waiting for you: ${oneLine(contract.gates.map(({ question }) => question).join(" "), 300)}`;
  }
  return !trigger.request && !run && isTestFirst(owed, change)
    ? "new tests, red until their code is written"
    : undefined;
}

/** Whether a reply holds what an expectation lost and what it gained. */
function isListed({ was = "", now = "" }: Finding, message: string): boolean {
  const [before, after, said] = [was, now, message].map((text) => new Set(text.match(/\d+(?:\.\d+)?|[\p{L}_]+/gu)));
  const changed = [...(before ?? [])]
    .filter((word) => !after?.has(word))
    .concat([...(after ?? [])].filter((word) => !before?.has(word)));
  return changed.length > 0 ? changed.slice(0, 8).every((word) => said?.has(word)) : /→|->/.test(message);
}
