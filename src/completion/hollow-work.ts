import type { ReceiptItem, ReceiptPart } from "../core/receipt.ts";
import { oneLine } from "../core/text.ts";
import { hollowWork } from "../gates/anticheat/hollow-work.ts";
import { relatedTests } from "../verify/affected/related.ts";
import type { Failure } from "../verify/triage/failures.ts";
import type { VerifyContext } from "./assessment.ts";
import { baselineOf } from "./baseline-run.ts";
import type { Measurement } from "./measure.ts";
import { reachesAny } from "./reach.ts";

/** Signs that the work only looks done. A new catch counts only where it hides the error that made a test fail. */
export async function hollowItems(context: VerifyContext, measurements: readonly Measurement[]): Promise<ReceiptPart> {
  const { items } = hollowWork(context.change);
  const catches = items.filter(({ kind }) => kind === "swallowed-error");
  const gone =
    catches.length > 0
      ? await errorsGone(
          context,
          measurements,
          catches.flatMap(({ path }) => path ?? []),
        )
      : [];
  const swallowing = catches.flatMap((item): ReceiptItem[] => {
    const { path = "" } = item;
    const error = gone.find(
      ({ place, file = "" }) => place?.path === path || reachesAny(context.change.after, file, [path]),
    );
    return error
      ? [{ ...item, detail: `"${oneLine(error.title, 50)}" failed with ${oneLine(error.message, 70)}` }]
      : [];
  });
  return { items: [...items.filter((item) => !catches.includes(item)), ...swallowing] };
}

/** The tests of `paths` that threw at the baseline, other than by an assertion, and fail no more. */
async function errorsGone(
  context: VerifyContext,
  measurements: readonly Measurement[],
  paths: string[],
): Promise<Failure[]> {
  const { after, before } = context.change;
  const related = relatedTests(after, paths).filter(before.has);
  const errors: Failure[] = [];
  for (const measurement of measurements) {
    const { run, failures } = measurement;
    const testFiles = related.filter((file) => run.tests.some((test) => test.file === file));
    const baseline = testFiles.length > 0 ? await baselineOf(context, measurement, { testFiles }) : undefined;
    const isGone = ({ key, source, errorType = "" }: Failure): boolean =>
      source === "test" && !/assert/i.test(errorType) && !failures.some((failure) => failure.key === key);
    if (baseline?.run) errors.push(...baseline.failures.filter(isGone));
  }
  return errors;
}
