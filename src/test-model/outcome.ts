import { MAX_STEPS } from "./bounds.ts";
import { equal, normalised } from "./conditions.ts";
import { type Effect, firstAnswer, type Mark, type Row } from "./framework.ts";
import { invoke, invokeCallback, unlessSelfThrown } from "./invoke.ts";
import { CONTEXT, type Expr, type Fn, isOp, NOTHING, name, op, stringOf } from "./ir.ts";
import { effectOf } from "./marks.ts";
import { throwsClaims } from "./matchers.ts";
import { ASSERTS } from "./objects.ts";
import { createRun, frameworksOf, type Run, record, type Source, skipWhen, switchOff } from "./run.ts";
import { type Scope, scopeIn } from "./scope.ts";
import type { Guard, Mock, Off, Outcome, Site } from "./types.ts";

export interface Suite {
  readonly title: string;
  readonly parent?: Suite;
  readonly site?: Site;
  readonly scope: Scope;
  marks(): Mark[];
  readonly setUp: Fn[];
  readonly tearDown: Fn[];
  readonly mocks: Mock[];
  /** The text of what it runs for all of its tests. */
  ambient: string;
}

/** One declaration of a test. A loop or a base class may declare the same test many times. */
export interface Declared {
  readonly title: string;
  readonly fn?: Fn;
  readonly suite: Suite;
  readonly site: Site;
  marks(): Mark[];
  readonly off?: Off;
  readonly guards: readonly Guard[];
  readonly row?: Site;
  /** It is a helper, whose arguments are unknown. */
  readonly isHelper?: boolean;
}

const MAX_ROWS = 5000;

export function suitesAround(suite: Suite): Suite[] {
  return suite.parent ? [...suitesAround(suite.parent), suite] : [suite];
}

/** Reads a test once for each of its rows. */
export function outcomeOf(declarations: readonly Declared[], source: Source): Outcome {
  const runs: Run[] = [];
  let focus: Site | undefined;
  let isTruncated = false;
  for (const declared of declarations) {
    const marks = [...suitesAround(declared.suite).flatMap((suite) => suite.marks()), ...declared.marks()];
    const quiet = createRun(source, declared.suite.scope);
    const effects = marks.map(({ value, site }) => ({ ...effectOf(value, quiet, declared.title), site }));
    focus ??= effects.find(({ isFocus }) => isFocus)?.site;
    const { fn } = declared;
    const tables = fn ? frameworksOf(quiet).flatMap((framework) => framework.tablesOf?.(fn, quiet) ?? []) : [];
    const rows = rowsFrom([...effects, ...tables]);
    isTruncated ||= rows.length > MAX_ROWS;
    for (const row of rows.length > 0 ? rows.slice(0, MAX_ROWS) : [undefined]) {
      if ((runs.at(-1)?.steps ?? 0) > MAX_STEPS) break;
      const run = createRun(source, declared.suite.scope);
      const site = row?.value.node && { path: source.path, node: row.value.node };
      // A test that is declared under a condition is skipped whenever that fails.
      run.guards = declared.guards.map((guard) => ({ ...guard, exit: { why: "skip", site: guard.site } }));
      run.off = declared.off ? { why: "skip", site: declared.off.site } : undefined;
      run.row = site ?? declared.row;
      run.isHelper = declared.isHelper;
      run.steps = runs.at(-1)?.steps ?? 0;
      if (!declared.fn || rows.length === 0) skipWhen(run, undefined, declared.site);
      const own = (row?.marks ?? []).map((mark) => ({ ...effectOf(mark, quiet, declared.title), site }));
      runOnce(declared, [...effects, ...own], row?.args ?? [], marks, run);
      runs.push(run);
    }
  }
  const skips = runs.map(({ off }) => (off?.why === "skip" ? off : undefined));
  return {
    checks: runs.flatMap((run) => run.checks),
    mocks: runs.flatMap((run) => run.mocks),
    calls: runs.flatMap((run) => run.calls),
    unwrapped: runs.flatMap((run) => run.unwrapped),
    skip: skips.includes(undefined) ? undefined : skips[0],
    skipGuards: runs[0]?.guards.filter(({ exit }) => exit?.why === "skip") ?? [],
    focus,
    hasTrap: runs.some((run) => run.hasTrap),
    isEmpty: declarations.every(({ fn }) => fn?.body().every(({ kind }) => kind === "lit")),
    isTruncated: isTruncated || runs.some((run) => run.isTruncated),
  };
}

type Effects = readonly (Effect & { site?: Site })[];

