import { NO_HINTS } from "../../core/gate.ts";
import { memoize, once } from "../../core/lazy.ts";
import type { Edits } from "../../core/tree.ts";
import { type ChangedTest, changedTests, oldFormsOf, type TestSummary } from "../../gates/anticheat/tests/fates.ts";
import { baselineEdits } from "../../repo/scratch/copy.ts";
import type { Failure } from "../triage/failures.ts";
import { loadLanguages, type ProbeLanguages } from "./languages.ts";
import { createGoneFinder, restoringEdits, type Uses } from "./replay/gone.ts";
import { type InterfaceReader, readInterface } from "./replay/interface.ts";
import { readSides, type Sides } from "./replay/sides.ts";
import type { ProbeRequest, VerifiedJob } from "./request.ts";
import { type RunResults, resultsOf } from "./results.ts";

/** What the probes know of a change before they run anything. */
export interface ChangeReading {
  readonly languages: ProbeLanguages;
  readonly sides: Sides;
  /** The baseline's test behind each deferred finding that has one, by the finding's id. */
  readonly oldForms: ReadonlyMap<string, TestSummary>;
  readonly changedTests: readonly ChangedTest[];
  readonly interface: InterfaceReader;
  /** These take a copy back to the baseline. */
  readonly baseline: Edits;
  /** These put the old source under the new tests. */
  readonly oldSource: Edits;
  /** These put what was deleted back into the new source. */
  restoring(): Edits;
  goneOf(uses: Uses, failure?: Failure): string | undefined;
  /** A verifier's results in the real tree. */
  currentOf(job: VerifiedJob): RunResults;
}

export async function readChange({ repo, change, config, deferred }: ProbeRequest): Promise<ChangeReading> {
  const languages = await loadLanguages();
  const sides = readSides(change, languages);
  const forms = deferred.length > 0 ? oldFormsOf(change, { config, moment: "stop", hints: NO_HINTS }) : [];
  return {
    languages,
    sides,
    oldForms: new Map([...forms].filter(([id]) => deferred.some((finding) => finding.id === id))),
    changedTests: changedTests(change).filter(({ isSkipped }) => !isSkipped),
    interface: readInterface(change, sides, languages),
    baseline: baselineEdits(change),
    oldSource: sides.oldSourceEdits(),
    restoring: once(() => restoringEdits(change, sides)),
    goneOf: createGoneFinder(change, sides),
    currentOf: memoize(({ run, verifier }: VerifiedJob) =>
      resultsOf(run, verifier, repo.root, run.runners.length === 0),
    ),
  };
}
