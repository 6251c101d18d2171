import type { ReceiptItem } from "../../../core/receipt.ts";
import { oneLine } from "../../../core/text.ts";
import type { Edits } from "../../../core/tree.ts";
import { RUNNERS } from "../../../runners/registry.ts";
import type { VerifierRun } from "../../run/run-verifier.ts";
import { type CopyRunner, NO_EDITS } from "../copy-runner.ts";
import { hasPassed, type RunResults } from "../results.ts";

/** Whether a run seems to have shown an earlier log and done no work. */
export function isReplayedLog({ output, isGreen }: VerifierRun): boolean {
  const isHit =
    /\bcache hit\b|\breplaying\b/i.test(output) || RUNNERS.some(({ taskCache }) => taskCache?.replayed.test(output));
  return isGreen && isHit && !/\bcache miss\b/i.test(output);
}

/** A copy has no caches, so the verifier really runs there. The baseline shows whether a red is the change's. */
export async function checkWithoutCache(
  runner: CopyRunner,
  setting: { readonly current: RunResults; readonly baseline: Edits; readonly deadline: number },
): Promise<ReceiptItem[]> {
  const { current, baseline, deadline } = setting;
  const fresh = await runner.run({ step: "without its cache", edits: NO_EDITS, tests: undefined, deadline });
  const reds = [...fresh.tests.values()].filter(({ id }) => fresh.failures.has(id) && !current.failures.has(id));
  if (reds.length === 0) return [];
  const before = await runner.run({
    step: "at the baseline, without its cache",
    edits: baseline,
    tests: undefined,
    deadline,
  });
  const red = reds.find((test) => hasPassed(before, test));
  if (!red) return [];
  const detail = `${oneLine(runner.verifier.name, 40)} replayed an old log from its cache, and fails when it really runs`;
  return [{ kind: "not-in-checkout", path: red.file, test: red.file && red.title, detail }];
}
