import type { Verifier } from "../core/config/verifiers.ts";
import { isForeign, isTestPath } from "../core/file-roles.ts";
import { sha256 } from "../core/hash.ts";
import { memoize, once } from "../core/lazy.ts";
import { inputsOf, isCode } from "../verify/affected/scope.ts";
import { keptTestIndex, type TestIndex } from "../verify/affected/test-index.ts";
import { type KeptRun, openResultCache, type ResultCache } from "../verify/run/evidence.ts";
import { startListing } from "../verify/run/listing.ts";
import { type RunOptions, runVerifier, type VerifierRun } from "../verify/run/run-verifier.ts";
import { baselineFileIds, differingPaths, type FileIds, treeKey, workingFileIds } from "../verify/run/tree-key.ts";
import { type Failure, failuresOf } from "../verify/triage/failures.ts";
import type { VerifyContext } from "./assessment.ts";
import { type Quarantine, sortOutFlaky } from "./flaky.ts";
import { type Reruns, rerunDoubtful } from "./reruns.ts";

/** A verifier, and the test files to narrow it to. */
export interface Job {
  readonly verifier: Verifier;
  readonly testFiles?: readonly string[];
  /** It runs only to see whether a red from an earlier turn still stands, so an earlier red result is good enough. */
  readonly isRecheck?: boolean;
}

export interface Measurement extends Job, Pick<Reruns, "failingWith"> {
  readonly run: VerifierRun;
  /** What failed every time. */
  readonly failures: readonly Failure[];
  /** What both passed and failed on one tree. */
  readonly flaky: readonly Failure[];
  /** The keys of failures whose text differs from run to run. */
  readonly unsteady: readonly string[];
  readonly cache: ResultCache;
  readonly index: TestIndex;
  readonly key: string;
  /** The key that a run on the baseline has. */
  baselineKey(): string;
  /** The last result before this one. */
  readonly previous?: VerifierRun;
  /** An earlier result on the same files, which could not be reused. */
  readonly superseded?: KeptRun;
}

/** Gives a function that runs a job in the working tree, or reuses a result that still holds. */
export function createMeasurer(context: VerifyContext): (job: Job) => Promise<Measurement> {
  const { repo, config, change, turn } = context;
  const firstLook = once(async () => {
    // Loading execa takes about as long as git's listing, so they overlap.
    const [listing] = await Promise.all([startListing(repo), import("execa")]);
    return workingFileIds(repo, listing);
  });
  let latest: FileIds | undefined;

  return async (job: Job): Promise<Measurement> => {
    const firstIds = await firstLook();
    let ids = latest ?? firstIds;
    const { verifier, testFiles } = job;
    const cache = openResultCache(repo, context.cacheOwner, verifier);
    const isInput = inputsOf(verifier, change.after);
    const index = keptTestIndex(ids, change.after, cache);
    const keyOf = memoize((files: FileIds): string => {
      const whole = treeKey(files, isInput, { repo, config, verifier });
      return testFiles ? sha256([whole, ...testFiles].join("\n")).slice(0, 24) : whole;
    });
    const key = keyOf(ids);
    const quarantine = cache.read<{ tests: Quarantine }>("quarantine")?.tests ?? {};
    const stored: (KeptRun & Reruns) | undefined = turn && !turn.isAlwaysFresh ? cache.reusableRunOn(key) : undefined;
    let kept = stored && (stored.run.isGreen || job.isRecheck || stored.stamp === turn?.stamp) ? stored : undefined;
    const previous = kept ? undefined : cache.latest()?.run;
    const superseded = kept ? undefined : cache.runOn(key);
    if (!kept) {
      let listing: Promise<string | undefined> | undefined;
      const onEnd = (): void => {
        listing = startListing(repo);
      };
      kept = await runAfresh(context, { ...job, cache, index, previous, onEnd }, quarantine);
      const [before, after] = [ids, workingFileIds(repo, await listing)];
      const written = differingPaths(before, after);
      if (written.length > 0) ids = after;
      latest = ids;
      // If code changed during the run, the result may be about neither version, so it is not kept.
      const isSameTree = written.every((path) => isOutput(path, before));
      if (kept.run.fault !== "deadline" && isSameTree) cache.keepRun([key, keyOf(ids)], kept);
    }
    const runs = [kept.run, ...(kept.reruns ?? [])];
    const outcomes = runs.map((run) => ({ run, failures: failuresOf(run, verifier, repo.root) }));
    const sorted = sortOutFlaky(outcomes, quarantine, keyOf(ids));
    if (JSON.stringify(sorted.quarantine) !== JSON.stringify(quarantine))
      cache.write("quarantine", { tests: sorted.quarantine });
    const baselineKey = (): string => keyOf(baselineFileIds(firstIds, change));
    return {
      ...job,
      ...sorted,
      run: kept.run,
      failingWith: kept.failingWith,
      cache,
      index,
      key,
      baselineKey,
      previous,
      superseded,
    };
  };
}

async function runAfresh(
  context: VerifyContext,
  job: Job & Pick<Measurement, "cache" | "index" | "previous"> & Pick<RunOptions, "onEnd">,
  quarantine: Quarantine,
): Promise<KeptRun & Reruns> {
  const { repo, config, change, deadline, onProgress } = context;
  const { verifier, testFiles, cache, index, previous, onEnd } = job;
  const options = { root: repo.root, config, deadline, testFiles, index, onEnd };
  onProgress?.(`${verifier.name}: ${verifier.run}`);
  const run = await runVerifier(verifier, { ...options, logFile: cache.newLogFile(), coverage: change, previous });
  const reruns = await rerunDoubtful(context, { run, previous, quarantine, verifier }, (selection) => {
    onProgress?.(`${verifier.name}: the failed tests once more, in case they are flaky`);
    return runVerifier(verifier, { ...options, ...selection });
  });
  return { time: Date.now(), run, ...reruns, stamp: context.turn?.stamp };
}

/** Whether a file that changed during a run is something that the run wrote, and not code or config. */
function isOutput(path: string, before: FileIds): boolean {
  return (
    isForeign(path) ||
    !(isCode(path) || (before.has(path) && (isTestPath(path) || /\.(?:json|toml|ya?ml)$/.test(path))))
  );
}
