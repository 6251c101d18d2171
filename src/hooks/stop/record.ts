import { type Assessment, mustFix, type Red } from "../../completion/assessment.ts";
import { type Finding, isBlocking } from "../../core/finding.ts";
import { recordStop } from "../../state/findings.ts";
import { recordInJournal } from "../../state/journal.ts";
import { agentReds, recordStopReds, redsLeftFinding } from "../../state/known-reds.ts";
import { keepRedVersions } from "../../state/red-versions.ts";
import { verifiersOf } from "../../workflow/ledger/declared-run-targets.ts";
import type { Stop } from "./situation.ts";

/** Stores what is red, open and listed after this Stop. Gives a line for the user if they can accept the reds. */
export function recordOutcome(stop: Stop, assessment: Assessment, isRelease: boolean): string | undefined {
  const { repo, turn, records, trigger } = stop;
  recordReds(stop, assessment);
  const gated = new Set(stop.findings.filter(isBlocking).map(({ id }) => id));
  const open = assessment.findings.filter(isBlocking);
  const isNews = ({ id }: Finding): boolean =>
    !records.some(({ finding, status }) => finding.id === id && status === "open");
  recordInJournal(repo, "reported", open.filter(isNews));

  const isLeftOver = ({ key, failsAtBaseline, isUnmeasured }: Red): boolean =>
    Boolean(failsAtBaseline || isUnmeasured) && trigger.leftReds.some((red) => red.key === key);
  const offer = isRelease && assessment.reds.some(isLeftOver) ? redsLeftFinding(agentReds(repo)) : undefined;
  const isDecided = (finding: Finding): boolean => assessment.isReplayed === true || finding.ruling !== "deferred";
  recordStop(repo, turn.id, {
    open: open.filter(({ id }) => gated.has(id)),
    openFromRuns: [...open.filter(({ id }) => !gated.has(id)), ...(offer ? [offer] : [])],
    listed: isRelease ? assessment.findings.filter((finding) => !isBlocking(finding) && isDecided(finding)) : [],
  });
  return offer && `To accept what earlier work left red: truegreen approve ${offer.id}`;
}

function recordReds({ repo, turn, trigger, run, config }: Stop, { reds, runs }: Assessment): void {
  const left = new Set(trigger.leftReds.map(({ key }) => key));
  const measured = reds.filter(
    ({ source, owner, isUnmeasured }) => source !== "duty" && owner !== "flaky" && !isUnmeasured,
  );
  const configured = verifiersOf(run, config).map(({ name }) => name);
  // With a broken config there are no verifiers, and that clears nothing.
  const dropped = trigger.leftReds
    .map(({ verifier }) => verifier)
    .filter((name) => configured.length > 0 && !configured.includes(name));
  // A narrowed run includes the files of the reds that were left, so one that it lacks was fixed or renamed.
  const ended = runs.filter((one) => !one.isCutShort && !one.timedOut);
  const gone = trigger.leftReds.filter(
    ({ key, verifier }) => ended.some(({ name }) => name === verifier) && !reds.some((red) => red.key === key),
  );
  recordStopReds(repo, turn.id, {
    reds: measured.map((red) => {
      const isOld = red.failsAtBaseline === true;
      return { ...red, isOld, isAgents: left.has(red.key) || (mustFix(red) && !isOld) };
    }),
    wholeRuns: [...ended.filter(({ isNarrowed }) => !isNarrowed).map(({ name }) => name), ...dropped],
    passed: [...runs.flatMap(({ tests }) => tests.filter(({ status }) => status === "passed")), ...gone],
  });
  const failedTests = measured.filter(({ source, isWholeFile }) => source === "test" && !isWholeFile);
  keepRedVersions(
    repo,
    turn,
    failedTests.map(({ title }) => title),
  );
}
