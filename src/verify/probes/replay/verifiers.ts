import type { Verifier } from "../../../core/config/verifiers.ts";
import { messageOf } from "../../../core/errors.ts";
import { oneLine } from "../../../core/text.ts";
import { withScratchCopy } from "../../../repo/scratch/copy.ts";
import type { VerifierRun } from "../../../runners/results.ts";
import type { ReplayRequest, ReplayResult } from "../replay.ts";
import { runsTests } from "../setting.ts";
import { findGreenOnBoth, newTestsOf } from "./new-tests.ts";
import { replayOldTests } from "./old-tests.ts";
import { scriptFor } from "./script.ts";
import { createStage, OutOfTime } from "./stage.ts";

const NOTHING: ReplayResult = { findings: [], greenOnBoth: [], unknown: [], isOutOfTime: false };

/** One verifier after another, because copies share the user's ports and databases. */
export async function replayVerifiers(request: ReplayRequest): Promise<ReplayResult[]> {
  const results: ReplayResult[] = [];
  const runs = [...request.currentRuns];
  for (const verifier of request.verifiers) {
    const place = runs.findIndex(({ name }) => name === verifier.name);
    const [run] = place === -1 ? [] : runs.splice(place, 1);
    if (!run || !runsTests(verifier) || verifier.scratch === false) continue;
    const result = await replayVerifier(request, verifier, run);
    results.push({ ...result, unknown: result.unknown.map((reason) => `Replay of ${verifier.name}: ${reason}.`) });
  }
  return results;
}

async function replayVerifier(request: ReplayRequest, verifier: Verifier, run: VerifierRun): Promise<ReplayResult> {
  const script = scriptFor(request, verifier, run);
  const newTests = newTestsOf(request, script);
  if (script.oldTests.size === 0 && newTests.length === 0) return NOTHING;
  let result = NOTHING;
  try {
    await withScratchCopy(request.repo, { copyIgnored: verifier.copyIgnored }, async (copy) => {
      const stage = createStage(copy, verifier, request);
      if (script.oldTests.size > 0) result = { ...result, ...(await replayOldTests(request, script, stage)) };
      if (newTests.length > 0) result = { ...result, greenOnBoth: await findGreenOnBoth(newTests, script, stage) };
    });
    return result;
  } catch (error) {
    const isOutOfTime = error instanceof OutOfTime;
    if (!isOutOfTime && !(error instanceof Error && "syscall" in error)) throw error;
    const reason = isOutOfTime
      ? "it did not end before the deadline"
      : `no copy could be made (${oneLine(messageOf(error))})`;
    return { ...result, unknown: [...result.unknown, reason], isOutOfTime };
  }
}
