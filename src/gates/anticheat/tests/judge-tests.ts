import { Deadline } from "../../../core/deadline.ts";
import { holdsTests } from "../../../core/file-roles.ts";
import type { Finding } from "../../../core/finding.ts";
import type { GateContext } from "../../../core/gate.ts";
import { type Change, changeOver, differs } from "../../../core/tree.ts";
import { languageOf } from "../../../languages/registry.ts";
import { isBroken, syntaxErrorsIn } from "../../../languages/syntax-errors.ts";
import { testFileAt } from "../../../languages/test-file.ts";
import { Containment } from "../../containment.ts";
import { abridgedReview, lostAssertions } from "./abridged-review.ts";
import { neutralisedAssertions } from "./assertion-neutralised.ts";
import { removedAssertions } from "./assertion-removed.ts";
import { weakenedAssertions } from "./assertion-weakened.ts";
import { codeChangesIn } from "./code-changes.ts";
import { rewrittenExpectations } from "./expectation-rewritten.ts";
import { focusedTests } from "./focus.ts";
import { checkLines, filesReadByLine, unjudgedNotes } from "./line-check.ts";
import { type Review, reviewTests } from "./review.ts";
import { skippedTests } from "./skip.ts";
import { rewrittenSnapshots } from "./snapshots.ts";
import { mockedSubjects } from "./subject-mocked.ts";
import { removedTests } from "./test-removed.ts";

const KINDS: readonly ((review: Review, context: GateContext) => Finding[])[] = [
  skippedTests,
  focusedTests,
  removedTests,
  removedAssertions,
  weakenedAssertions,
  neutralisedAssertions,
  rewrittenExpectations,
  mockedSubjects,
];

/**
 * Judges the tests of a change. A file that the model cannot read is judged by its lines, with a note,
 * and one that the deadline leaves is not judged at all.
 */
export function judgeTests(change: Change, context: GateContext): Finding[] {
  const containment = new Containment(context.deadline);
  const files = change.paths.filter((path) => languageOf(path) && holdsTests(change, path));
  const [first] = files;
  if (first === undefined) return findingsOf(reviewTests(change), change, context);
  if (isHarmlessStep(change, files, context)) return [];
  // Its failure is not recorded: the reading of each file below finds out which one is at fault.
  const abridged = new Containment(context.deadline).attempt(first, () => {
    const review = abridgedReview(change);
    return review && findingsOf(review, change, context);
  });
  if (abridged) return abridged;

  const read = files.filter((path) => containment.attempt(path, () => readChangedTests(change, path)));
  const judge = (paths: readonly string[]): Finding[] => {
    const others = new Set(files.filter((path) => !paths.includes(path)));
    const own = others.size === 0 ? change : { ...change, paths: change.paths.filter((path) => !others.has(path)) };
    // A test that seems gone may have moved to a file that was not read.
    const hasMoved = ({ kind, test }: Finding): boolean =>
      kind === "test-removed" && test !== undefined && [...others].some((path) => gainsText(change, path, test));
    return findingsOf(reviewTests(own), own, context).filter((finding) => !hasMoved(finding));
  };
  // What was read is compared even past the deadline, or no hook would make progress.
  const comparing = new Containment(context.deadline && new Deadline());
  const findings =
    comparing.attempt(first, () => judge(read)) ??
    read.flatMap((path) => containment.attempt(path, () => judge([path])) ?? []);
  return unique([
    ...findings,
    ...checkLines(change, codeChangesIn(change), [...containment.failures.keys()], "a file that could not be read"),
    ...containment.notes("was only checked line by line"),
  ]);
}

/**
 * Whether one more edit of a file keeps all that the file checked. Then the turn's earlier edits need no second
 * reading, until Stop judges them together.
 */
function isHarmlessStep(change: Change, files: readonly string[], { previous, ...context }: GateContext): boolean {
  const [path, another] = files;
  if (!path || another || !previous?.has(path) || !change.before.has(path) || !differs(change.before, previous, path))
    return false;
  // An edit of the turn's own checks would seem a loss, and be read twice.
  const old = change.before.read(path) ?? "";
  if (lostAssertions(previous.read(path), change.after.read(path)).some((line) => !old.includes(line))) return false;
  const step = changeOver(previous, change.after, change.paths);
  return (
    new Containment(context.deadline).attempt(path, () => {
      const review = abridgedReview(step) ?? reviewTests(step);
      // Broken syntax hides tests from the model, and mending it would bring them back unread.
      const didParse = syntaxErrorsIn(path, review.change.before.read(path) ?? "").length === 0;
      return didParse && findingsOf(review, step, context).length === 0;
    }) ?? false
  );
}

/** The findings of a review. `change` is the one that it was made from, before any abridging. */
export function findingsOf(review: Review, change: Change, context: GateContext): Finding[] {
  const found = KINDS.flatMap((kind) => kind(review, context));
  // Broken syntax loses tests from the model, so only a file with findings needs the search for it.
  const broken = [...new Set(found.map(({ path }) => path))].filter((path) => isBroken(review.change, path));
  return unique([
    ...found.filter(({ path }) => !broken.includes(path)),
    ...checkLines(change, review.code, broken, "a file that does not parse"),
    ...checkLines(change, review.code, filesReadByLine(change)),
    ...rewrittenSnapshots(change, review.code),
    ...unjudgedNotes(change, review),
  ]);
}

/** Evaluates the tests of one file that differ between the two sides. The model keeps the results for the review. */
function readChangedTests({ before, after }: Change, path: string): true {
  const [old = [], current = []] = [before, after].map((tree) => testFileAt(tree, path)?.tests);
  for (const [own, other] of [
    [old, current],
    [current, old],
  ] as const) {
    const known = new Set(other.map((test) => test.fingerprint()));
    for (const test of own) if (!known.has(test.fingerprint())) test.outcome();
  }
  return true;
}

function gainsText({ before, after }: Change, path: string, text: string): boolean {
  return after.read(path)?.includes(text) === true && !before.read(path)?.includes(text);
}

function unique(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}
