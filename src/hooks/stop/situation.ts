import type { StopTrigger } from "../../completion/stop-plan.ts";
import { type Finding, isBlocking } from "../../core/finding.ts";
import type { ApprovalLookup } from "../../core/policy.ts";
import { oneLine } from "../../core/text.ts";
import type { Change } from "../../core/tree.ts";
import { greenRequestIn } from "../../policy/phrases/prompt.ts";
import { addedTestsClaimIn, admitsRed, greenClaimsIn, mayClaimGreen } from "../../policy/phrases/reply.ts";
import { approvalLookup } from "../../state/approvals.ts";
import { type DeclaredRun, declaredRun } from "../../state/declared-run.ts";
import type { FindingRecord } from "../../state/finding-record.ts";
import { readFindings } from "../../state/findings.ts";
import { agentReds } from "../../state/known-reds.ts";
import { type Claim, type Loop, loopOf } from "../../state/stop-state.ts";
import { type TurnFacts, turnFacts } from "../../state/turn-facts.ts";
import { union } from "../../state/turns.ts";
import type { HookContext } from "../context.ts";
import type { StopEvent } from "../events.ts";
import { ruleOnChange } from "../ruling.ts";
import type { TurnReview } from "../turn.ts";

/** All that Stop knows before it runs anything. */
export interface Stop extends TurnReview {
  readonly repo: HookContext["repo"];
  /** A sentence that names the repository, where the reader could not tell which is meant. */
  readonly whereabouts?: string;
  readonly event: StopEvent;
  /** When the hook began, in epoch milliseconds. */
  readonly startedAt: number;
  readonly approvedBy: ApprovalLookup;
  readonly facts: TurnFacts;
  /** The prompt, without what was pasted into it. */
  readonly words: string;
  readonly records: readonly FindingRecord[];
  /** The findings that an earlier run of the tests left open. */
  readonly openFromRuns: readonly Finding[];
  /** The ids of the findings that `check` would stop, as it does not know the turn. */
  readonly blockingInCheck: readonly string[];
  readonly loop: Loop;
  readonly run: DeclaredRun | undefined;
  /** What this reply claims, and the replies for which the agent was held. */
  readonly claims: readonly Claim[];
  /** What the turn changed or tried to change. */
  readonly turnPaths: readonly string[];
  readonly trigger: StopTrigger;
}

/** Undefined for a turn that did nothing, claims nothing and leaves nothing red or open. */
export async function situationOf(
  hook: HookContext,
  event: StopEvent,
  reviewed: TurnReview,
): Promise<Stop | undefined> {
  const { repo, startedAt } = hook;
  const { turn, change, unjudgedPaths } = reviewed;
  const findings = await ruleOnChange(hook, turn, reviewed.findings, change);
  const approvedBy = approvalLookup(repo);
  const facts = turnFacts(repo, turn.id);
  const words = facts.words ?? turn.prompt;
  const records = readFindings(repo);
  // The gates see a lost check in the text, so they also see it come back.
  const isUndone = ({ id, loss }: Finding): boolean =>
    loss !== undefined && unjudgedPaths.length === 0 && !reviewed.findings.some((finding) => finding.id === id);
  const openFromRuns = records
    .filter(({ status, isFromRun, finding }) => status === "open" && isFromRun && finding.kind !== "red-left")
    .flatMap(({ finding }) => (approvedBy(finding) || isUndone(finding) ? [] : [finding]));
  const turnPaths = union(turn.changedPaths, turn.attemptedPaths);
  const earlier = loopOf(repo, event.sessionId, turn.id);
  const hasEditedTests = earlier.hasEditedTests || turnPaths.some((path) => mayGainTests(change, path));
  const loop = { ...earlier, hasEditedTests };

  const reply = event.finalMessage;
  const greenClaims = greenClaimsIn(reply);
  const addedTests = !hasEditedTests && seesAllWork(hook, reviewed, words) ? addedTestsClaimIn(reply) : undefined;
  const claims = [
    ...(loop.claims ?? []),
    ...(greenClaims.length > 0 && admitsRed(reply) ? [] : greenClaims),
    ...(addedTests ? [{ words: addedTests }] : []),
  ];

  const undecided = [...findings.filter((one) => isBlocking(one) || one.ruling === "deferred"), ...openFromRuns];
  const wasRefused = records.some(({ status, turnId }) => turnId === turn.id && ["refused", "asked"].includes(status));
  const trigger: StopTrigger = {
    paths: union(
      turnPaths,
      undecided.map(({ path }) => path),
      unjudgedPaths,
    ),
    request: greenRequestIn(words),
    needsResult:
      greenClaims.length + claims.length > 0 ||
      mayClaimGreen(reply) ||
      facts.hasFailedCheck ||
      wasRefused ||
      undecided.length > 0 ||
      findings.some(({ path }) => turnPaths.includes(path)),
    leftReds: agentReds(repo),
  };
  const run = declaredRun(repo);
  if (trigger.paths.length + trigger.leftReds.length === 0 && !trigger.request && !trigger.needsResult && !run)
    return undefined;
  const blockingInCheck = reviewed.findings.filter(isBlocking).map(({ id }) => id);
  return {
    ...reviewed,
    findings,
    blockingInCheck,
    whereabouts: repo.isAway || repo.isOneOfSeveral ? `This is about ${oneLine(repo.root, 300)}.` : undefined,
    repo,
    event,
    startedAt,
    approvedBy,
    facts,
    words,
    records,
    openFromRuns,
    loop,
    run,
    claims,
    turnPaths,
    trigger,
  };
}

/** Errs towards yes, as doctests, inline tests and test scripts can be in any file. */
function mayGainTests({ before, after }: Change, path: string): boolean {
  const signs = (text = ""): number => text.match(/test|assert|expect|>>>/gi)?.length ?? 0;
  return /test|spec/i.test(path) || signs(after.read(path)) > signs(before.read(path));
}

/** Whether a reply's "added tests" must be about this turn in this repository, and not about other work that it sums up. */
function seesAllWork({ repo, submodules }: HookContext, { turn }: TurnReview, words: string): boolean {
  const isOnlyRepo = !repo.isOneOfSeveral && !repo.isAway && submodules.length === 0;
  return isOnlyRepo && (turn.changedPaths.length > 0 || /\b(?:add|write|include)\b.{0,40}\btests?\b/i.test(words));
}
