import type { Dialect } from "./dialect.ts";
import { not, truthOf } from "./fold.ts";
import type { Framework } from "./framework.ts";
import { type Call, type Class, type Expr, type Fn, isOp, type Name } from "./ir.ts";
import type { Binding, Scope } from "./scope.ts";
import type { Check, Claim, Guard, Mock, Off, Site } from "./types.ts";

/** The file that is being read, and the way to the helpers that it uses. */
export interface Source {
  readonly path: string;
  readonly text: string;
  readonly dialect: Dialect;
  /** The dialect's frameworks that are switched on in a file: this one, or a helper's. */
  frameworksAt(path: string): readonly Framework[];
  /** The hooks that other files run around every test of this one, where they check something. */
  sharedHooks(): readonly Fn[];
  /** What a name stands for when another file among the tests defines it. A deep search may list a folder. */
  find(name: Name, from: string, isDeep?: boolean): Binding | undefined;
}

/** Hears of declarations while the top of a file is read. Inside a test there is none. */
export interface Collector {
  /** True when the call declared a test, a suite or a hook. */
  onCall(call: Call, scope: Scope): boolean;
  onFunction(fn: Fn, scope: Scope): void;
  onClass(declared: Class, scope: Scope): Expr;
  onStatement(statement: Expr, execute: () => Expr): Expr;
}

/** The state of one reading of a test. Code that cannot run is read too, with `off` set. */
export interface Run {
  readonly source: Source;
  readonly collector?: Collector;
  /** Where `self` finds its methods: the test's own suite, or the helper object whose method is running. */
  home: Scope;
  fields: Map<string, Expr>;
  readonly instances: Map<Expr, { readonly home: Scope; readonly fields: Map<string, Expr> }>;
  /** The lists and objects that were passed to the code under test. */
  readonly handedOver: Set<Expr>;
  /** Writes to variables, kept apart so that one test never sees another's. */
  readonly written: Map<Binding, Expr>;
  readonly checks: Check[];
  readonly mocks: Mock[];
  readonly calls: Expr[];
  readonly unwrapped: Expr[];
  /** Failures that nothing guards within the nearest `try`, each with the call before it. */
  readonly failures: { last?: Expr; off?: Off }[];
  readonly uncalled: Set<Fn>;
  readonly stack: { fn: Fn; results: Expr[] }[];
  /** The checks that count only if a value is awaited, or that were made inside a callback. */
  readonly carried: Map<Expr, readonly Check[]>;
  guards: readonly Guard[];
  /** How many guards were open at the nearest `try` or callback. */
  floor: number;
  /** How many callbacks and unread loops are open. Their bodies may run any number of times. */
  callbacks: number;
  off?: Off;
  site?: Site;
  origin?: Site;
  row?: Site;
  /** What JUnit 4's `ExpectedException` rule was told that the test throws. */
  expectedError?: { pins: readonly Expr[]; site?: Site };
  /** The expression that is being run for its effect alone. */
  statement?: Expr;
  trail: string;
  steps: number;
  isTruncated: boolean;
  /** It reads a helper by itself, with unknown arguments. */
  isHelper?: boolean;
  /** The test says itself when it is done, or how many assertions must run. */
  isCounted: boolean;
  /** It fails if some callback is called, or if one is not. */
  hasTrap: boolean;
}

export function createRun(source: Source, home: Scope, collector?: Collector): Run {
  return {
    source,
    collector,
    home,
    fields: new Map(),
    instances: new Map(),
    handedOver: new Set(),
    written: new Map(),
    checks: [],
    mocks: [],
    calls: [],
    unwrapped: [],
    failures: [],
    uncalled: new Set(),
    stack: [],
    carried: new Map(),
    guards: [],
    floor: 0,
    callbacks: 0,
    trail: "",
    steps: 0,
    isTruncated: false,
    isCounted: false,
    hasTrap: false,
  };
}

/** Those of the file that holds the statement which is being read. */
export function frameworksOf({ source, origin }: Run): readonly Framework[] {
  return source.frameworksAt(origin?.path ?? source.path);
}

/** A part of a list or object, marked if the code under test had the whole in its hands. */
export function readFrom(whole: Expr | undefined, part: Expr, { handedOver, statement }: Run): Expr {
  // Only an assertion asks what became of it. A branch on a field of a table's row must stay decided.
  const isAsked = part.kind === "lit" && whole !== undefined && handedOver.has(whole) && statement?.kind === "call";
  return isAsked ? { ...part, mayHaveChanged: true } : part;
}

export function siteOf(value: { node?: Site["node"] } | undefined, scope: Scope): Site | undefined {
  return value?.node && { path: scope.path, node: value.node };
}

export function record(run: Run, claims: readonly Claim[], overrides: Partial<Check> = {}): void {
  const { origin, row, guards, trail } = run;
  const site = run.site ?? origin;
  for (const claim of claims) {
    const off = run.off ?? (isSettled(claim) ? { why: "tautology" as const, site: origin } : undefined);
    // Where assertions are counted, one that is always true shows that its callback ran.
    run.hasTrap ||= off?.why === "tautology" && run.isCounted && run.callbacks > 0;
    run.checks.push({ ...claim, site, origin, row, guards, trail, off, ...overrides });
  }
}

function isSettled({ subject, relation, isNegated }: Claim): boolean {
  if (relation === "throws") return !isNegated && isOp(subject, "self-thrown");
  return relation === "truthy" && truthOf(subject) === !isNegated;
}

export function switchOff(checks: readonly Check[], why: Off["why"], site: Site | undefined): void {
  for (const check of checks) check.off ??= { why, site };
}

/** Skips the rest of the test, if `condition` holds or there is none. */
export function skipWhen(run: Run, condition: Expr | undefined, site = run.origin): void {
  const truth = condition ? truthOf(condition) : true;
  const exit: Off = { why: "skip", site };
  if (truth) run.off ??= exit;
  else if (truth === undefined && condition) run.guards = [...run.guards, { condition: not(condition), site, exit }];
}

/** Ends the reach of the exits that `ends` picks, among those made since there were `depth` guards. */
export function endExits(run: Run, depth: number, off: Off | undefined, ends: (exit: Off) => boolean): void {
  if (run.off !== off && run.off && ends(run.off)) run.off = off;
  if (run.guards.length > depth)
    run.guards = run.guards.filter(({ exit }, index) => index < depth || !exit || !ends(exit));
}
