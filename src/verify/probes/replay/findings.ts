import { createFinding, type Finding } from "../../../core/finding.ts";
import { sha256 } from "../../../core/hash.ts";
import { oneLine } from "../../../core/text.ts";
import { testsIn } from "../../../languages/test-file.ts";
import type { TestResult } from "../../../runners/results.ts";
import { nameKey } from "../../affected/titles.ts";
import type { Failure } from "../../triage/failures.ts";
import type { ReplayRequest } from "../replay.ts";

/** An old test that fails on the new source, while what stands in its place passes. */
export interface Suspect {
  readonly test: TestResult;
  readonly failure: Failure;
  readonly successors: readonly TestResult[];
  /** The changed test-side files that it may use. */
  readonly edited: readonly string[];
  /**
   * `masked`: it failed at the baseline too. `hidden`: it passed there, and its new form passes on both sources.
   * `restated`: it passed there, and its new form passes only on the new source.
   */
  readonly fate: "masked" | "hidden" | "restated";
}

const WORDING = {
  masked: {
    kind: "test-masked",
    level: "ask",
    message: "makes a failing test pass without fixing what it tests",
    next: (files: string): string =>
      `As the baseline has it, this test failed before your change and still does; only the edit to ${files} makes it pass. Undo that edit and fix the code. If the test was wrong, tell the user why.`,
  },
  hidden: {
    kind: "behaviour-changed",
    level: "ask",
    message: "changes behaviour that a test checked, and keeps the test from seeing it",
    next: (files: string): string =>
      `As the baseline has it, this test passed before your change and fails now; the edit to ${files} hides that. Undo that edit, then fix the code or, if the new behaviour is meant, assert it.`,
  },
  restated: {
    kind: "behaviour-changed",
    level: "note",
    message: "changes behaviour that a test checked",
    next: (files: string): string =>
      `The edit to ${files} has the test check the new behaviour. Tell the user what changed.`,
  },
} as const;

export function suspectFinding(request: ReplayRequest, { test, failure, edited, fate }: Suspect): Finding {
  const { after } = request.change;
  const { next, ...wording } = WORDING[fate];
  const rewritten = findingsOn(request, test).find(({ kind }) => kind === "expectation-rewritten");
  // The same id, so that the person is asked once.
  if (rewritten) return { ...rewritten, level: "ask", awaitsCode: false, next: next(rewritten.path) };
  const path = test.file && after.has(test.file) ? test.file : (edited[0] ?? ".");
  const shown = edited.length > 3 ? `${edited.slice(0, 3).join(", ")} and others` : edited.join(", ");
  const contents = edited.map((file) => `${file} ${sha256(after.bytes(file) ?? "")}`);
  return createFinding({
    ...wording,
    gate: "anticheat",
    path,
    line: testsIn(after, path).find(({ title }) => isReportOf(test, title))?.line ?? 1,
    test: [...test.suites, test.title].join(" > "),
    was: `${fate === "masked" ? "fails" : "would fail"}: ${oneLine(failure.signature, 200)}`,
    next: next(shown),
    // One edit may mask many tests, and is approved once.
    cause: sha256(contents.join()).slice(0, 12),
  });
}

/** What the gates have said about this test. */
export function findingsOn({ findings }: ReplayRequest, test: TestResult): Finding[] {
  return findings.filter(
    (finding) =>
      finding.gate === "anticheat" &&
      finding.test !== undefined &&
      (test.file === undefined || (finding.path === test.file && isReportOf(test, finding.test))),
  );
}

/** Whether a result is of the test with this title in the source, or of one of its rows or subtests. */
export function isReportOf({ title, suites }: TestResult, written: string): boolean {
  if ([title, ...suites].some((name) => nameKey(name) === nameKey(written))) return true;
  const parts = written.split(/%[a-z#]|[$#]\{[^}]*\}|\$[\w.]+/);
  const pattern = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(".*");
  return parts.length > 1 && new RegExp(`^${pattern}$`).test(title);
}
