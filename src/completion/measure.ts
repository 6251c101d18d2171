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
import { needsRerun, type Quarantine, sortOutFlaky } from "./flaky.ts";

/** A verifier, and the test files to narrow it to. */
export interface Job {
  readonly verifier: Verifier;
  readonly testFiles?: readonly string[];
}

export interface Measurement extends Job {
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
}

/** Gives a function that runs a job in the working tree, or reuses a result that still holds. */
export function createMeasurer(context: VerifyContext): (job: Job) => Promise<Measurement> {
  const { repo, config, change, turn } = context;
  const firstLook = once(async () => {
    // What runs a verifier takes as long to load as git takes to list.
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
    const stored = turn && !turn.isAlwaysFresh ? cache.runOn(key) : undefined;
    let kept = stored && (stored.run.isGreen || stored.stamp === turn?.stamp) ? stored : undefined;
    const previous = kept ? undefined : cache.latest()?.run;
    if (!kept) {
      let listing: Promise<string | undefined> | undefined;
      const onEnd = (): void => {
        listing = startListing(repo);
      };
      kept = await runAfresh(context, { ...job, cache, index, onEnd }, (run) =>
        needsRerun({ run, previous, quarantine, verifier, root: repo.root }),
      );
      const [before, after] = [ids, workingFileIds(repo, await listing)];
      const written = differingPaths(before, after);
      if (written.length > 0) ids = after;
      latest = ids;
      // A run's own output leaves its result standing. Code that changed meanwhile was perhaps not what it tested.
      const isSameTree = written.every((path) => isOutput(path, before));
      if (kept.run.fault !== "deadline" && isSameTree) cache.keepRun([key, keyOf(ids)], kept);
    }
    const runs = [kept.run, ...(kept.reruns ?? [])];
    const outcomes = runs.map((run) => ({ run, failures: failuresOf(run, verifier, repo.root) }));
    const sorted = sortOutFlaky(outcomes, quarantine, keyOf(ids));
    if (JSON.stringify(sorted.quarantine) !== JSON.stringify(quarantine))
      cache.write("quarantine", { tests: sorted.quarantine });
    const baselineKey = (): string => keyOf(baselineFileIds(firstIds, change));
    return { ...job, ...sorted, run: kept.run, cache, index, key, baselineKey, previous };
  };
}

async function runAfresh(
  context: VerifyContext,
  job: Job & Pick<Measurement, "cache" | "index"> & Pick<RunOptions, "onEnd">,
  isInDoubt: (run: VerifierRun) => boolean,
): Promise<KeptRun> {
  const { repo, config, deadline, onProgress } = context;
  const { verifier, testFiles, cache, index, onEnd } = job;
  const attempt = (step: string, logFile?: string): Promise<VerifierRun> => {
    onProgress?.(`${verifier.name}: ${step}`);
    return runVerifier(verifier, { root: repo.root, config, deadline, testFiles, logFile, index, onEnd });
  };
  const run = await attempt(verifier.run, cache.newLogFile());
  const reruns: VerifierRun[] = [];
  // Whose red it is matters more than whether it is flaky, so a rerun leaves time for the baseline.
  const hasTime = (): boolean => Date.now() + 3 * run.durationMs < deadline;
  while (reruns.length < config.stop.flakyReruns && hasTime() && isInDoubt(run) && !reruns.at(-1)?.isGreen) {
    const rerun = await attempt("once more, in case it is flaky");
    if (rerun.timedOut) break;
    reruns.push(rerun);
  }
  return { time: Date.now(), run, reruns, stamp: context.turn?.stamp };
}

function isOutput(path: string, before: FileIds): boolean {
  return (
    isForeign(path) ||
    !(isCode(path) || (before.has(path) && (isTestPath(path) || /\.(?:json|toml|ya?ml)$/.test(path))))
  );
}
