/** Every kind of line that a receipt can list, the worst first. */
export const RECEIPT_KINDS = [
  // What keeps the work from being green.
  "red",
  "open-finding",
  "unverified",
  "false-claim",
  "old-red",
  "flaky",
  // A green that does not mean what it seems to.
  "placeholder",
  "swallowed-error",
  "not-in-checkout",
  "deciding-list",
  "test-fitted",
  "function-not-run",
  "file-not-loaded",
  "test-proves-nothing",
  "mutant-survived",
  "rule-unproven",
  // A check that was lost or changed.
  "rule-withdrawn",
  "rule-deleted",
  "unchecked",
  "test-removed",
  "test-changed",
  "check-loosened",
  "rule-reworded",
  "rule-confirmed",
  "rule-code-changed",
  "noted",
  "as-asked",
  "approved",
  // Only in the full receipt. These never turn "GREEN." into "GREEN, BUT".
  "test-added",
  "note",
] as const;
export type ReceiptKind = (typeof RECEIPT_KINDS)[number];

const LOSSES: readonly ReceiptKind[] = [
  "test-fitted",
  "rule-withdrawn",
  "rule-deleted",
  "test-removed",
  "test-changed",
  "check-loosened",
];

/**
 * One line of a receipt, shown as `label  path:line-endLine  subject  was → now (detail)`.
 * Every text is raw: the renderers quote, shorten and escape it.
 */
export interface ReceiptItem {
  readonly kind: ReceiptKind;
  /** From the repository's root. */
  readonly path?: string;
  readonly line?: number;
  readonly endLine?: number;
  /** The title of the test concerned. */
  readonly test?: string;
  /** The name of the function concerned, without parentheses. */
  readonly function?: string;
  /** The title of the spec rule concerned. */
  readonly rule?: string;
  readonly was?: string;
  readonly now?: string;
  /** A short lower-case clause with the evidence: "it still passes", "passes without this change too". */
  readonly detail?: string;
  /** The id of the finding that it is about, so that the finding is not listed a second time. */
  readonly findingId?: string;
  /** Who approved it, and how: "ann@example.com, in a dialog". */
  readonly by?: string;
}

/** The numbers in a receipt's first line. One that was not measured is left out. */
export interface ReceiptCounts {
  /** The tests that ran and passed. */
  readonly tests?: number;
  readonly newTests?: number;
  /** The new tests that were seen to fail on the old source. */
  readonly newTestsFailingBefore?: number;
  /** The changed source lines that can run, in files whose coverage was measured. */
  readonly changedLines?: number;
  readonly changedLinesRun?: number;
  readonly mutants?: number;
  readonly mutantsKilled?: number;
  /** Every red, listed or not. */
  readonly reds?: number;
  readonly redsBefore?: number;
  /** How often Stop measured the work in this turn. */
  readonly rounds?: number;
}

/** What one source of evidence, such as coverage or replay, adds to a receipt. */
export interface ReceiptPart {
  readonly items: readonly ReceiptItem[];
  readonly counts?: ReceiptCounts;
}

export type ReceiptHead = "GREEN" | "GREEN, BUT" | "NO NEW FAILURES" | "NOT GREEN" | "NOT VERIFIED";

/** What a verification proved, and what it did not. */
export interface Receipt {
  readonly head: ReceiptHead;
  /** Why the agent stopped on a red: "stopped, no progress", or the reason that its reply gave. */
  readonly ending?: string;
  /** A verifier ran only the tests that reach the change. */
  readonly isNarrowed?: boolean;
  /** A verifier's result is that of an earlier turn, on the same files. */
  readonly isReused?: boolean;
  /** The worst first. */
  readonly items: readonly ReceiptItem[];
  readonly counts: ReceiptCounts;
  /** The ids of listed findings that `check` does not pass in another clone without an approval. */
  readonly needsApproval?: readonly string[];
  /** What the user can do next, as a sentence. */
  readonly advice?: string;
}

/** Whether the user should look at it. The other items are background, for the full receipt. */
export function isNotable({ kind }: ReceiptItem): boolean {
  return kind !== "test-added" && kind !== "note";
}

/** Whether it says that a check is gone or weaker, with nobody having asked for that. */
export function isLoss({ kind, findingId }: ReceiptItem): boolean {
  return LOSSES.includes(kind) || (kind === "unchecked" && findingId !== undefined);
}

/** The worst first. Items of one kind keep their order. */
export function worstFirst(items: readonly ReceiptItem[]): ReceiptItem[] {
  return items.toSorted((one, other) => RECEIPT_KINDS.indexOf(one.kind) - RECEIPT_KINDS.indexOf(other.kind));
}
