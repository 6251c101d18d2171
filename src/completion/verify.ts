import { isTestPath } from "../core/file-roles.ts";
import { isBlocking } from "../core/finding.ts";
import type { Round } from "../state/stop-state.ts";
import type { FileCoverage } from "../verify/coverage/measure.ts";
import { recordLoop } from "../workflow/ledger/metrics.ts";
import { assess } from "./assess.ts";
import { type Assessment, mustFix, type VerifyContext } from "./assessment.ts";
import { readAttempts, writeAttempts } from "./attempts.ts";
import { noteAssessment } from "./bookkeeping.ts";
import type { Job } from "./measure.ts";
import { roundOf } from "./rounds.ts";

export interface VerifyRequest {
  readonly path?: string;
  readonly jobs: readonly Job[];
  readonly maxAttempts: number;
  /** False reports, and uses up no attempt. */
  readonly isAttempt: boolean;
  /** The least share of lines, in percent. */
  readonly coverage?: number;
}

export interface Coverage {
  readonly percent: number;
  readonly target: number;
  readonly isMet: boolean;
  readonly files: readonly FileCoverage[];
}

export interface Verification {
  readonly assessment: Assessment;
  readonly recalled: ReadonlyMap<string, string>;
  /** The attempts so far, this one included if it counts. */
  readonly attempts: readonly Round[];
  readonly isEscalated: boolean;
  /** The reds against those of the last attempt, if there was one. */
  readonly comparison?: { readonly fixed: number; readonly added: number; readonly remaining: number };
  readonly coverage?: Coverage;
}

/** The loop's inner step: runs the chosen tests once, and keeps count of the attempts on the same subject. */
export async function verifyStep(context: VerifyContext, request: VerifyRequest): Promise<Verification> {
  const { repo, change } = context;
  const { path, jobs, isAttempt } = request;
  const now = Date.now();
  const subject = JSON.stringify([path, jobs.map(({ verifier }) => verifier.run)]);
  const { startedAt, rounds } = readAttempts(repo, subject) ?? { startedAt: now, rounds: [] };
  const last = rounds.at(-1);
  const scope = {
    ...context.scope,
    leftReds: [...context.scope.leftReds, ...(last?.keys ?? [])],
    all: path || change.paths.length === 0 ? "it is what was asked to be verified" : undefined,
  };
  // A report on a tree that `ledger init` has just measured takes its result.
  const stamp = isAttempt ? String(now) : (context.run?.startedAt ?? "");
  const turn = { stamp, startedAt, isAlwaysFresh: !context.turn };
  const measured = await assess({ ...context, scope, turn }, { jobs });
  const coverage =
    request.coverage !== undefined && measured.runs.every(({ isGreen }) => isGreen)
      ? await coverageOf(context, request, now)
      : undefined;

  const round = roundOf(measured, measured.findings.filter(isBlocking), change, last);
  const isFailed = round.redCount > 0;
  const attempts = isAttempt && isFailed ? [...rounds, round] : rounds;
  const isEscalated = isAttempt && isFailed && attempts.length >= request.maxAttempts;
  const state = isEscalated ? "STOPPED_NO_PROGRESS" : coverage?.isMet === false ? "RED" : measured.state;
  const assessment: Assessment = { ...measured, state, redsBefore: rounds[0]?.redCount ?? measured.redsBefore };
  if (isAttempt) writeAttempts(repo, subject, isFailed ? { startedAt, rounds: attempts } : undefined);
  if (isAttempt && (!isFailed || attempts.length === request.maxAttempts)) {
    const command = measured.runs.map((run) => run.command).join("; ");
    const durationMs = Date.now() - startedAt;
    recordLoop(repo, {
      source: "verify",
      command,
      durationMs,
      loops: rounds.length + 1,
      status: state,
      falseClaimsPrevented: 0,
    });
  }
  const remaining = measured.reds.filter((red) => mustFix(red) && last?.keys.includes(red.key)).length;
  return {
    assessment,
    recalled: await noteAssessment(repo, assessment, "verify"),
    attempts,
    isEscalated,
    comparison: last && { fixed: last.keys.length - remaining, added: round.keys.length - remaining, remaining },
    coverage,
  };
}

async function coverageOf(
  { repo, config, onProgress }: VerifyContext,
  request: VerifyRequest,
  startedAt: number,
): Promise<Coverage> {
  const { measureCoverage } = await import("../verify/coverage/measure.ts");
  const { path, jobs, coverage: target = 0 } = request;
  const all: FileCoverage[] = [];
  for (const { verifier } of jobs) {
    onProgress?.(`${verifier.name}: measuring coverage`);
    all.push(...(await measureCoverage(verifier, { root: repo.root, config, startedAt })));
  }
  // A source file that the report leaves out was never loaded.
  const files = path && !isTestPath(path) ? all.filter((file) => file.path === path) : all;
  const [covered, total] = (["covered", "total"] as const).map((field) =>
    files.reduce((sum, file) => sum + file[field], 0),
  ) as [number, number];
  const percent = total > 0 ? (100 * covered) / total : files.length > 0 ? 100 : 0;
  return { percent: Math.floor(percent * 10 + 1e-9) / 10, target, isMet: percent >= target, files };
}
