import { memberOf } from "../../../test-model/fold.ts";
import type { Control, Framework } from "../../../test-model/framework.ts";
import { invoke } from "../../../test-model/invoke.ts";
import {
  CONTEXT,
  dict,
  type Expr,
  type Fn,
  isOp,
  lit,
  name,
  op,
  type Pair,
  pair,
  stringOf,
} from "../../../test-model/ir.ts";
import { cellsOf, tableRows } from "../../../test-model/marks.ts";
import { answered, isDouble, on } from "../../../test-model/mocks.ts";
import type { Run } from "../../../test-model/run.ts";
import { counts, exits, fails, skips } from "../../../test-model/runner-calls.ts";
import type { Mock } from "../../../test-model/types.ts";
import { lastName, option, positional } from "../../../test-model/values.ts";

/** The `describe`, `it` and `expect` that jest, vitest, mocha, jasmine and bun share, and their mocks. */
export const jest: Framework = {
  declarers: {
    "it test specify": "test",
    "describe context suite": "suite",
    "beforeEach beforeAll before setup": "set-up",
    "afterEach afterAll after teardown": "tear-down",
  },
  holders: ["test", "Deno", "vitest", "globalThis"],
  marks: {
    each: ([table]) => ({ rows: tableRows(table, cellsOf), isFactor: true }),
    for: ([table]) => ({ rows: tableRows(table, (row) => [row]), isFactor: true }),
  },
  controls: [
    [/^(?:testing:(?:t\.)?fail|:fail)$|:(?:assert|expect|should)\.(?:fail|unreachable)$/, fails],
    [/:process\.exit$|^process:exit$/, exits],
    [/:(?:expect\.(?:assertions|hasAssertions)|plan)$/, counts],
    [
      /^(?:(?:testing|self):(?:skip|todo|fixme)|:(?:skip|pending))$|:(?:test|it)\.(?:info\.)?(?:skip|fixme|fail)$/,
      skipsIf,
    ],
  ],
  argumentsFor(fn, row, run, marks): Expr[] | undefined {
    const fixtures = marks.flatMap(({ value }) => extensionsIn(value));
    return fixtures.length > 0 && row.length === 0 ? [extendedContext(fn, fixtures, run), CONTEXT] : undefined;
  },
  mocks({ method, holder, receiver, args }): Mock[] | undefined {
    const [first, second, third] = args;
    if (/^(?:vi|jest|mock)$/.test(holder) && /^(?:mock|doMock|unstable_mockModule|module|setMock)$/.test(method))
      return option(args, "spy") ? [] : moduleMocks(first, second);
    if (holder === "Object" && method === "assign" && second?.kind === "dict")
      return second.items.flatMap((item) => (item.kind === "pair" && isDouble(item.value) ? on(first, item.key) : []));
    const isReplacing = /^(?:replaceProperty|defineProperty|stub)$/.test(method) || (method === "replace" && third);
    if (isReplacing && stringOf(second)) return on(first, second);
    const isAnswer = /^mock(?:(?:Return|Resolved|Rejected)Value|Implementation)(?:Once)?$/.test(method);
    return isAnswer && receiver ? answered(receiver) : undefined;
  },
};

/** The first argument is a condition, unless it is a reason. */
function skipsIf(args: readonly Expr[]): Control {
  const [first] = positional(args);
  if (!first || stringOf(first) !== undefined) return skips();
  return { kind: "skip", when: first.kind === "fn" ? op("decided-later") : first };
}

function moduleMocks(specifier: Expr | undefined, factory: Expr | undefined): Mock[] {
  const module = stringOf(specifier) ?? (specifier?.kind === "name" ? specifier.module : undefined);
  if (!module) return [];
  const text = factory?.node?.text() ?? "";
  if (!/importOriginal|importActual|requireActual|\.\.\./.test(text)) return [{ module }];
  // The factory keeps the real module, and replaces the keys that it names.
  return [...text.matchAll(/[{,]\s*([\w$]+)\s*[:(]/g)].map(([, member]) => ({ module, member }));
}

/** The fixtures that a mark declares, if it is vitest's or Playwright's `test.extend({ ... })`. */
function extensionsIn(mark: Expr): Pair[] {
  const [fixtures] = mark.kind === "call" && lastName(mark) === "extend" ? mark.args : [];
  return fixtures?.kind === "dict" ? fixtures.items.filter((item) => item.kind === "pair") : [];
}

/** The object that `fn` takes apart: the declared fixtures that it names, and the runner's own for the rest. */
function extendedContext(fn: Fn, fixtures: readonly Pair[], run: Run, made = new Map<Pair, Expr>()): Expr {
  const [pattern] = fn.params();
  if (pattern?.kind !== "dict") return CONTEXT;
  const keyIn = (item: Expr): string =>
    item.kind === "pair" ? (stringOf(item.key) ?? "") : lastName(isOp(item, "default") ? item.args[0] : item);
  const provided = (key: string): Expr => {
    const fixture = fixtures.findLast((item) => stringOf(item.key) === key);
    if (fixture?.value.kind !== "fn") return memberOf(CONTEXT, key);
    const known = made.get(fixture);
    if (known) return known;
    // A fixture that asks for its own name gets the one that it overrides.
    const others = fixtures.filter((item) => item !== fixture);
    const use = name("use");
    invoke(fixture.value, [extendedContext(fixture.value, others, run, made), use], run);
    const handed = run.calls.findLast((call) => call.kind === "call" && call.callee === use);
    const value = (handed?.kind === "call" && handed.args[0]) || memberOf(CONTEXT, key);
    made.set(fixture, value);
    return value;
  };
  return dict(pattern.items.map(keyIn).map((key) => pair(lit(key), provided(key))));
}
