import { type Assessment, mustFix } from "../../completion/assessment.ts";
import { unlessFaulty } from "../../completion/bookkeeping.ts";
import { receiptOf } from "../../completion/receipt.ts";
import { treeDigest } from "../../completion/tree-digest.ts";
import { isBlocking } from "../../core/finding.ts";
import { isNotable } from "../../core/receipt.ts";
import { PASS, type Verdict } from "../../core/verdict.ts";
import { writeAtomic } from "../../repo/files.ts";
import { WORK_FOLDER, workPath } from "../../repo/state.ts";
import { shortReceipt } from "../../report/receipt/text.ts";
import { stallReport } from "../../report/stall-report.ts";
import { saveReceipt } from "../../state/last-receipt.ts";
import type { Round } from "../../state/stop-state.ts";
import { recordLoop } from "../../workflow/ledger/metrics.ts";
import { endDeclaredRun } from "../../workflow/ledger/run-events.ts";
import type { Decision } from "./decision.ts";
import type { Stop } from "./situation.ts";

const STALL_REPORT = "stall.md";

/** Lets the agent finish: closes the loop's records, and shows the user the receipt. */
export async function release(
  stop: Stop,
  assessment: Assessment,
  { loop, ending, isStalled }: Decision & { action: "release" },
  advice: string | undefined,
): Promise<Verdict> {
  const { repo, run, config } = stop;
  const { state, runs, reds, findings } = assessment;
  // A repeated Stop is no further round, and neither is the one after the agent was told to give up.
  const rounds = loop.rounds.slice(0, loop.blocks + (isStalled && stop.loop.stall ? 0 : 1));
  if (rounds.length > 0 && stop.loop.logged !== state) {
    const command = runs.map((one) => one.command).join("; ");
    const metric = { command, durationMs: Date.now() - loop.startedAt, loops: rounds.length, status: state };
    const falseClaimsPrevented = stop.loop.logged ? 0 : loop.falseClaims;
    await unlessFaulty(() => recordLoop(repo, { ...metric, source: "stop", falseClaimsPrevented }));
  }
  const isOutOfTime = runs.some(({ fault }) => fault === "deadline");
  if (run && state !== "RED" && runs.length > 0 && !isOutOfTime) await endDeclaredRun(repo, state);

  const wasRed = !run && rounds.length > 1 && rounds.some(({ redCount }) => redCount > 0);
  const stall = isStalled ? await reportStall(stop, assessment, loop.stall ?? "", rounds) : undefined;
  const made = receiptOf(assessment, {
    ending,
    isReused: runs.some(({ startedAt = 0 }) => startedAt < stop.turn.startedAt),
    rounds: wasRed || run ? rounds.length : undefined,
    redsBefore: wasRed ? (rounds[0]?.keys.length ?? 0) + reds.filter((red) => !mustFix(red)).length : undefined,
    advice: [stop.whereabouts, stall, advice].filter(Boolean).join(" ") || undefined,
  });
  if (runs.length === 0 && !made.items.some(isNotable)) return PASS;

  const letThrough = new Set(
    findings.filter((one) => one.ruling === "deferred" && !isBlocking(one)).map(({ id }) => id),
  );
  const needsApproval = assessment.isReplayed ? stop.blockingInCheck.filter((id) => letThrough.has(id)) : [];
  const receipt = { ...made, needsApproval };
  await unlessFaulty(() => saveReceipt(repo, { receipt, source: "stop", tree: treeDigest(repo) }));
  return receipt.head === "GREEN" && config.receipt.quiet && !run ? PASS : { tellUser: shortReceipt(receipt) };
}

async function reportStall(
  { repo }: Stop,
  assessment: Assessment,
  reason: string,
  rounds: readonly Round[],
): Promise<string> {
  const isWritten = await unlessFaulty(() => {
    writeAtomic(workPath(repo, STALL_REPORT), stallReport(reason, rounds, assessment));
    return true;
  });
  return `It ended because ${reason}.${isWritten ? ` Each attempt is in ${WORK_FOLDER}/${STALL_REPORT}.` : ""}`;
}
