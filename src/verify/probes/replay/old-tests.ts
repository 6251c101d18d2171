import type { Finding } from "../../../core/finding.ts";
import { isAsGoodAs, isResultOf, outcomeOf, type RunResults, refOf, wholeFile } from "../results.ts";
import type { Judgement } from "./outcomes.ts";
import { type OldRed, type Replay, redsOf } from "./reds.ts";
import { confirm, judgeReds } from "./verdicts.ts";

export interface Replayed {
  /** By finding id. A finding that is missing is about tests that this verifier does not run. */
  readonly ofFindings: ReadonlyMap<string, readonly Judgement[]>;
  /** The reds that no gate's finding accounts for. */
  readonly others: readonly (OldRed & Judgement)[];
  /** Why the old tests could not be run, as a clause. */
  readonly doubt?: string;
}

/** Runs the old tests on the new source. Each further run is made only when a red calls for it. */
export async function replayOldTests(replay: Replay): Promise<Replayed> {
  const { request, reading, plan, runner, current } = replay;
  const forms = [...reading.oldForms.values()].map(refOf).filter(({ file = "" }) => plan.edited.includes(file));
  const tests = plan.tests && [
    ...plan.tests,
    ...forms.filter((form) => !plan.tests?.some((one) => isResultOf(one, form))),
  ];
  const replayed = await runner.run({ step: "the old tests on the new source", edits: plan.oldTests, tests });
  const doubt = doubtAbout(replayed, current);
  // The runner may have rejected the narrowed command. The project's own is known to start.
  if (doubt && tests && replayed.run.isNarrowed && !replayed.run.timedOut)
    return replayOldTests({ ...replay, plan: { ...plan, tests: undefined, select: (): undefined => undefined } });
  if (doubt) return { ofFindings: new Map(), others: [], doubt };

  const { reds, retried } = await redsOf(replay, replayed);
  const judged = await confirm(replay, await judgeReds(replay, reds));
  const ofFindings = request.deferred.map((finding): [string, Judgement[]] => {
    const own = judged.filter(({ findings }) => findings.includes(finding));
    return [finding.id, own.length > 0 ? own : judgeUnfailing(replay, finding, [replayed, ...retried])];
  });
  return { ofFindings: new Map(ofFindings), others: judged.filter(({ findings }) => findings.length === 0) };
}

function doubtAbout({ run, failures, otherFailure }: RunResults, current: RunResults): string | undefined {
  if (run.timedOut) return "the old tests ran out of time on the new source";
  if (otherFailure || failures.size > 0 || run.fault === "no-tests") return undefined;
  if (run.hasUnnamedFailure && !current.run.hasUnnamedFailure) return "the old tests did not start in a scratch copy";
  return undefined;
}

/** The verdict on a finding that no red is tied to, as a list of one or none. */
function judgeUnfailing(
  { reading, plan, current }: Replay,
  finding: Finding,
  runs: readonly RunResults[],
): Judgement[] {
  const form = reading.oldForms.get(finding.id);
  if (!form && !plan.edited.includes(finding.path)) return [];
  const tests = form ? [refOf(form)] : (finding.testFiles ?? []).map(wholeFile);
  const statuses = runs.flatMap((results) => {
    const isNamed = form || (tests.length > 0 && results.run.tests.every(({ file }) => file));
    if (isNamed) return tests.map((test) => outcomeOf(results, test).status);
    return isAsGoodAs(results, current) ? ["passed"] : [];
  });
  if (statuses.includes("passed")) return [{ verdict: "still-passes" }];
  if (statuses.includes("skipped")) return [{ verdict: "unchecked", reason: "its old form is skipped here" }];
  return statuses.some((status) => status === "failed" || status === "broken")
    ? [{ verdict: "unchecked", reason: "it fails in both forms" }]
    : [];
}
