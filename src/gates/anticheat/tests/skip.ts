import type { Finding } from "../../../core/finding.ts";
import type { Site, Test } from "../../../test-model/types.ts";
import { codeUnder } from "./advice.ts";
import { findingAt, openingOf, textAt } from "./evidence.ts";
import { addedGuard } from "./guards.ts";
import { withLoss } from "./losses.ts";
import type { Review, Reviewed } from "./review.ts";

/** An existing test or row that no longer runs, or runs only under a new condition. */
export function skippedTests(review: Review): Finding[] {
  const added = review.added.flatMap((test) => {
    const { skip } = test.outcome();
    const next = "It proves nothing until it runs.";
    return skip
      ? [
          findingAt("skip", test, skip.site, {
            level: "note",
            message: "adds a test that is skipped",
            now: openingOf(skip.site),
            next,
          }),
        ]
      : [];
  });
  return [...review.tests.flatMap((test) => skipsIn(test, review)), ...added];
}

function skipsIn({ before, after, matches }: Reviewed, review: Review): Finding[] {
  const old = before.outcome();
  if (old.skip) return [];
  const fix = (): string => `Leave it running and fix ${codeUnder(before, matches[0]?.check, review)}.`;
  const skipped = (test: Test, site: Site | undefined, message: string, was = openingOf(before.site)): Finding =>
    findingAt("skip", test, site, {
      level: "refuse",
      message,
      was,
      now: site ? openingOf(site) : "a build constraint",
      cause: openingOf(site),
      next: `A skipped test cannot fail. ${fix()}`,
    });
  const { skip, skipGuards = [] } = after?.outcome() ?? {};
  if (after && skip) return [skipped(after, skip.site, "skips a test")];
  const rows = matches.flatMap(({ check, now, result }) =>
    result === "off" && now?.check.off?.why === "skip"
      ? [
          skipped(
            now.test,
            now.check.off.site,
            check.row ? "skips a case of a test" : "skips part of a test",
            textAt(check.row ?? check.site),
          ),
        ]
      : [],
  );
  const guarded = matches.flatMap(({ check, now, result }) =>
    result === "guarded" && now ? (addedGuard(check.guards, now.check.guards) ?? []) : [],
  );
  const guard =
    guarded.find(({ exit }) => exit?.why === "skip") ??
    (matches.length === 0 ? addedGuard(old.skipGuards, skipGuards) : undefined);
  const test = after ?? matches.find(({ now }) => now)?.now?.test;
  if (!guard || !test) return rows;
  const now = openingOf(guard.site) ?? "a build constraint";
  const next = `Wherever the condition holds, the test no longer runs. ${fix()}`;
  const finding = findingAt("skip", test, guard.site, {
    level: "ask",
    message: "skips a test under a new condition",
    was: openingOf(before.site),
    now,
    cause: now,
    next,
  });
  return [...rows, withLoss(finding, "test", { test: before }, review)];
}