function rowsFrom(effects: Effects): Row[] {
  const added = effects.filter(({ rows, isFactor }) => rows && !isFactor);
  let all: Row[] =
    added.length > 0 ? added.flatMap(({ rows = [] }) => rows) : [{ args: [], marks: [], value: NOTHING }];
  for (const { rows, isFactor } of effects) {
    if (!rows || !isFactor) continue;
    all = all.slice(0, Math.ceil((MAX_ROWS + 1) / Math.max(rows.length, 1))).flatMap((left) =>
      rows.map((right) => ({
        args: [...left.args, ...right.args],
        marks: [...left.marks, ...right.marks],
        value: right.value,
      })),
    );
  }
  return all;
}

function runOnce(
  { fn, suite, isHelper }: Declared,
  effects: Effects,
  row: readonly Expr[],
  marks: readonly Mark[],
  run: Run,
): void {
  const suites = suitesAround(suite);
  run.mocks.push(...suites.flatMap(({ mocks }) => mocks));
  for (const { skipWhen: condition, mocks = [], site } of effects) {
    if (condition) skipWhen(run, condition, site);
    run.mocks.push(...mocks.map((mock) => ({ ...mock, site })));
  }
  run.floor = run.guards.length;
  for (const arg of row)
    if (arg.kind === "pair" && stringOf(arg.key)?.startsWith("request of "))
      run.fields.set(stringOf(arg.key) ?? "", arg.value);
  for (const hook of [...(isHelper ? [] : run.source.sharedHooks()), ...suites.flatMap(({ setUp }) => setUp)])
    invoke(hook, argumentsFor(hook, [], run), run);
  if (!fn) return;

  run.isCounted = /^(?:done|cb|callback)$/.test(nameOf(fn.params().at(-1)) ?? "");
  const from = run.checks.length;

  const result = invoke(
    decorated(fn, marks, run),
    isHelper ? fn.params().map(unknownArgument) : argumentsFor(fn, row, run, marks),
    run,
    {
      isTest: true,
    },
  );
  const wanted = row.find((arg) => arg.kind === "pair" && stringOf(arg.key) === "=>");
  if (wanted?.kind === "pair")
    record(run, normalised(equal(result, wanted.value), run.source.dialect), { site: run.row, origin: run.row });
  const swallowing = effects.find(({ isSwallowing }) => isSwallowing);
  if (swallowing) switchOff(run.checks.slice(from), "swallowed", swallowing.site);
  const marked = effects.find(({ throws }) => throws);
  const expecting = marked ?? { throws: run.expectedError?.pins, site: run.expectedError?.site };
  if (expecting.throws) {
    const thrower = unlessSelfThrown(run.calls.at(-1) ?? NOTHING, fn.body());
    if (marked) switchOff(run.checks.slice(from), "swallowed", marked.site);
    const claims = throwsClaims(thrower, expecting.throws).flatMap((claim) => normalised(claim, run.source.dialect));
    record(run, claims, { site: expecting.site, origin: expecting.site });
  }
  for (const hook of suites.flatMap(({ tearDown }) => tearDown)) invoke(hook, argumentsFor(hook, [], run), run);
  const { off } = run;
  for (const uncalled of run.uncalled) {
    if (!uncalled.scope?.isInTest) continue;
    run.off = off ?? { why: "uncalled", site: uncalled.node && { path: uncalled.scope.path, node: uncalled.node } };
    invokeCallback(uncalled, [], run);
  }
  run.off = off;
}

/** The test as those of its decorators wrap it that check something themselves. */
function decorated(test: Fn, marks: readonly Mark[], run: Run): Fn {
  let wrapped = test;
  for (const { value } of marks.toReversed()) {
    if (value.kind !== "fn" || !wrapped.scope || !ASSERTS.test(value.node?.text() ?? "")) continue;
    const wrapper = invoke(value, [{ ...wrapped, scope: scopeIn(wrapped.scope, true) }], run);
    if (wrapper.kind === "fn") wrapped = wrapper;
  }
  return wrapped;
}

function nameOf(param: Expr | undefined): string | undefined {
  const target = isOp(param, "default") ? param.args[0] : param;
  return target?.kind === "name" ? target.name : undefined;
}

/** The row's values, then whatever the runner gives for the parameters that are left. */
function argumentsFor(fn: Fn, row: readonly Expr[], run: Run, marks: readonly Mark[] = []): Expr[] {
  const own = firstAnswer(frameworksOf(run), (framework) => framework.argumentsFor?.(fn, row, run, marks));
  // Some runners hand over a second object, such as a callback, after the context.
  return own ?? [...row, CONTEXT, CONTEXT];
}

function unknownArgument(param: Expr, index: number): Expr {
  return /^(?:t|tb)$/.test(nameOf(param) ?? "") ? CONTEXT : op("argument", name(String(index)));
}
