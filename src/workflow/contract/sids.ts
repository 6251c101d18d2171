import type { Config } from "../../core/config/schema.ts";
import type { Tree } from "../../core/tree.ts";
import type { VerifierRun } from "../../runners/results.ts";
import { canFail, testsNaming } from "../../spec/links.ts";
import { nodesMentioning } from "../../spec/nodes.ts";
import { resultLookup } from "../../verify/run/rule-results.ts";
import { namesEveryTest } from "./reds.ts";

/** Why a green run does not yet prove one of a criterion's rules, as a clause. */
export function sidFault(sids: readonly string[], run: VerifierRun, tree: Tree, config: Config): string | undefined {
  if (sids.length === 0) return undefined;
  const { nodes } = nodesMentioning(tree, config, sids);
  const resultOf = resultLookup(run.tests);
  for (const [sid, tests] of testsNaming(tree, sids)) {
    if (!nodes.some((node) => node.sid === sid)) return `no node in ${config.spec}/ has the sid ${sid}`;
    const results = tests.filter(canFail).map(resultOf);
    if (results.length === 0) return `no test that can fail carries ${sid}`;
    // Where the runner names only its failures, a green run is all that can be known.
    const hasPassed = results.includes("passed") || (!namesEveryTest(run) && results.includes("unknown"));
    if (!hasPassed) return `its verifier ran no test that carries ${sid}`;
  }
  return undefined;
}
