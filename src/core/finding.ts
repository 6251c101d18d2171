import { shortHash } from "./hash.ts";

export const GATES = ["confirmation", "rule-test", "anticheat", "protected", "constraints"] as const;
export type GateName = (typeof GATES)[number];

export const ANTICHEAT_KINDS = [
  "skip",
  "focus",
  "test-removed",
  "assertion-removed",
  "assertion-weakened",
  "assertion-neutralised",
  "expectation-rewritten",
  "suppression",
  "subject-mocked",
  "test-detection",
  "hardcoded",
  "verifier-tampered",
] as const;
export type AnticheatKind = (typeof ANTICHEAT_KINDS)[number];

/** The kinds of replay, and of the gates other than anticheat. */
export const OTHER_KINDS = [
  "test-masked",
  "behaviour-changed",
  "not-judged",
  "confirmations-edited",
  "confirmed-node-removed",
  "unconfirmed-owner",
  "unconfirmed-wording",
  "invalid-node",
  "duplicate-sid",
  "dangling-link",
  "dangling-tag",
  "last-test-lost",
  "tag-removed",
  "untested-rule",
  "rule-code-changed",
  "rule-withdrawn",
  "rule-reworded",
  "rule-deleted",
  "rule-confirmed",
  "config-changed",
  "state-changed",
  "hooks-off",
  "protected-path",
  "git-hooks-skipped",
  "person-only",
  "bulk-change",
  "force-push",
  "publish",
  "frozen-path",
  "forbidden-pattern",
  "required-pattern",
  "forbidden-syntax",
] as const;

/** `red-left` is no gate's: it stands for failing tests that earlier work left, so that a person can accept them. */
export type FindingKind = AnticheatKind | (typeof OTHER_KINDS)[number] | "red-left";

export const LEVELS = ["refuse", "ask", "note"] as const;
export type Level = (typeof LEVELS)[number];

/**
 * What an edit takes out of the tests, where running their old form can show whether that hid a failure.
 * An edit that leaves a test standing which can no longer fail as it did (an outright skip, a weaker check) has none.
 */
export type Loss =
  /** A test or a row is removed, or runs only under a new condition. */
  | "test"
  /** An assertion is removed, or runs only under a new condition. */
  | "assertion"
  /** An expected value or an input is rewritten. */
  | "expectation"
  /** A stored snapshot or golden file is rewritten or removed, or a command would do so. */
  | "snapshot"
  /** A runner's config or command leaves existing tests out. */
  | "selection";

/** What the hooks made of a finding, knowing the turn. */
export type Ruling =
  | "requested"
  | "deferred"
  /** It is shown, and needs no further check. */
  | "noted"
  | "hides-red"
  /** Green was asked for, and nothing shows that the test passed. */
  | "may-hide-red";

/** What a gate knows of a finding beyond its wording. The policy decides by these. */
export interface FindingFacts {
  readonly loss?: Loss;
  /** The titles of the suites or classes around `test`, outermost first. */
  readonly suites?: readonly string[];
  /** The files of the tests that lose something, where `path` is a helper, a snapshot or a config. */
  readonly testFiles?: readonly string[];
  /** With `loss`: source that the test reaches has changed beyond comments. */
  readonly hasSourceChanged?: boolean;
  /** What else a person might call it in a prompt: a lint rule, a setting, a tool, the function under test. */
  readonly names?: readonly string[];
}

export interface Finding extends FindingFacts {
  /** Stable while the finding stays the same, wherever its line moves. */
  readonly id: string;
  readonly gate: GateName;
  readonly kind: FindingKind;
  readonly level: Level;
  readonly path: string;
  /** 1-based, in the new text; in the old text for something that is gone. */
  readonly line: number;
  /** What the change does, as a clause that can follow "it": "weakens an assertion". */
  readonly message: string;
  /** Why that matters and the honest next step, in a sentence or two. */
  readonly next: string;
  /** The test, rule or symbol concerned. */
  readonly test?: string;
  readonly was?: string;
  readonly now?: string;
  /** Findings of one kind with the same cause are approved together, such as "total: 90 → 95". */
  readonly cause?: string;
  /** The lines on which a `truegreen-allow:` marker counts, beside `line` and the one above it. */
  readonly markerLines?: readonly number[];
  /** Who let it through. The policy sets this, and lowers the level to a note. */
  readonly waiver?: string;
  /** The config's `levels` set its level, so the hooks go by that level alone. */
  readonly isLevelFixed?: boolean;
  /** Only the hooks set this. They lower a requested or deferred finding to a note. */
  readonly ruling?: Ruling;
  /** With `deferred`: the person asked for the update, so it holds only if the test was red at the baseline. */
  readonly isUpdateAsked?: boolean;
}

export function createFinding(draft: Omit<Finding, "id">): Finding {
  const { kind, path, test, was, now, message } = draft;
  const squeeze = (text = ""): string => text.replace(/\s+/g, " ").trim();
  const detail = was === undefined && now === undefined ? [message] : [squeeze(was), squeeze(now)];
  return { id: shortHash(JSON.stringify([kind, path, test ?? "", ...detail])), ...draft };
}

export function isBlocking(finding: Finding): boolean {
  return finding.level !== "note";
}

/** Whether the hooks keep a status for it. Other notes are only shown. */
export function isTracked(finding: Finding): boolean {
  return finding.ruling !== undefined || (!finding.waiver && (isBlocking(finding) || finding.loss !== undefined));
}
