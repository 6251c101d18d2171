import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import type { Repo } from "../../repo/locate.ts";
import { runVerifier, type VerifierRun } from "../../verify/run/run-verifier.ts";
import { type Failure, failuresOf } from "../../verify/triage/failures.ts";

/** Runs verifiers one after another, as they share the tree, and names what is red. */
export async function measureReds(
  { root }: Repo,
  verifiers: readonly Verifier[],
  config: Config,
  runOf = (verifier: Verifier): Promise<VerifierRun> => runVerifier(verifier, { root, config }),
): Promise<{ runs: VerifierRun[]; reds: Failure[] }> {
  const runs: VerifierRun[] = [];
  const reds: Failure[][] = [];
  for (const verifier of verifiers) {
    const run = await runOf(verifier);
    runs.push(run);
    reds.push(failuresOf(run, verifier, root));
  }
  return { runs, reds: reds.flat() };
}

/** In Codex's sandbox node:test loses its children's output, and names only their files. */
export function namesEveryTest({ listsEveryTest, tests }: VerifierRun): boolean {
  return listsEveryTest && tests.some(({ isWholeFile }) => !isWholeFile);
}
