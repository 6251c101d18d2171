import type { ReceiptItem, ReceiptPart } from "../../../core/receipt.ts";
import type { Edits } from "../../../core/tree.ts";
import type { ChangedTest } from "../../../gates/anticheat/tests/fates.ts";
import { reachedFiles } from "../../../languages/imports.ts";
import { type CopyRunner, filesOf, NO_EDITS } from "../copy-runner.ts";
import { planChange } from "../mutation/plan.ts";
import type { ProbeRequest } from "../request.ts";
import { hasPassed, outcomeOf, refOf } from "../results.ts";

interface OldSourceCheck {
  readonly request: ProbeRequest;
  readonly runner: CopyRunner;
  readonly oldSource: Edits;
  /** The new and edited tests that pass in this verifier's run. */
  readonly tests: readonly ChangedTest[];
  /** In epoch milliseconds. */
  readonly deadline: number;
}

/** Runs the new tests on the baseline's source. If none of them fails there, they do not test the change. */
export async function checkOnOldSource(check: OldSourceCheck): Promise<ReceiptPart> {
  const { request, runner, oldSource, deadline } = check;
  const tests = check.tests.map(refOf);
  const added = check.tests.filter(({ was }) => !was);
  const onOld = await runner.run({ step: "the new tests on the old source", edits: oldSource, tests, deadline });
  const failing = check.tests.filter((test) => outcomeOf(onOld, refOf(test)).failure);
  const passing = added.filter((test) => hasPassed(onOld, refOf(test)));
  if (failing.length === 0) {
    const idle = request.askedForRefactor ? [] : await provingNothing(check, passing);
    const itemFor = (test: ChangedTest): ReceiptItem =>
      itemOf(test, idle.includes(test) ? "test-proves-nothing" : "test-added", "passes without this change too");
    return { items: passing.map(itemFor), counts: passing.length === added.length ? { newTestsFailingBefore: 0 } : {} };
  }
  // A test that cannot pass in a copy at all would seem to need the change.
  const control = await runner.run({ step: "the new tests in the copy", edits: NO_EDITS, tests, deadline });
  const proved = failing.filter((test) => !test.was && hasPassed(control, refOf(test)));
  return {
    items: [
      ...proved.map((test) => itemOf(test, "test-added", "fails without this change")),
      ...passing.map((test) => itemOf(test, "test-added", "passes without this change too")),
    ],
    counts: proved.length + passing.length === added.length ? { newTestsFailingBefore: proved.length } : {},
  };
}

/** Those of the tests that seem to be about changed code, unless an older test beside them does notice the change. */
async function provingNothing(check: OldSourceCheck, passing: readonly ChangedTest[]): Promise<ChangedTest[]> {
  const { request, runner, oldSource, deadline } = check;
  const { change, config } = request;
  // A change of types, comments or logging has nothing that a test could notice.
  const changed = planChange(change, config.ignore).map(({ path }) => path);
  const aimed = passing.filter(({ path }) =>
    [path, ...reachedFiles(change.after, path)].some((file) => changed.includes(file)),
  );
  if (aimed.length === 0) return [];
  const run = { step: "their files on the old source", edits: oldSource, tests: filesOf(aimed.map(refOf)), deadline };
  const isUnnoticed = (await runner.run(run)).run.isGreen && (await runner.isIsolated(run, change));
  return isUnnoticed ? aimed : [];
}

export function itemOf({ path, line, title }: ChangedTest, kind: ReceiptItem["kind"], detail?: string): ReceiptItem {
  return { kind, path, line, test: title, detail };
}
