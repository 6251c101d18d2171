import type { Expr, SyntaxNode } from "./ir.ts";

/** A place in a file. */
export interface Site {
  readonly path: string;
  readonly node: SyntaxNode;
}

export type Relation =
  | "equal"
  | "close"
  | "less"
  | "at-most"
  | "greater"
  | "at-least"
  | "truthy"
  | "type"
  | "contains"
  | "matches"
  | "starts"
  | "ends"
  | "subset"
  | "same-items"
  | "one-of"
  | "throws"
  | "called"
  | "called-with"
  | "snapshot"
  /** At least one of the subject's operands holds. */
  | "either"
  /** A matcher or helper that is known only by its `name`. */
  | "other";

/** One fact that an assertion states, whatever its spelling. */
export interface Claim {
  readonly subject: Expr;
  readonly relation: Relation;
  readonly expected?: Expr;
  readonly isNegated?: boolean;
  readonly tolerance?: number;
  /** How finely an equality tells values apart. A step of 1 or more is a real difference. */
  readonly strictness?: number;
  readonly name?: string;
}

/** Why code does not run, or why its failure does not count. */
export interface Off {
  readonly why: "skip" | "exit" | "dead-branch" | "swallowed" | "uncalled" | "unawaited" | "tautology" | "logged";
  readonly site?: Site;
  /** How far an exit reaches. */
  readonly how?: "return" | "continue" | "break" | "throw";
}

/** A condition that cannot be decided by reading, and must hold for the code under it to run. */
export interface Guard {
  readonly condition: Expr;
  readonly site?: Site;
  /** Set when it stems from an earlier exit or skip, and not from a branch around the code. */
  readonly exit?: Off;
  /** The branch that exits has checks of its own. */
  readonly isAlternative?: boolean;
}

/** A claim as one test makes it, with helpers inlined and tables unrolled. */
export interface Check extends Claim {
  /** The statement of the test that leads to it. */
  readonly site?: Site;
  /** The assertion itself, which may be in a helper. */
  readonly origin?: Site;
  /** The table row or subtest that it belongs to. */
  readonly row?: Site;
  readonly guards: readonly Guard[];
  /** A digest of what the test did before it. */
  readonly trail: string;
  off?: Off;
}

/** A replaced module, or a replaced member of a module, class or object. */
export interface Mock {
  readonly module?: string;
  readonly owner?: Expr;
  readonly member?: string;
  readonly site?: Site;
}

/** What a test does, over all of its rows. */
export interface Outcome {
  readonly checks: readonly Check[];
  readonly mocks: readonly Mock[];
  /** Every call that it makes to code outside the tests. */
  readonly calls: readonly Expr[];
  /** The results that it always unwraps, which fails where they hold the other variant. */
  readonly unwrapped: readonly Expr[];
  /** Set when no row of it runs. */
  readonly skip?: Off;
  /** The conditions under which it is skipped. */
  readonly skipGuards: readonly Guard[];
  readonly focus?: Site;
  /** It fails if some callback is called, or if one is not. */
  readonly hasTrap: boolean;
  /** Its body has no statement. */
  readonly isEmpty: boolean;
  /** It was too long or too deep to read to the end. */
  readonly isTruncated: boolean;
}

export interface Test {
  readonly title: string;
  readonly suites: readonly string[];
  readonly site: Site;
  readonly suiteSites: readonly Site[];
  /** Its own text, and that of the set-up and helpers which it uses within its file. */
  context(): readonly string[];
  /** Equal for two tests whose contexts are equal. */
  fingerprint(): string;
  /** Whether its context names one of `names`. */
  mentions(names: ReadonlySet<string>): boolean;
  outcome(): Outcome;
}

export function lineOf(site: Site): number {
  return site.node.range().start.line + 1;
}
