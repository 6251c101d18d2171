import type { Finding } from "../../core/finding.ts";
import type { Change } from "../../core/tree.ts";
import type { VerifierRun } from "../../runners/results.ts";
import { isTestSide } from "./replay/sides.ts";
import type { ProbeSetting } from "./setting.ts";

export interface ReplayRequest extends ProbeSetting {
  readonly change: Change;
  /** The gates' findings, after policy. Replay does not ask again what they ask, or what a person has approved. */
  readonly findings: readonly Finding[];
  /** The verifiers' runs on the working tree. */
  readonly currentRuns: readonly VerifierRun[];
  /** In epoch milliseconds. */
  readonly deadline?: number;
  /** The change altered installed packages, so no copy can show how a test did at the baseline. */
  readonly hasOtherDependencies?: boolean;
  readonly onProgress?: (step: string) => void;
}

export interface ReplayResult {
  /** Before policy. One with the id of a gate's finding replaces it. */
  readonly findings: readonly Finding[];
  /** Tests added with a change of source that pass without that change too. */
  readonly greenOnBoth: readonly {
    readonly path: string;
    readonly title: string;
    readonly suites: readonly string[];
  }[];
  /** Why something could not be told, as sentences. */
  readonly unknown: readonly string[];
  /** The deadline cut it short. */
  readonly isOutOfTime: boolean;
}

/** Whether a test, helper, fixture or runner config changed. Reads only names, unless one looks like a helper's. */
export function needsReplay(change: Change): boolean {
  return change.paths.some((path) => isTestSide(change, path));
}

/** Runs the baseline's tests on the new source, and the new tests on the baseline's source, in scratch copies. */
export async function replay(request: ReplayRequest): Promise<ReplayResult> {
  const isWanted = request.config.replay && needsReplay(request.change);
  const results = isWanted ? await (await import("./replay/verifiers.ts")).replayVerifiers(request) : [];
  return {
    findings: [...new Map(results.flatMap(({ findings }) => findings).map((one) => [one.id, one])).values()],
    greenOnBoth: results.flatMap(({ greenOnBoth }) => greenOnBoth),
    unknown: results.flatMap(({ unknown }) => unknown),
    isOutOfTime: results.some(({ isOutOfTime }) => isOutOfTime),
  };
}
