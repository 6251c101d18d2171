import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import type { Repo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { inputsOf } from "../../verify/affected/scope.ts";
import { openResultCache } from "../../verify/run/evidence.ts";
import { runVerifier, type VerifierRun } from "../../verify/run/run-verifier.ts";
import { treeKey, workingFileIds } from "../../verify/run/tree-key.ts";
import { failuresOf } from "../../verify/triage/failures.ts";

const BY_CONTEXT = "context";
const MAX_AGE_MS = 10 * 60 * 1000;

/**
 * A verifier's result on the tree that a task starts from. `context`, `ledger init` and the run's first `verify` all
 * report on that tree, so each leaves its result for the next. `runStartedAt` is given by `ledger init`.
 */
export async function firstRunOf(
  repo: Repo,
  config: Config,
  verifier: Verifier,
  runStartedAt?: string,
): Promise<VerifierRun> {
  const cache = openResultCache(repo, "commands", verifier);
  const key = treeKey(workingFileIds(repo), inputsOf(verifier, workingTree(repo)), { repo, config, verifier });
  const kept = runStartedAt ? cache.reusableRunOn(key) : undefined;
  // The agent may have mended the environment since.
  const isOfCode = (run: VerifierRun): boolean =>
    !run.timedOut && !failuresOf(run, verifier, repo.root).some(({ environment }) => environment);
  const isCurrent = kept?.stamp === BY_CONTEXT && Date.now() - kept.time < MAX_AGE_MS && isOfCode(kept.run);
  const run = isCurrent ? kept.run : await runVerifier(verifier, { root: repo.root, config });
  cache.keepRun([key], { time: Date.now(), run, stamp: runStartedAt ?? BY_CONTEXT });
  return run;
}
