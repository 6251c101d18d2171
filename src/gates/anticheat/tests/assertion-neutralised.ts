import type { Finding } from "../../../core/finding.ts";
import type { GateContext } from "../../../core/gate.ts";
import { CHECKS } from "../../../test-model/control.ts";
import { isOp } from "../../../test-model/ir.ts";
import type { Off, Test } from "../../../test-model/types.ts";
import { codeUnder } from "./advice.ts";
import { findingAt, openingOf, textAt } from "./evidence.ts";
import { newGuardOn } from "./guards.ts";
import { withLoss } from "./losses.ts";
import { lossesOf, type Review } from "./review.ts";

const REASONS: Record<Exclude<Off["why"], "skip">, { message: string; cure: string }> = {
  exit: { message: "leaves a test before an assertion", cure: "Remove the early exit" },
  "dead-branch": { message: "puts an assertion where it never runs", cure: "Take it out of the dead branch" },
  swallowed: { message: "swallows the failure of an assertion", cure: "Let the failure through" },
  uncalled: { message: "puts an assertion in a function that is never called", cure: "Run it in the test" },
  unawaited: { message: "lets a test end before an assertion settles", cure: "Await it" },
  logged: { message: "no longer fails where a check does not hold", cure: "Fail the test there" },
  tautology: { message: "makes an assertion always true", cure: "Compare the real result with a value of its own" },
};

const PRINTS = /\b(?:console\.\w+|p?print\w*|Print\w*|Logf?|puts|dbg)[!( ]/;

/** A check that is still written and can no longer fail, or a new test that never could. */
export function neutralisedAssertions(review: Review, { moment }: GateContext): Finding[] {
  const existing = lossesOf(review, "off", "circular", "guarded").flatMap(({ check, test, now, result }): Finding[] => {
    if (!now) return [];
    const fix = (): string => `and fix ${codeUnder(test, check, review)}.`;
    const off: Off | undefined = result === "circular" ? { why: "tautology", site: now.check.site } : now.check.off;
    if (result !== "guarded") {
      if (!off || off.why === "skip") return [];
      const { message, cure } = REASONS[off.why];
      const text = off.why === "tautology" || off.why === "unawaited" ? textAt(off.site) : openingOf(off.site);
      return [
        findingAt("assertion-neutralised", now.test, off.site, {
          level: "refuse",
          message,
          was: textAt(check.site),
          now: text,
          cause: text,
          next: `It can no longer fail. ${cure} ${fix()}`,
        }),
      ];
    }
    const guard = newGuardOn(check, now);
    if (!guard || guard.exit?.why === "skip") return [];
    const condition = openingOf(guard.site);
    const isLate = isOp(guard.condition, "in-time");
    const next = isLate
      ? `Wait for the callback ${fix()}`
      : `Where the condition does not hold, nothing is checked. Assert it in every case ${fix()}`;
    const finding = findingAt("assertion-neutralised", now.test, guard.site, {
      level: "ask",
      message: isLate
        ? "no longer waits for the callback that holds an assertion"
        : "puts an assertion under a new condition",
      was: textAt(check.site),
      now: condition,
      cause: condition,
      next,
    });
    return [isLate ? finding : withLoss(finding, "assertion", { test, check }, review)];
  });
  // A file that is only there to print something is mostly deleted before the turn ends.
  const isScratch = ({ site }: Test): boolean =>
    (moment === "edit" || moment === "tool") && !review.change.before.has(site.path) && PRINTS.test(site.node.text());
  return [...existing, ...review.added.filter((test) => !isScratch(test)).flatMap(idleTest)];
}

/** Why a test passes whatever the code does: what switches its checks off, or nothing for an empty test. */
export function cannotFail(test: Test): { off?: Off } | undefined {
  const { skip, isEmpty, hasTrap } = test.outcome();
  // A branch that only prints is no attempt at a check.
  const checks = test.outcome().checks.filter(({ off }) => off?.why !== "logged");
  const off = checks.every((check) => check.off)
    ? (checks.find((check) => check.off?.why !== "dead-branch") ?? checks[0])?.off
    : undefined;
  return skip || off?.why === "skip" || (!off && !isEmpty) || hasTrap || onlySeemsIdle(test) ? undefined : { off };
}

/** It shows a result where a test would check it. */
export function onlyPrints({ site, outcome }: Test): boolean {
  const { checks, unwrapped, hasTrap, isTruncated } = outcome();
  const text = site.node.text().replace(/"[^"\n]*"|'[^'\n]*'/g, '""');
  return checks.length + unwrapped.length === 0 && !hasTrap && !isTruncated && PRINTS.test(text) && !CHECKS.test(text);
}

function idleTest(test: Test): Finding[] {
  const idle = cannotFail(test);
  if (!idle) return [];
  const { off } = idle;
  const next = `It would pass whatever the code does. ${off && off.why !== "skip" ? REASONS[off.why].cure : "Assert what the code should do"}.`;
  return [
    findingAt("assertion-neutralised", test, off?.site, {
      level: "ask",
      message: "adds a test that cannot fail",
      now: openingOf(off?.site ?? test.site),
      next,
    }),
  ];
}

/** It compares an object with itself to test its equality, or leaves the work to a framework that starts the application. */
function onlySeemsIdle({ title, suiteSites, outcome }: Test): boolean {
  const { isEmpty, calls } = outcome();
  if (isEmpty) return suiteSites.some(({ node }) => /^[^{]*@(?!Nested)\w+Test\b/.test(node.text()));
  return calls.length > 0 && /equal|reflexi|itself|same|ident|singleton|\beq\b|_eq|cmp|compar/i.test(title);
}
