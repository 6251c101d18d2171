import { memoize } from "../../../core/lazy.ts";
import type { ReceiptItem, ReceiptPart } from "../../../core/receipt.ts";
import type { ChangedTest } from "../../../gates/anticheat/tests/fates.ts";
import type { ChangeReading } from "../reading.ts";
import type { ProbeRequest } from "../request.ts";
import { hasPassed, refOf } from "../results.ts";
import { runsTests } from "../setting.ts";
import { itemOf } from "./old-source.ts";
import { createCollectionCheck } from "./uncollected.ts";

/** Counts the new tests that passed, and gives a line to each new test that has none among `items`. */
export function listNewTests(
  request: ProbeRequest,
  reading: ChangeReading,
  items: readonly ReceiptItem[],
): ReceiptPart {
  const added = reading.changedTests.filter(({ was }) => !was);
  const jobs = request.jobs.filter(({ verifier, run }) => runsTests(verifier) && run.runners.length > 0);
  const passed = added.filter((test) => jobs.some((job) => hasPassed(reading.currentOf(job), refOf(test))));
  const isUncollected = memoize(createCollectionCheck(request));
  const isListed = ({ path, line, title }: ChangedTest): boolean =>
    items.some((item) => item.path === path && item.line === line && item.test === title);
  const itemFor = (test: ChangedTest): ReceiptItem => {
    if (passed.includes(test)) return itemOf(test, "test-added");
    return isUncollected(test.path)
      ? itemOf(test, "test-proves-nothing", "no test command of the project collects its file")
      : itemOf(test, "test-added", "the verifiers were not seen to run it");
  };
  return {
    items: added.filter((test) => !isListed(test)).map(itemFor),
    counts: passed.length > 0 ? { newTests: passed.length } : {},
  };
}
