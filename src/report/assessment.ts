import { type Assessment, mustFix } from "../completion/assessment.ts";
import { clustersOf } from "../completion/clusters.ts";
import { receiptOf } from "../completion/receipt.ts";
import { isBlocking } from "../core/finding.ts";
import type { ReceiptKind } from "../core/receipt.ts";
import { oneLine } from "../core/text.ts";
import type { VerifierRun } from "../runners/results.ts";
import { type FeedbackOptions, redsFeedback } from "./feedback.ts";
import { findingText } from "./findings-text.ts";
import { mutationText, pointPatchText } from "./probe-text.ts";
import { headlineOf } from "./receipt/headline.ts";
import { itemLines } from "./receipt/text.ts";

const MAX_LINES = 50;
const SHOWN_IN_FULL: readonly ReceiptKind[] = ["red", "old-red", "flaky", "open-finding", "unverified"];

/** An assessment for a terminal: each verifier, the findings, the reds, the receipt's items and its first line. */
export function assessmentLines(assessment: Assessment, options: Omit<FeedbackOptions, "maxLines">): string[] {
  const { runs, findings, contract, probes } = assessment;
  const receipt = receiptOf(assessment);
  const listed = receipt.items.filter(({ kind }) => !SHOWN_IN_FULL.includes(kind));
  const green = contract?.criteria.filter(({ status }) => status === "green").length;
  const score = contract?.criteria.length ? `${green} of ${contract.criteria.length} criteria green` : "not measured";
  return [
    ...runLines(runs),
    ...(contract ? [`${contract.isMet ? "pass" : "FAIL"}  ${oneLine(contract.path)}  ${score}`] : []),
    ...(probes?.mutation.map(mutationText) ?? []),
    ...(probes?.pointPatch.map(pointPatchText) ?? []),
    ...findings.filter(isBlocking).map(findingText),
    ...redsFeedback(assessment, { ...options, maxLines: MAX_LINES }),
    ...itemLines(listed, 200),
    `truegreen: ${headlineOf(receipt)}`,
  ];
}

/** One line for each verifier: its result, its counts and its time. */
function runLines(runs: readonly VerifierRun[]): string[] {
  const width = Math.max(0, ...runs.map(({ name }) => oneLine(name, 40).length));
  return runs.map((run) => {
    const { counts, fault } = run;
    const tests = Object.entries(counts).flatMap(([status, count]) => (count > 0 ? [`${count} ${status}`] : []));
    const remark = {
      "exit-code": `exit code ${run.exitCode ?? "none"}`,
      "time-out": "timed out",
      deadline: "out of time",
      "no-tests": "no test ran",
      "hidden-failures": "exit code 0, but failures in its report",
      none: run.runners.length === 0 ? "exit code 0" : undefined,
    }[fault ?? "none"];
    const facts = [...tests, remark, run.isNarrowed && "related tests only", `${(run.durationMs / 1000).toFixed(1)} s`];
    return `${run.isGreen ? "pass" : "FAIL"}  ${oneLine(run.name, 40).padEnd(width)}  ${facts.filter(Boolean).join(", ")}`;
  });
}

/** What `gate --json` and `verify --json` share. */
export function assessmentJson(assessment: Assessment, recalled: ReadonlyMap<string, string>): object {
  const { state, runs, reds, redsBefore, findings, unverified, remarks, contract } = assessment;
  return {
    state,
    before: redsBefore ?? null,
    after: reds.length,
    verifiers: runs.map(
      ({ name, command, isGreen, fault, exitCode, durationMs, runners, counts, isNarrowed, logFile }) => {
        return {
          name,
          command,
          isGreen,
          fault,
          exitCode: exitCode ?? null,
          durationMs,
          runners,
          counts,
          isNarrowed,
          logFile,
        };
      },
    ),
    reds: clustersOf(reds).flatMap((cluster, at) =>
      cluster.map((red) => {
        const { verifier, title, suites, file, errorType, message, place, cause, owner, reason } = red;
        const environment = owner === "environment" ? red.environment : undefined;
        const where = { path: place?.path, line: place?.line };
        return {
          verifier,
          test: title,
          suites,
          file,
          errorType,
          message,
          ...where,
          cause,
          owner,
          environment,
          reason,
          cluster: at + 1,
          mustFix: mustFix(red),
          seenBefore: recalled.get(red.key),
        };
      }),
    ),
    findings,
    unverified,
    remarks,
    receipt: receiptOf(assessment),
    ...assessment.probes,
    contract: contract && {
      path: contract.path,
      isMet: contract.isMet,
      criteria: contract.criteria.map(({ id, status, reason }) => ({ id, status, reason })),
      requirements: contract.requirements,
      gates: contract.gates,
      problems: contract.problems,
    },
  };
}
