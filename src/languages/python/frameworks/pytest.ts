import { evaluate } from "../../../test-model/evaluate.ts";
import { fold } from "../../../test-model/fold.ts";
import type { Assertion, Control, Effect, Framework, FunctionRole, Row } from "../../../test-model/framework.ts";
import { dict, type Expr, type Fn, isOp, lit, op, pair, stringOf } from "../../../test-model/ir.ts";
import { cellsOf, tableRows } from "../../../test-model/marks.ts";
import { rowsOf } from "../../../test-model/rows.ts";
import type { Run } from "../../../test-model/run.ts";
import { exits, fails, skips } from "../../../test-model/runner-calls.ts";
import { lastName, option, positional } from "../../../test-model/values.ts";
import { fixtureNamed, fixturesByName } from "../../../test-model/variables.ts";

export const pytest: Framework = {
  roleOf({ name: title = "" }, marks): FunctionRole | undefined {
    if (marks.includes("fixture")) return "fixture";
    if (marks.includes("property") || marks.includes("nottest")) return undefined;
    const [, hook] =
      /^(?:async)?(set_?up|tear_?down)(?:_?(?:class|method|function|module|testdata))?$/.exec(title.toLowerCase()) ??
      [];
    if (hook) return hook.startsWith("tear") ? "tear-down" : "set-up";
    return title.startsWith("test") ? "test" : undefined;
  },
  isSuite({ name: title, bases, body }): boolean {
    if (bases.some((base) => /Test|Case|Base/.test(lastName(base)))) return true;
    // A class that has a constructor is left out.
    return title.startsWith("Test") && !body().some((item) => item.kind === "fn" && item.name === "__init__");
  },
  markVariables: { pytestmark: (value) => cellsOf(value) },
  collectedVariable: "__test__",
  marks: {
    parametrize: (args) => ({ rows: pytestRows(args), isFactor: true }),
    expand: ([table]) => ({ rows: tableRows(table, cellsOf) }),
  },
  tablesOf: fixtureTables,
  argumentsFor: fixturesByName,
  controls: [
    [/^(?:pytest)?:fail$/, fails],
    [/^(?:pytest:(?:skip|xfail)(?:\.Exception)?|:skip)$/, skips],
    [/^pytest:importorskip$/, ([module]) => ({ kind: "skip", when: op("missing", module ?? lit(null)) })],
    [/\.(?:add_marker|applymarker)$/, addsMark],
    [/^(?:(?:os|sys):_?exit|:exit)$/, exits],
  ],
  functions: [{ calls: /^pytest:raises$/ }],
  assertion({ callee, args }): Assertion | undefined {
    // `excinfo.match(pattern)`
    if (callee.kind !== "member" || callee.name !== "match" || !isOp(callee.of, "error")) return undefined;
    return { claims: [{ subject: op("message", callee.of), relation: "matches", expected: args[0] }] };
  },
};

function addsMark([mark]: readonly Expr[]): Control | undefined {
  if (!/^(?:skip|skipif|xfail)$/.test(lastName(mark) || (stringOf(mark) ?? ""))) return undefined;
  return {
    kind: "skip",
    when: mark?.kind === "call" && lastName(mark) !== "skip" ? positional(mark.args)[0] : undefined,
  };
}

/** A fixture with `params` runs its tests once for each. */
function fixtureTables(fn: Fn, run: Run): Effect[] {
  if (!fn.scope) return [];
  const { scope } = fn;
  return fn.params().flatMap((param) => {
    const fixture = param.kind === "name" ? fixtureNamed(param, scope, run)?.value : undefined;
    if (fixture?.kind !== "fn") return [];
    const table = option(
      fixture.decorators.flatMap((mark) => (mark.kind === "call" ? mark.args : [])),
      "params",
    );
    const rows = table && rowsOf(evaluate(table, fixture.scope ?? scope, run));
    const request = (value: Expr): Expr => pair(lit(`request of ${fixture.name}`), dict([pair(lit("param"), value)]));
    return rows ? [{ isFactor: true, rows: rows.map((value) => ({ args: [request(value)], marks: [], value })) }] : [];
  });
}

function pytestRows(args: readonly Expr[]): Row[] {
  const [heading = option(args, "argnames"), table = option(args, "argvalues")] = positional(args);
  const names = (heading?.kind === "list" ? heading.items.map(stringOf).join() : (stringOf(heading) ?? ""))
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
  const isSingle = names.length === 1 && heading?.kind !== "list";
  return tableRows(table, (row) => [row]).map(({ value }) => {
    const param = value.kind === "call" && lastName(value) === "param" ? value.args : undefined;
    const cells = param ? positional(param) : isSingle ? [value] : value.kind === "list" ? value.items : undefined;
    const marks = param && option(param, "marks");
    return {
      args: names.map((key, at) => pair(lit(key), cells?.[at] ?? fold(op("index", value, lit(at))))),
      marks: marks?.kind === "list" ? marks.items : marks ? [marks] : [],
      value,
    };
  });
}
