import { messageOf } from "../core/errors.ts";
import { shortHash } from "../core/hash.ts";
import { oneLine } from "../core/text.ts";
import { baselineEdits } from "../repo/scratch/copy.ts";
import { isTouched } from "../verify/affected/scope.ts";
import { type VerifierCopy, withVerifierCopy } from "../verify/probes/copy.ts";
import { isSource, proveIsolation } from "../verify/probes/isolation.ts";
import type { KeptRun } from "../verify/run/evidence.ts";
import { hasIgnoredChange } from "../verify/run/ignored-files.ts";
import { runVerifier, type VerifierRun } from "../verify/run/run-verifier.ts";
import { steadyText } from "../verify/triage/error-text.ts";
import { type Failure, failuresOf } from "../verify/triage/failures.ts";
import type { VerifyContext } from "./assessment.ts";
import type { Measurement } from "./measure.ts";
import { reachesAny } from "./reach.ts";
import type { Selection } from "./reruns.ts";

/** How a verifier does at the baseline, or why that is unknown. */
export type BaselineResult =
  | {
      readonly run: VerifierRun;
      readonly failures: readonly Failure[];
      /** Whether the run was shown to test the baseline's source, and not the working tree's. */
      readonly isIsolated: boolean;
      /** Only the tests in question were run. */
      readonly isPartial?: boolean;
      readonly doubt?: undefined;
    }
  | { readonly run?: undefined; readonly doubt: string };

/** Runs a verifier, or the selected tests, on the baseline in a scratch copy, unless the answer is known already. */
export async function baselineOf(
  context: VerifyContext,
  measurement: Measurement,
  selection?: Selection,
): Promise<BaselineResult> {
  const { repo, config, change, turn, deadline } = context;
  const { verifier, cache } = measurement;
  const key = measurement.baselineKey();
  const isUnchanged = key === measurement.key;
  const earlier = isUnchanged ? measurement.superseded : turn && cache.runOn(key);
  if (earlier?.run.isGreen && mayHaveBrokenIgnoredFile(context, measurement))
    return { run: earlier.run, failures: [], isIsolated: true };
  if (isUnchanged) return { run: measurement.run, failures: measurement.failures, isIsolated: true };

  const selected = selection?.tests?.map(({ file, suites, title }) => [file, suites, title]) ?? selection?.testFiles;
  const copyKey = `${key}-copy${selected ? `-${shortHash(JSON.stringify(selected))}` : ""}`;
  const resultOf = ({ run, isIsolated = true }: KeptRun, name: string): BaselineResult => {
    const isPartial = selected !== undefined && name === copyKey && run.isNarrowed;
    return { run, isIsolated, isPartial, failures: failuresOf(run, verifier, repo.root) };
  };
  for (const name of turn ? new Set([key, `${key}-copy`, copyKey]) : []) {
    const kept = cache.runOn(name);
    if (!kept) continue;
    const result = resultOf(kept, name);
    const alike = sameFailures(measurement, result);
    const lacksProof = alike.length > 0 && kept.isIsolated === false && kept.stamp !== turn?.stamp;
    // The network or the clock may have changed since an earlier turn, so a pass from then cannot blame the agent.
    const isRecent = kept.time >= (turn?.startedAt ?? 0) || alike.length === measurement.failures.length;
    if (isRecent && !lacksProof) return result;
  }
  if (verifier.scratch === false) return { doubt: 'its verifier has "scratch": false' };

  try {
    const options = { edits: baselineEdits(change), deadline };
    const kept = await withVerifierCopy({ repo, config, verifiers: [verifier] }, options, (copy) =>
      runInCopy(context, measurement, copy, selection),
    );
    if (!kept) return { doubt: "the deadline came before the baseline had run" };
    cache.write(copyKey, kept);
    return resultOf(kept, copyKey);
  } catch (error) {
    return { doubt: `the baseline could not be run in a copy (${oneLine(messageOf(error))})` };
  }
}

