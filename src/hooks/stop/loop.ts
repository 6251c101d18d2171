import { type Assessment, isOwed } from "../../completion/assessment.ts";
import { noteAssessment, unlessFaulty } from "../../completion/bookkeeping.ts";
import { findingFor, LEFT_FROM_EARLIER, ownRedsAfter, standingReds } from "../../completion/own-reds.ts";
import { messageOf } from "../../core/errors.ts";
import { isBlocking } from "../../core/finding.ts";
import { oneLine } from "../../core/text.ts";
import type { Verdict } from "../../core/verdict.ts";
import { writeAtomic } from "../../repo/files.ts";
import { WORK_FOLDER, workPath } from "../../repo/state.ts";
import { stallReport } from "../../report/stall-report.ts";
import { stateLine } from "../../report/state-line.ts";
import { giveUpText, notesLine, reminderText, repairText } from "../../report/stop-text.ts";
import { recordInJournal } from "../../state/journal.ts";
import { readStopState, updateStopState, withLoop } from "../../state/stop-state.ts";
import { recordLoop } from "../../workflow/ledger/metrics.ts";
import { endDeclaredRun } from "../../workflow/ledger/run-events.ts";
import { type Decision, decide } from "./decision.ts";
import { gatherEvidence, NO_CONFIG, type Stop } from "./evidence.ts";

const STALL_REPORT = "stall.md";

/** One round of the feedback loop: measure, decide, keep count, and tell the agent or the user. */
export async function holdOrRelease(stop: Stop): Promise<Verdict> {
  const { repo, turn, change } = stop;
  const measuredFrom = Date.now();
  const assessment = await gatherEvidence(stop);
  const recalled = await noteAssessment(repo, assessment, "stop");
  // `truegreen approve` knows a finding by the journal, and these are Stop's own.
  const held = assessment.findings.filter((one) => isBlocking(one) && !stop.findings.includes(one));
  await unlessFaulty(() =>
    recordInJournal(
      repo,
      "asked",
      held.filter(({ id }) => !stop.loop.raised.includes(id)),
    ),
  );

  const decision = decide(stop, assessment);
  const ended: Assessment =
    decision.action === "release" && decision.isStalled ? { ...assessment, state: "STOPPED_NO_PROGRESS" } : assessment;
  const isRelease = decision.action === "release";
  const loop = {
    ...decision.loop,
    startedAt: Math.min(decision.loop.startedAt, measuredFrom),
    logged: isRelease ? ended.state : undefined,
  };
  try {
    updateStopState(repo, (state) => ({
      loops: withLoop(state, turn.sessionId, loop),
      ownReds: ownRedsAfter(standingReds(state, stop.approvedBy), assessment),
      held: assessment.runs.length > 0 && !assessment.reds.some(isOwed) ? held : state.held,
      hasSuggestedInit: state.hasSuggestedInit || (isRelease && assessment.unverified.includes(NO_CONFIG)),
    }));
  } catch (error) {
    // A block that cannot be counted could repeat for ever.
    if (!isRelease)
      return {
        tellUser: `${stateLine(assessment)} The agent was not held, as Stop cannot keep count: ${oneLine(messageOf(error))}`,
      };
  }

  const context = { assessment, loop, tree: change.after, recalled };
  if (decision.action === "release") return release(stop, ended, { ...decision, loop });
  if (decision.action === "remind") return { block: reminderText(assessment, decision) };
  return {
    block: (decision.action === "repair" ? repairText : giveUpText)({ ...context, findings: decision.findings }),
  };
}

async function release(
  stop: Stop,
  assessment: Assessment,
  decision: Decision & { action: "release" },
): Promise<Verdict> {
  const { repo, run } = stop;
  const { loop, ending } = decision;
  const { state, runs } = assessment;
  // A repeated Stop is no further round, and neither is the one after the agent was told to give up.
  const rounds = loop.rounds.slice(0, loop.blocks + (decision.isStalled && stop.loop.stall ? 0 : 1));
  if (rounds.length > 0 && stop.loop.logged !== state) {
    const command = runs.map((one) => one.command).join("; ");
    const metric = { command, durationMs: Date.now() - loop.startedAt, loops: rounds.length, status: state };
    await unlessFaulty(() =>
      recordLoop(repo, { ...metric, source: "stop", falseClaimsPrevented: stop.loop.logged ? 0 : loop.falseClaims }),
    );
  }
  const isOutOfTime = runs.some(({ fault }) => fault === "deadline");
  if (run && state !== "RED" && runs.length > 0 && !isOutOfTime) await endDeclaredRun(repo, state);

  const wasRed = rounds.some(({ redCount }) => redCount > 0);
  const spared = assessment.reds.filter((red) => !isOwed(red)).length;
  const redsBefore = run ? undefined : wasRed && rounds.length > 1 ? (rounds[0]?.keys.length ?? 0) + spared : undefined;
  const isNews = state !== "FULL_GREEN" || run !== undefined || (runs.length > 0 && (redsBefore ?? 0) > 0);
  const parts = [
    isNews && stateLine(assessment, { ending, rounds: rounds.length, redsBefore }),
    decision.isStalled && (await reportStall(stop, assessment, { ...loop, rounds })),
    assessment.reds.some(({ reason }) => reason === LEFT_FROM_EARLIER) && (await offerToAccept(stop)),
    !stop.isIdle && stop.loop.logged === undefined && notesLine(assessment, !isNews),
  ].filter(Boolean);
  return parts.length > 0 ? { tellUser: parts.join(" ") } : {};
}

async function reportStall(
  { repo }: Stop,
  assessment: Assessment,
  { stall = "", rounds }: Decision["loop"],
): Promise<string> {
  const isWritten = await unlessFaulty(() => {
    writeAtomic(workPath(repo, STALL_REPORT), stallReport(stall, rounds, assessment));
    return true;
  });
  const [red] = assessment.reds;
  const analysis =
    red?.source === "test"
      ? ` ${oneLine(red.message, 100)}${red.place ? ` (${oneLine(red.place.path)}:${red.place.line})` : ""}.`
      : "";
  return `It ended because ${stall}.${analysis}${isWritten ? ` Each attempt is in ${WORK_FOLDER}/${STALL_REPORT}.` : ""}`;
}

function offerToAccept({ repo }: Stop): Promise<string | undefined> {
  return unlessFaulty(() => {
    const finding = findingFor(readStopState(repo).ownReds);
    recordInJournal(repo, "asked", [finding]);
    return `To accept what earlier work left red: truegreen approve ${finding.id}`;
  });
}
