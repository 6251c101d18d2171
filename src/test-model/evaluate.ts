import { propertyClaims } from "./assertions.ts";
import { MAX_STEPS } from "./bounds.ts";
import { evaluateCall } from "./calls.ts";
import { executeIf, executeJump, executeLoop } from "./control.ts";
import { fold, memberOf, without } from "./fold.ts";
import { executeTry, executeWith } from "./handlers.ts";
import { invoke } from "./invoke.ts";
import { type Expr, type Fn, isOp, type Member, NOTHING, type Op, op, pair } from "./ir.ts";
import { isWaitedFor } from "./promises.ts";
import { type Run, readFrom, record, siteOf, switchOff } from "./run.ts";
import { type Scope, scopeIn } from "./scope.ts";
import { bind, executeAssign, readBinding, readImport, readName, remember } from "./variables.ts";

/** The value of `expr`, with what is known filled in. Assertions met on the way are recorded in `run`. */
export function evaluate(expr: Expr, scope: Scope, run: Run): Expr {
  if (++run.steps > MAX_STEPS) {
    run.isTruncated = true;
    return NOTHING;
  }
  switch (expr.kind) {
    case "lit":
      return expr;
    case "name": {
      const value = readName(expr, scope, run);
      return run.source.dialect.callsBareNames && value.kind === "fn" && value.name ? invoke(value, [], run) : value;
    }
    case "member":
      return evaluateMember(expr, scope, run);
    case "call":
      return evaluateCall(expr, scope, run);
    case "list":
    case "dict":
      return { ...expr, items: evaluateAll(expr.items, scope, run) };
    case "pair":
      return pair(evaluate(expr.key, scope, run), evaluate(expr.value, scope, run), expr.node);
    case "op":
      return evaluateOp(expr, scope, run);
    case "fn":
      return declareFunction(expr, scope, run);
    case "assign":
      return executeAssign(expr, scope, run);
    case "if":
      return executeIf(expr, scope, run);
    case "loop":
      return executeLoop(expr, scope, run);
    case "try":
      return executeTry(expr, scope, run);
    case "with":
      return executeWith(expr, scope, run);
    case "jump":
      return executeJump(expr, scope, run);
    case "class":
      return run.collector?.onClass(expr, scope) ?? declareClass(expr, scope, run);
    case "block":
      return execute(expr.body, scope, run);
  }
}

/** Evaluates a list of items, and spreads those that are written out. */
export function evaluateAll(items: readonly Expr[], scope: Scope, run: Run): Expr[] {
  // This is the evaluator's hottest code, and `flatMap` is several times slower.
  const values: Expr[] = [];
  for (const item of items) {
    const value = evaluate(item, scope, run);
    const inner = isOp(value, "spread") ? value.args[0] : undefined;
    if (inner?.kind === "list" || inner?.kind === "dict") {
      run.steps += inner.items.length >> 3;
      for (const spread of inner.items) values.push(spread);
    } else values.push(value);
  }
  return values;
}

/** Runs statements in order and gives the value of the last. */
export function execute(body: readonly Expr[], scope: Scope, run: Run): Expr {
  const { site, origin } = run;
  let value = NOTHING;
  for (const statement of body) {
    // Functions are hoisted, so a helper may stand below its first use.
    if (statement.kind === "fn" && statement.name && !scope.names.has(statement.name))
      scope.names.set(statement.name, { value: { ...statement, scope }, depth: 0 });
  }
  for (const statement of body) {
    run.origin = siteOf(statement, scope) ?? origin;
    if (scope.isInTest) run.site = run.origin;
    run.statement = isOp(statement, "await") ? statement.args[0] : statement;
    value =
      run.collector?.onStatement(statement, () => evaluate(statement, scope, run)) ?? evaluate(statement, scope, run);
    const isDropped = statement.kind === "call" || isOp(statement, "void");
    if (isDropped && !run.isCounted && !run.source.dialect.returnsLastValue)
      switchOff(run.carried.get(value) ?? [], "unawaited", run.origin);
  }
  run.site = site;
  run.origin = origin;
  return value;
}