/** A copy shares the ignored files, such as generated code, so only an earlier pass shows that the turn broke one. */
function mayHaveBrokenIgnoredFile({ repo, turn }: VerifyContext, { run, failures }: Measurement): boolean {
  const isInTurn = (changedAt: number): boolean =>
    changedAt > (turn?.startedAt ?? Number.POSITIVE_INFINITY) && changedAt < (run.startedAt ?? 0);
  return failures.length > 0 && failures.every(({ environment }) => !environment) && hasIgnoredChange(repo, isInTurn);
}

/** The measurement's failures that the baseline has too: the same test, failing in the same way. */
export function sameFailures({ run, failures, unsteady }: Measurement, baseline: BaselineResult): Failure[] {
  if (!baseline.run) return [];
  const signatures = new Map(baseline.failures.map(({ key, signature }) => [key, signature]));
  const shape = (text?: string): string | undefined => text?.replace(/\w*\d[\w.]*/g, "0");
  return failures.filter(({ key, signature, source, environment }) => {
    const normalized = unsteady.includes(key) ? shape : (text?: string): string | undefined => text;
    if (normalized(signatures.get(key)) !== normalized(signature)) return false;
    // Where only an exit code is known, a second fault could hide anywhere in the output.
    const isBare = source === "run" && !environment;
    return !isBare || normalized(steadyOutput(run)) === normalized(steadyOutput(baseline.run));
  });
}

/** A run's output without times, folders, the order of its workers, and stack frames, which measuring coverage adds to. */
function steadyOutput({ output }: VerifierRun): string {
  const lines = output
    .split("\n")
    .filter((line) => !/^\s+at \S/.test(line))
    .map((line) => steadyText(line.replace(/(?<![\w.])\/(?:[^\s/'":]+\/)+/g, "")));
  return lines.filter(Boolean).sort().join("\n");
}

async function runInCopy(
  context: VerifyContext,
  measurement: Measurement,
  copy: VerifierCopy,
  selection: Selection | undefined,
): Promise<KeptRun | undefined> {
  const { repo, config, change, deadline, onProgress } = context;
  const { verifier } = measurement;
  const options = { root: copy.root, config, deadline, testFiles: measurement.testFiles?.filter(change.before.has) };
  let isOutOfTime = false;
  const runOnce = async (step: string): Promise<VerifierRun> => {
    onProgress?.(`${verifier.name}: ${step}`);
    const run = await runVerifier(copy.adapt(verifier), { ...options, ...selection });
    isOutOfTime ||= run.fault === "deadline";
    return run;
  };
  const outcomeOf = (run: VerifierRun): string => {
    const causes = failuresOf(run, verifier, repo.root).map(({ key, cause }) => key + cause);
    return JSON.stringify([run.counts, causes.sort()]);
  };

  const printed = await runOnce("at the baseline, in a scratch copy");
  const run = { ...printed, output: printed.output.replaceAll(copy.root, repo.root) };
  const alike = sameFailures(measurement, { run, failures: failuresOf(run, verifier, repo.root), isIsolated: false });
  const resultChanges = async (): Promise<boolean> =>
    !isOutOfTime && outcomeOf(await runOnce("proving that the copy is what gets tested")) !== outcomeOf(printed);
  const provesIsolation = async (): Promise<boolean> => {
    // A checker that names no test may never parse the source, so breaking the source would prove nothing.
    if (alike.every(({ source }) => source === "run")) return !printed.output.includes(`${repo.root}/`);
    const inScope = { ...change, paths: change.paths.filter((path) => isTouched(verifier, change.after, [path])) };
    if (await proveIsolation(copy, inScope, resultChanges)) return true;
    // No test loads the changed packages, so the source that they do load has to serve.
    const isOutOfReach = alike.every(({ file }) => file && !reachesAny(change.after, file, change.paths));
    const allSource = { ...change, paths: change.after.list().filter(isSource) };
    return isOutOfReach && proveIsolation(copy, allSource, resultChanges);
  };
  const isIsolated = alike.length > 0 && (await provesIsolation());
  return isOutOfTime ? undefined : { time: Date.now(), run, isIsolated, stamp: context.turn?.stamp };
}
