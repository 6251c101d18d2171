import { mustFix } from "../completion/assessment.ts";
import type { Coverage, Verification, VerifyRequest } from "../completion/verify.ts";
import { oneLine, plural } from "../core/text.ts";
import type { Tree } from "../core/tree.ts";
import { assessmentLines } from "./assessment.ts";
import { attemptLines } from "./stall-report.ts";

const FILES_SHOWN = 10;

/** What `verify` prints: the result, how it compares with the last attempt, and what to do next. */
export function verificationText(
  verification: Verification,
  request: VerifyRequest,
  { tree, isVerbose }: { tree: Tree; isVerbose: boolean },
): string {
  const { assessment, recalled, comparison, coverage } = verification;
  const lines = assessmentLines(assessment, { tree, recalled });
  const summary =
    coverage?.isMet === false
      ? "truegreen: NOT GREEN. The tests pass, but coverage is below the target."
      : lines.at(-1);
  return [
    ...(isVerbose ? assessment.runs.flatMap(({ command, output }) => [`$ ${command}`, output.trimEnd(), ""]) : []),
    ...lines.slice(0, -1),
    ...(comparison
      ? [
          `Since the last attempt: ${comparison.fixed} fixed, ${comparison.added} new, ${comparison.remaining} still red.`,
        ]
      : []),
    ...(coverage ? coverageLines(coverage) : []),
    summary,
    ...nextStep(verification, request),
  ].join("\n");
}

function nextStep(
  { assessment, attempts, isEscalated }: Verification,
  { isAttempt, maxAttempts }: VerifyRequest,
): string[] {
  if (!isAttempt || (!isEscalated && !assessment.reds.some(mustFix))) return [];
  if (!isEscalated)
    return [`Attempt ${attempts.length} of ${maxAttempts}. Fix the first red in the code, then run this again.`];
  return [
    `ESCALATE: ${plural(attempts.length, "attempt")} did not get to green. Stop, and give the user the attempts and what is still red.`,
    ...attemptLines(attempts),
  ];
}

function coverageLines({ percent, target, isMet, files }: Coverage): string[] {
  const lacking = files
    .filter(({ covered, total }) => covered < total)
    .sort((one, other) => other.total - other.covered - (one.total - one.covered));
  return [
    `Coverage is ${percent}%, ${isMet ? "which meets" : "below"} the target of ${target}%.`,
    ...(isMet ? [] : lacking.slice(0, FILES_SHOWN)).map(({ path, covered, total, missedLines }) => {
      return `  ${oneLine(path)}  ${covered} of ${total}; not run: ${oneLine(rangesOf(missedLines), 100)}`;
    }),
  ];
}

function rangesOf(lines: readonly number[]): string {
  const all = new Set(lines);
  const [starts, ends] = [-1, 1].map((step) => lines.filter((line) => !all.has(line + step))) as [number[], number[]];
  return starts.map((start, at) => (start === ends[at] ? `${start}` : `${start}-${ends[at]}`)).join(", ");
}
