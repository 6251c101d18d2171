import { not } from "./fold.ts";
import { type Call, CONTEXT, type Expr, type Fn, lit, op, stringOf } from "./ir.ts";
import type { Run } from "./run.ts";
import { type Chain, lastName, option, positional } from "./values.ts";

/** A call that steers the runner. */
export type Control =
  | { kind: "fail" | "exit" | "count" | "expect-error" }
  | { kind: "skip"; when?: Expr }
  | { kind: "subtest"; body: Fn; isSkipped?: Expr };

/** Each is matched against a call's path: its module, a colon, and its names. */
const FAILS =
  /^(?:testing:(?:Error|Errorf|Fatal|Fatalf|Fail|FailNow|fail|t\.fail)|(?:self|pytest|org\.\S+|junit\.\S+):(?:fail|Fail|FailNow|Failf|T\.(?:Errorf?|Fatalf?|Fail(?:Now)?))|:(?:fail|flunk|panic|unreachable)|\S*:(?:assert|expect|Assert|Assertions|should)\.(?:fail|unreachable)|\S*(?:assert|require)(?:\/strict)?:(?:fail|Fail(?:Now)?f?))$/;
const SKIPS =
  /^(?:(?:testing|self):(?:T\.)?(?:Skip|Skipf|SkipNow|skip|todo|fixme|skipTest)|pytest:(?:skip|xfail)(?:\.Exception)?|:(?:skip|pending|omit)|\S*:(?:Assumptions\.)?abort|\S*:(?:test|it)\.(?:info\.)?(?:skip|fixme|fail))$/;
const ASSUMES = /(?:^|[:.])assume(True|False|NotNull|That)?$/;
const EXITS =
  /^(?:\S*:(?:process|System)\.exit|(?:os|sys|runtime|process|std::process):(?:Exit|exit|_exit|Goexit)|:exit!?)$/;
const SUBTESTS =
  /^(?:(?:testing|self):(?:T\.)?(?:Run|test)|\S*:(?:test\.step|dynamicTest|DynamicTest\.dynamicTest|aggregate_failures))$/;

export function controlOf({ root, links }: Chain, run: Run): Control | undefined {
  if (!root || links.length > 3) return undefined;
  const args = links.at(-1)?.args ?? [];
  if (root === CONTEXT && links.length === 1) return args.length > 0 ? { kind: "fail" } : { kind: "count" };
  const path = `${root.module ?? ""}:${links.map(({ name }) => name).join(".")}`;
  const [first] = positional(args);
  if (path === ":raise") return run.callbacks === 0 ? { kind: "fail" } : undefined;
  if (/:ExpectedException\.none\.expect(?:Message)?$/.test(path)) return { kind: "expect-error" };
  if (FAILS.test(path)) return { kind: "fail" };
  if (EXITS.test(path)) return { kind: "exit" };
  if (/:(?:expect\.(?:assertions|hasAssertions)|plan)$/.test(path)) return { kind: "count" };
  const body = args.find((arg) => arg.kind === "fn");
  if (body && SUBTESTS.test(path)) return { kind: "subtest", body, isSkipped: option(args, "skip", "todo") };
  if (body && path.endsWith(":test.step.skip")) return { kind: "subtest", body, isSkipped: lit(true) };
  if (
    /\.(?:add_marker|applymarker)$/.test(path) &&
    /^(?:skip|skipif|xfail)$/.test(lastName(first) || (stringOf(first) ?? ""))
  )
    return {
      kind: "skip",
      when: first?.kind === "call" && lastName(first) !== "skip" ? positional(first.args)[0] : undefined,
    };
  if (body && /:assumingThat$|\.assumingThat$/.test(path) && first)
    return { kind: "subtest", body, isSkipped: not(first) };
  if (SKIPS.test(path)) {
    const takesCondition = run.source.dialect.declaresByCall && !run.source.dialect.callsBareNames;
    return {
      kind: "skip",
      when: takesCondition && first && stringOf(first) === undefined ? conditionIn(first) : undefined,
    };
  }
  if (path === "pytest:importorskip") return { kind: "skip", when: op("missing", first ?? lit(null)) };
  const assumption = run.source.dialect.isTyped ? ASSUMES.exec(path) : null;
  const condition = args.find((arg) => stringOf(arg) === undefined);
  if (!assumption || !condition) return undefined;
  const isPlain = assumption[1] === "True" || assumption[1] === "False";
  return {
    kind: "skip",
    when: assumption[1] === "False" ? condition : not(isPlain ? condition : op("assumed", ...args)),
  };
}

function conditionIn(value: Expr): Expr {
  return value.kind === "fn" ? op("decided-later") : value;
}

const PRINTS = /^(?:log|info|warn|warning|debug|e?print(?:ln|f)?|Print(?:ln|f)?|Logf?|puts|pp?|dbg|Helper|Parallel)$/;

export function isPrint(made: Call): boolean {
  return PRINTS.test(lastName(made));
}
