import { memberOf } from "./fold.ts";
import { invoke } from "./invoke.ts";
import { CONTEXT, dict, type Expr, type Fn, isOp, lit, name, type Pair, pair, stringOf } from "./ir.ts";
import type { Run } from "./run.ts";
import { lastName } from "./values.ts";

/** The fixtures that a mark declares, if it is vitest's or Playwright's `test.extend({ ... })`. */
export function extensionsIn(mark: Expr): Pair[] {
  const [fixtures] = mark.kind === "call" && lastName(mark) === "extend" ? mark.args : [];
  return fixtures?.kind === "dict" ? fixtures.items.filter((item) => item.kind === "pair") : [];
}

/** The object that `fn` takes apart: the declared fixtures that it names, and the runner's own for the rest. */
export function extendedContext(fn: Fn, fixtures: readonly Pair[], run: Run, made = new Map<Pair, Expr>()): Expr {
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
