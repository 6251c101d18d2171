import { messageOf } from "../core/errors.ts";
import { oneLine } from "../core/text.ts";
import type { Change } from "../core/tree.ts";
import { reachedFiles } from "../languages/imports.ts";
import { baselineEdits, type ScratchCopy, withScratchCopy } from "../repo/scratch/copy.ts";
import { isTouched } from "../verify/affected/scope.ts";
import { isSource, proveIsolation } from "../verify/probes/isolation.ts";
import type { KeptRun } from "../verify/run/evidence.ts";
import { runVerifier, type VerifierRun } from "../verify/run/run-verifier.ts";
import { type Failure, failuresOf } from "../verify/triage/failures.ts";
import type { VerifyContext } from "./assessment.ts";
import type { Measurement } from "./measure.ts";

/** How a verifier does at the baseline, or why that is unknown. */
export type BaselineResult =
  | {
      readonly run: VerifierRun;
      readonly failures: readonly Failure[];
      readonly isIsolated: boolean;
      readonly doubt?: undefined;
    }
  | { readonly run?: undefined; readonly doubt: string; readonly isOutOfTime?: boolean };

/** Runs a verifier on the baseline, in a scratch copy, unless the answer is known already. */
export async function baselineOf(context: VerifyContext, measurement: Measurement): Promise<BaselineResult> {
  const { repo, change, turn } = context;
  const { verifier, cache } = measurement;
  const resultOf = ({ run, isIsolated = true }: Pick<KeptRun, "run" | "isIsolated">): BaselineResult => {
    return { run, isIsolated, failures: failuresOf(run, verifier, repo.root) };
  };
  const key = measurement.baselineKey();
  if (key === measurement.key) return { run: measurement.run, failures: measurement.failures, isIsolated: true };

  for (const kept of turn ? [cache.runOn(key), cache.runOn(`${key}-copy`)] : []) {
    const result = kept && resultOf(kept);
    if (!result?.run) continue;
    const alike = sameFailures(measurement, result.failures);
    const lacksProof =
      alike.some(({ source }) => source !== "run") && kept?.isIsolated === false && kept.stamp !== turn?.stamp;
    // The network or the clock may have changed since an earlier turn, so an old pass blames nobody.
    const isRecent = (kept?.time ?? 0) >= (turn?.startedAt ?? 0) || alike.length === measurement.failures.length;
    if (isRecent && !lacksProof) return result;
  }
  if (verifier.scratch === false) return { doubt: 'its verifier has "scratch": false' };

  try {
    const options = { edits: baselineEdits(change), copyIgnored: verifier.copyIgnored };
    const kept = await withScratchCopy(repo, options, (copy) => runInCopy(context, measurement, copy));
    if (!kept) return { doubt: "the deadline came before the baseline had run", isOutOfTime: true };
    cache.write(`${key}-copy`, kept);
    return resultOf(kept);
  } catch (error) {
    return { doubt: `the baseline could not be copied (${oneLine(messageOf(error))})` };
  }
}

/** The measurement's failures that `others` has too: the same test, failing in the same way. */
export function sameFailures({ failures, unsteady }: Measurement, others: readonly Failure[]): Failure[] {
  const signatures = new Map(others.map(({ key, signature }) => [key, signature]));
  const shape = (text?: string): string | undefined => text?.replace(/\w*\d[\w.]*/g, "0");
  return failures.filter(({ key, signature }) =>
    unsteady.includes(key) ? shape(signatures.get(key)) === shape(signature) : signatures.get(key) === signature,
  );
}

async function runInCopy(
  context: VerifyContext,
  measurement: Measurement,
  copy: ScratchCopy,
): Promise<KeptRun | undefined> {
  const { repo, config, change, deadline, onProgress } = context;
  const { verifier } = measurement;
  const testFiles = measurement.testFiles?.filter(change.before.has);
  let isOutOfTime = false;
  const once = async (step: string): Promise<VerifierRun> => {
    onProgress?.(`${verifier.name}: ${step}`);
    const run = await runVerifier(copy.adapt(verifier), { root: copy.root, config, deadline, testFiles });
    isOutOfTime ||= run.fault === "deadline";
    return run;
  };
  const outcomeOf = (run: VerifierRun): string =>
    JSON.stringify([
      run.counts,
      failuresOf(run, verifier, repo.root)
        .map(({ key, cause }) => key + cause)
        .sort(),
    ]);

  const run = await once("at the baseline, in a scratch copy");
  const alike = sameFailures(measurement, failuresOf(run, verifier, repo.root)).filter(
    ({ source }) => source !== "run",
  );
  const resultChanges = async (): Promise<boolean> =>
    !isOutOfTime && outcomeOf(await once("proving that the copy is what gets tested")) !== outcomeOf(run);
  const inScope = { ...change, paths: change.paths.filter((path) => isTouched(verifier, change.after, [path])) };
  const isIsolated =
    alike.length > 0 &&
    ((await proveIsolation(copy, inScope, resultChanges)) ||
      // No test loads the changed packages. The copy can still be shown to be under test by the source that they do load.
      (alike.every((failure) => isOutOfReach(failure, change)) &&
        (await proveIsolation(copy, { ...change, paths: change.after.list().filter(isSource) }, resultChanges))));
  return isOutOfTime ? undefined : { time: Date.now(), run, isIsolated, stamp: context.turn?.stamp };
}

function isOutOfReach({ file }: Failure, change: Change): boolean {
  return file !== undefined && ![file, ...reachedFiles(change.after, file)].some((path) => change.paths.includes(path));
}