/** Runs the body of a branch, loop or handler. */
export function executeBlock(body: readonly Expr[], scope: Scope, run: Run): Expr {
  return execute(body, blockScope(scope, run), run);
}

export function blockScope(scope: Scope, run: Run): Scope {
  return run.source.dialect.hasFunctionScope ? scope : scopeIn(scope);
}

function evaluateMember(expr: Member, scope: Scope, run: Run): Expr {
  const of = evaluate(expr.of, scope, run);
  const value = resolveMember(of, expr.name, scope, run);
  if (value.kind === "member") record(run, propertyClaims(value, run));
  return readFrom(of, value, run);
}

export function resolveMember(of: Expr, key: string, scope: Scope, run: Run): Expr {
  const own = of.kind === "name" ? readBinding(of.members?.().names.get(key), run) : undefined;
  const value = own ?? memberOf(of, key);
  return !own && value.kind === "name" && value.module && of.kind === "name" ? readImport(value, scope, run) : value;
}

function evaluateOp(expr: Op, scope: Scope, run: Run): Expr {
  const [first = NOTHING, second = NOTHING] = expr.args;
  if (expr === NOTHING) return expr;
  if (expr.op === "too-deep") run.isTruncated = true;
  if (expr.op === "and" || expr.op === "or") {
    // `ready && expect(...)` is a branch.
    const left = evaluate(first, scope, run);
    const rest = second.kind === "call" || second.kind === "jump" || second.kind === "member" ? [second] : undefined;
    if (!rest) return fold(op(expr.op, left, ...evaluateAll(expr.args.slice(1), scope, run)));
    const test = expr.op === "and" ? left : fold(op("not", left));
    let right = NOTHING;
    executeIf({ kind: "if", test, whenTrue: rest, whenFalse: [] }, scope, run, (value) => {
      right = value;
    });
    return fold(op(expr.op, left, right));
  }
  const from = run.checks.length;
  const args = evaluateAll(expr.args, scope, run);
  const [value = NOTHING] = args;
  switch (expr.op) {
    case "await":
      run.carried.delete(value);
      return value;
    case "go":
      if (!isWaitedFor(run)) switchOff(run.checks.slice(from), "unawaited", run.origin);
      return NOTHING;
    case "void":
      return value;
    case "&":
      // Whoever gets the address may write through it.
      if (first.kind === "name" && (value.kind === "lit" || isOp(value, "unset")))
        remember(first, op("shared", value), scope, run);
      return value;
    case "yield":
      run.stack.at(-1)?.results.push(value);
      return NOTHING;
    case "delete":
      for (const target of expr.args) {
        if (target.kind === "name") bind(target, op("unset"), scope, run);
        const [holder, key] = isOp(target, "index") ? target.args : [];
        if (holder && key)
          remember(holder, without(evaluate(holder, scope, run), evaluate(key, scope, run)), scope, run);
      }
      return NOTHING;
    case "override":
      for (const entry of args) {
        if (entry.kind === "pair" && entry.key.kind === "lit")
          run.mocks.push({ owner: value, member: String(entry.key.value), site: run.origin });
      }
      return { ...expr, args };
    default:
      return readFrom(value, fold({ kind: "op", op: expr.op, args, node: expr.node }), run);
  }
}

function declareFunction(fn: Fn, scope: Scope, run: Run): Expr {
  if (fn.scope) return fn;
  const closure = { ...fn, scope };
  if (fn.name) scope.names.set(fn.name, { value: closure, depth: 0 });
  if (!run.collector) run.uncalled.add(closure);
  else if (fn.name) run.collector.onFunction(closure, scope);
  return closure;
}

function declareClass(declared: Extract<Expr, { kind: "class" }>, scope: Scope, run: Run): Expr {
  const value: Expr = { kind: "name", name: declared.name, declared };
  scope.names.set(declared.name, { value, depth: run.callbacks });
  return value;
}
