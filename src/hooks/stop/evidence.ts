import { assess, type Plan } from "../../completion/assess.ts";
import type { Assessment, Red, TaskScope, VerifyContext } from "../../completion/assessment.ts";
import { orUnchecked } from "../../completion/examine.ts";
import { listOf, planStop } from "../../completion/stop-plan.ts";
import { LEFT_FROM_EARLIER } from "../../completion/task-scope.ts";
import type { Finding } from "../../core/finding.ts";
import type { ReceiptItem } from "../../core/receipt.ts";
import { nameKey } from "../../languages/test-titles.ts";
import { asksForRefactor } from "../../policy/phrases/prompt.ts";
import { redBehind } from "../../policy/reds.ts";
import { readReds, type VerifierRed } from "../../state/known-reds.ts";
import { isPaused } from "../../state/pause.ts";
import { redVersionsIn } from "../../state/red-versions.ts";
import { isProse } from "../../verify/affected/scope.ts";
import { dutyFailure } from "../../verify/triage/failures.ts";
import { verifiersOf } from "../../workflow/ledger/declared-run-targets.ts";
import type { Stop } from "./situation.ts";

const NO_CONFIG = 'no verifier is configured; "truegreen init" turns verification on';
const PAUSED = 'the verifiers are paused; "truegreen resume" turns them back on';

/** Runs what this Stop calls for. What is red or open from earlier, and was not measured again, stays in the result. */
export async function gatherEvidence(stop: Stop): Promise<Assessment> {
  const { repo, config, change, findings, approvedBy, turn, run, trigger, unjudgedPaths } = stop;
  const context: VerifyContext = {
    repo,
    config,
    change,
    findings,
    approvedBy,
    run,
    scope: scopeOf(stop),
    cacheOwner: "hooks",
    turn: { stamp: JSON.stringify([turn.sessionId, turn.id, turn.toolCount]), startedAt: turn.startedAt },
    deadline: stop.startedAt + config.stop.deadlineSeconds * 1000,
  };
  const { jobs, unverified = [], skipsContract } = await planOf(stop);
  const facts = {
    deferred: findings.filter(({ ruling }) => ruling === "deferred"),
    askedForGreen: trigger.request !== undefined,
    askedForRefactor: asksForRefactor(stop.words),
    wasSeenFailing: (finding: Finding): boolean => redBehind(finding, readReds(repo)) !== undefined,
    startedAt: turn.startedAt,
  };
  const unjudged = unjudgedPaths.length > 0 ? [`the gates had no time for ${listOf(unjudgedPaths)}`] : [];
  const assessment = await assess(context, {
    jobs,
    unverified: [...unverified, ...unjudged],
    aggregate: { facts, skipsContract, items: await fittedItems(stop) },
  });
  return withUnmeasured(stop, assessment);
}

async function planOf(stop: Stop): Promise<Plan & { readonly skipsContract: boolean }> {
  const { repo, config, run, trigger } = stop;
  const verifiers = verifiersOf(run, config);
  const isDue = trigger.needsResult || Boolean(trigger.request ?? run) || !trigger.paths.every(isProse);
  const skipsContract = !isDue || !(run?.contract ?? config.contract);
  if (verifiers.length === 0 && skipsContract) return { jobs: [], unverified: isDue ? [NO_CONFIG] : [], skipsContract };
  const plan = verifiers.length > 0 ? await planStop(verifiers, stop, trigger) : { jobs: [] };
  if ((plan.jobs.length > 0 || !skipsContract) && isPaused(repo))
    return { jobs: [], unverified: [PAUSED], skipsContract: true };
  return { ...plan, skipsContract: skipsContract && !run };
}

function scopeOf({ turn, change, records, trigger, othersPaths }: Stop): TaskScope {
  const refused = records
    .filter(({ status, turnId }) => turnId === turn.id && (status === "refused" || status === "asked"))
    .map(({ finding }) => finding);
  return {
    prompt: turn.prompt,
    request: trigger.request,
    // Where a refusal names its test, the file's other tests were not touched.
    attemptedPaths: turn.attemptedPaths.filter((path) => {
      const inFile = refused.filter((finding) => finding.path === path);
      return (
        !change.paths.includes(path) && (inFile.length === 0 || inFile.some((one) => !one.test || one.kind === "focus"))
      );
    }),
    attemptedTests: refused.flatMap(({ test }) => (test ? [nameKey(test)] : [])),
    leftReds: trigger.leftReds.map(({ key }) => key),
    othersPaths,
  };
}

async function fittedItems({ repo, turn, change, config }: Stop): Promise<readonly ReceiptItem[]> {
  const versions = redVersionsIn(repo, turn.id);
  if (versions.length === 0) return [];
  const { fittedTests } = await import("../../completion/fitted-tests.ts");
  return (await orUnchecked("comparing the tests that failed", () => fittedTests(change, config, versions))).items;
}

function withUnmeasured({ trigger, openFromRuns, turnPaths, run, config }: Stop, assessment: Assessment): Assessment {
  const { runs, reds, findings, items, isReplayed } = assessment;
  const names = verifiersOf(run, config).map(({ name }) => name);
  const wasMeasured = ({ key, verifier }: VerifierRed): boolean =>
    reds.some((red) => red.key === key) || runs.some(({ name, fault }) => name === verifier && fault !== "deadline");
  const left = trigger.leftReds.filter((red) => names.includes(red.verifier) && !wasMeasured(red));
  // Replay judges by this turn's prompt too, and a new prompt alone must not close a finding.
  const isUndecided = ({ id }: Finding): boolean =>
    items.some(({ findingId, kind }) => findingId === id && (kind === "unchecked" || turnPaths.every(isProse)));
  const open = isReplayed && runs.length > 0 ? openFromRuns.filter(isUndecided) : openFromRuns;
  if (left.length + open.length === 0) return assessment;
  return {
    ...assessment,
    state: "RED",
    reds: [...reds, ...left.map(asLeftRed)],
    findings: [...open, ...findings.filter(({ id }) => !open.some((one) => one.id === id))],
  };
}

function asLeftRed({ key, verifier, title, suites, file, isWholeFile }: VerifierRed): Red {
  const failure = dutyFailure(verifier, title, "it failed when it last ran");
  return {
    ...failure,
    key,
    source: "test",
    suites,
    file,
    isWholeFile,
    owner: "task",
    reason: LEFT_FROM_EARLIER,
    isUnmeasured: true,
  };
}
