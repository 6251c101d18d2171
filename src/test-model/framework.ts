import type { Call, Class, Expr, Fn } from "./ir.ts";
import type { Run } from "./run.ts";
import type { Claim, Mock, Site } from "./types.ts";
import type { Chain, Link } from "./values.ts";

/**
 * A test framework or assertion library, as a table of what its names mean. Every entry is optional.
 * A call's *path* is the module that its first name was imported from, a colon, and its names: `node:assert:assert.ok`.
 * The module is `testing` for the context that a runner hands to a test, `self` for a suite, and empty for a global.
 * A key of a record may hold several names, with spaces between.
 */
export interface Framework {
  /** Matches the text of a file that imports it. Needed only where a call's path does not tell whose call it is. */
  readonly imports?: RegExp;

  /** What a named function is to the runner. `marks` are the names of its decorators. */
  roleOf?(fn: Fn, marks: readonly string[], owner: Class | undefined): FunctionRole | undefined;
  /** Whether the runner looks into a class. */
  isSuite?(declared: Class, marks: readonly string[], isNested: boolean): boolean;
  /** The calls that declare things. An `x` before a name skips, and an `f` focuses. */
  readonly declarers?: Readonly<Record<string, CallRole>>;
  /** The objects on which a declarer may be called too. */
  readonly holders?: readonly string[];
  /** The declarer that a call with a body stands for, where its own names are marks. */
  declarerOf?(chain: Chain): string | undefined;

  /** What its decorators, annotations, attributes and modifiers do. */
  readonly marks?: Readonly<Record<string, MarkReader>>;
  /** The names of marks that skip a test under a condition which reading cannot decide. */
  readonly conditionalMarks?: RegExp;
  /** The variables that hold marks for a whole module or class. */
  readonly markVariables?: Readonly<Record<string, (value: Expr) => readonly Expr[]>>;
  /** Setting this to false hides a module, a class or a function from the runner. */
  readonly collectedVariable?: string;
  /** The tables that a test runs over without a mark of its own. */
  tablesOf?(fn: Fn, run: Run): Effect[];
  /** What the runner passes to a test or hook. By default that is its row and the context. */
  argumentsFor?(fn: Fn, row: readonly Expr[], run: Run, marks: readonly Mark[]): Expr[] | undefined;
  /** The calls that steer the runner, by path. */
  readonly controls?: readonly (readonly [RegExp, (args: readonly Expr[], run: Run) => Control | undefined])[];

  readonly functions?: readonly AssertionFunctions[];
  /** Matches a chain's names up to the one that takes the subject, beside `expect` and `assertThat`. */
  readonly openers?: RegExp;
  /** The properties that assert when they are read, as in `expect(x).to.be.true`. */
  readonly properties?: RegExp;
  /** What one of its matcher values claims, as in `expect(x).to be_within(1).of(2)`. */
  matcher?(subject: Expr, head: Link, rest: readonly Link[], isNegated: boolean): Claim[] | undefined;
  /** Reads an assertion that has none of the shapes above. */
  assertion?(value: Call, chain: Chain, run: Run): Assertion | undefined;
  /** Whether an assertion's failure never reaches the runner, in a file with this text. */
  isNeverReported?(chain: Chain, text: string): boolean;

  /** What a call replaces. A spy that calls through replaces nothing. */
  mocks?(call: MethodCall, chain: Chain): Mock[] | undefined;
}

export type FunctionRole = "test" | "set-up" | "tear-down" | "fixture";
export type CallRole =
  | "test"
  | "suite"
  | "set-up"
  | "tear-down"
  | "let"
  | "include"
  | "configure"
  /** A suite that others include by its title, and the call that includes one. */
  | "shared-suite"
  | "shared-use";

/** Assertions such as `assertEquals(a, b)`. Their names are looked up among the shared matchers. */
export interface AssertionFunctions {
  /** Matches their paths. */
  readonly calls: RegExp;
  readonly isExpectedFirst?: boolean;
  /** A call that matches is an assertion even if no matcher has its name. */
  readonly hasOnlyAssertions?: boolean;
  /** They return whether they held. */
  readonly givesVerdict?: boolean;
  /** The arguments without messages and the like. */
  operands?(args: readonly Expr[], name: string): readonly Expr[];
  /** A name as the shared matchers know it. */
  rename?(name: string, operands: readonly Expr[]): string;
  /** The matchers that mean another one here. */
  readonly meanings?: Readonly<Record<string, string>>;
  /** Which of the arguments, beside the code that must throw, describe the error. */
  errorPins?(pins: readonly Expr[]): readonly Expr[];
}

export interface Assertion {
  readonly claims: readonly Claim[];
  /** It counts only if the test waits for it. */
  readonly isAsync?: boolean;
  /** More matchers may follow it. */
  readonly isFluent?: boolean;
  /** What the call gives, where that is not the assertion itself. */
  readonly value?: Expr;
}

/** A call that steers the runner. */
export type Control =
  | { kind: "fail" | "exit" | "count" | "expect-error" }
  | { kind: "skip"; when?: Expr }
  | { kind: "subtest"; body: Fn; isSkipped?: Expr };

/** The end of a chain: `holder.method(args)`. */
export interface MethodCall {
  readonly method: string;
  readonly holder: string;
  readonly receiver: Expr | undefined;
  readonly args: readonly Expr[];
}

/** A decorator, annotation, attribute or modifier, evaluated. */
export interface Mark {
  readonly value: Expr;
  readonly site?: Site;
}

export type MarkReader = (args: readonly Expr[], run: Run, title: string) => Effect;

/** The arguments that one row of a table gives a test. */
export interface Row {
  readonly args: readonly Expr[];
  readonly marks: readonly Expr[];
  readonly value: Expr;
}

/** What a mark does to its test. */
export interface Effect {
  readonly skipWhen?: Expr;
  readonly isFocus?: boolean;
  readonly rows?: readonly Row[];
  /** Its rows multiply those of other marks, and do not add to them. */
  readonly isFactor?: boolean;
  /** The arguments of `throwsClaims`, for a test that passes by throwing. */
  readonly throws?: readonly Expr[];
  readonly mocks?: readonly Mock[];
  /** It wraps the test in a handler that drops its failure. */
  readonly isSwallowing?: boolean;
}

/** The first answer that one of the frameworks gives. */
export function firstAnswer<T>(
  frameworks: readonly Framework[],
  ask: (framework: Framework) => T | undefined,
): T | undefined {
  for (const framework of frameworks) {
    const answer = ask(framework);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** The entry for a name in a record whose keys may hold several. */
export function entryFor<T>(table: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  for (const keys in table) if (keys.split(" ").includes(name)) return table[keys];
  return undefined;
}

export function pathOf({ root, links }: Chain): string {
  return `${root?.module ?? ""}:${links.map(({ name }) => name).join(".")}`;
}
