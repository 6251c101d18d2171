import { callClaims } from "./assertions.ts";
import { builtin } from "./builtins.ts";
import { claimsOf } from "./conditions.ts";
import { fail, iterate } from "./control.ts";
import { evaluate, evaluateAll, resolveMember } from "./evaluate.ts";
import { not, truthOf, without } from "./fold.ts";
import { catchesFailure } from "./handlers.ts";
import { invoke, invokeCallback, invokeNested } from "./invoke.ts";
import * as ir from "./ir.ts";
import { type Call, type Expr, type Fn, isOp, op } from "./ir.ts";
import { mocksIn } from "./mocks.ts";
import { invokeChecker } from "./objects.ts";
import { followPromise, mayComeLate } from "./promises.ts";
import { rowsOf } from "./rows.ts";
import { frameworksOf, type Run, readFrom, record, skipWhen, switchOff } from "./run.ts";
import { controlOf, isPrint } from "./runner-calls.ts";
import { bindingOf, type Scope } from "./scope.ts";
import type { Check } from "./types.ts";
import { type Chain, chainOf, digest, keyOf, lastName, original } from "./values.ts";
import { readBinding, readName, remember } from "./variables.ts";

const ITERATORS = /^(?:forEach|for_each|each(?:_pair|_with_index)?|map|flatMap|flat_map|times|ifPresent)$/;
const LOOKS_LIKE_ASSERTION = /^_?(?:assert|expect|check|verify|ensure|refute|must|should)(?:[A-Z_]|$)/;

export function evaluateCall(expr: Call, scope: Scope, run: Run): Expr {
  const from = run.checks.length;
  const isStatement = run.statement === expr;
  const callee = evaluateCallee(expr, scope, run);
  const given = evaluateAll(expr.args, scope, run);
  const made = ir.call(callee, given, expr.node);
  if (run.collector?.onCall(made, scope)) return ir.NOTHING;
  const helper = helperFor(made, scope, run);
  if (helper) return invoke(helper, given, run);
  const checked = invokeChecker(made, scope, run);
  if (checked) return checked;
  const isExpect = lastName(made) === "expect" && !run.source.dialect.hasResults;
  const known =
    (isExpect ? undefined : builtin(made)) ?? moduleOf(made) ?? loopOver(made, scope, run) ?? filtered(made, run);
  if (isOp(known, "unwrap", "unwrap-error") && !run.off && run.guards.length === 0) run.unwrapped.push(known);
  if (known) return readFrom(callee.kind === "member" ? callee.of : given[0], known, run);
  const control = controlOf(chainOf(made), run);
  if (control) {
    if (control.kind === "fail") fail(run);
    else if (control.kind === "skip") skipWhen(run, control.when);
    else if (control.kind === "exit") run.off ??= { why: "exit", how: "return", site: run.origin };
    else if (control.kind === "expect-error")
      run.expectedError = { pins: [...(run.expectedError?.pins ?? []), ...given], site: run.origin };
    else if (control.kind === "count") run.isCounted = true;
    else if (control.kind === "subtest") runSubtest(control.body, control.isSkipped, run);
    return ir.NOTHING;
  }
  // Outside a test, a callback is a factory or a handler, unless it declares tests.
  const isRead = (fn: Fn): boolean =>
    !run.collector || /\b(?:it|test|specify|describe)\b[ .(]/.test(fn.node?.text() ?? "");
  const inner = run.checks.length;
  const validator = validatorIn(made);
  const args = given.map((arg) =>
    arg.kind === "fn" && arg !== validator && isRead(arg) ? runCallback(arg, made, run) : arg,
  );
  if (validator) run.uncalled.delete(validator);
  for (const arg of args) invokeNested(arg, run);
  const value = ir.call(callee, args, expr.node);
  const chain = chainOf(value);
  followPromise(value, given, { all: run.checks.slice(from), inCallbacks: run.checks.slice(inner) }, run);
  if (!run.off) run.mocks.push(...mocksIn(value, chain, run).map((mock) => ({ ...mock, site: run.origin })));
  const result =
    assertWith(value, chain, run.checks.slice(from), run) ??
    caughtBy(value) ??
    act(expr, value, isStatement, scope, run);
  if (validator) validate(validator, result, run);
  return result;
}

function runCallback(callback: Fn, made: Call, run: Run): Expr {
  const { guards } = run;
  if (!run.collector && mayComeLate(callback, run))
    run.guards = [...guards, { condition: op("in-time"), site: run.origin }];
  const value = invokeCallback(callback, callbackArguments(made), run);
  run.guards = guards;
  return value;
}

/** The function by which node:assert judges an error. */
function validatorIn({ callee, args: [, validator] }: Call): Fn | undefined {
  return validator?.kind === "fn" && /^(?:throws|rejects)$/.test(lastName(callee)) ? validator : undefined;
}

function validate(validator: Fn, error: Expr, run: Run): void {
  const from = run.checks.length;
  const verdict = invoke(validator, [error], run);
  if (verdict.kind !== "lit") record(run, claimsOf(verdict, true, run.source.dialect));
  const pending = run.carried.get(error);
  if (pending) run.carried.set(error, [...pending, ...run.checks.slice(from)]);
}

/** The error that `load().catch((error) => error)` or AssertJ's `catchThrowable(load)` hands over. */
function caughtBy({ callee, args: [first] }: Call): Expr | undefined {
  const result = isOp(first, "fn") ? first.args[0] : undefined;
  if (/^catch(?:Throwable|Exception)$/.test(lastName(callee))) return result && op("error", result);
  return lastName(callee) === "catch" && isOp(result, "error") ? result : undefined;
}

/** What a predicate leaves or says of a list that is written out, or says of an optional value. */
function filtered({ callee, args: [predicate] }: Call, run: Run): Expr | undefined {
  if (callee.kind !== "member" || !predicate) return undefined;
  const isEvery = ["every", "all", "all?", "allMatch"].includes(callee.name) && callee.of.kind === "list";
  const items = isEvery ? rowsOf(callee.of) : undefined;
  if (items?.length && (predicate.kind === "fn" || predicate.kind === "name"))
    return op(
      "and",
      ...items.map((item) => (predicate.kind === "fn" ? invoke(predicate, [item], run) : ir.call(predicate, [item]))),
    );
  if (predicate.kind !== "fn") return undefined;
  if (/^is_(?:some|ok)_and$/.test(callee.name)) return invoke(predicate, [op("unwrap", callee.of)], run);
  const rows = /^(?:filter|select)$/.test(callee.name) ? rowsOf(callee.of) : undefined;
  const verdicts = rows?.map((row) => truthOf(invoke(predicate, [row], run)));
  return rows && verdicts && !verdicts.includes(undefined) ? ir.list(rows.filter((_, at) => verdicts[at])) : undefined;
}

function evaluateCallee({ callee, args }: Call, scope: Scope, run: Run): Expr {
  if (callee.kind === "member") {
    const of = evaluate(callee.of, scope, run);
    const isMethod = of.kind !== "name" && of.kind !== "dict";
    const value = isMethod ? ir.member(of, callee.name) : resolveMember(of, callee.name, scope, run);
    return value.kind === "lit" || isOp(value, "length") ? ir.member(of, callee.name) : value;
  }
  if (callee.kind !== "name") {
    const value = evaluate(callee, scope, run);
    // Go's type arguments parse as an index.
    return isOp(value, "index") && value.args[0].kind === "fn" ? value.args[0] : value;
  }
  // In a suite's body, RSpec's `subject` defines the subject and does not read it.
  if (run.collector && callee.name === "subject") return callee;
  return readBinding(bindingOf(scope, `${callee.name}/${args.length}`), run) ?? readName(callee, scope, run);
}

/** The function of the tests that a call runs, if it is one. */
function helperFor({ callee, args }: Call, scope: Scope, run: Run): Fn | undefined {
  if (callee.kind === "fn") return callee;
  if (
    callee.kind === "member" &&
    callee.of.kind === "fn" &&
    /^(?:call|run|execute|get|accept|apply)$/.test(callee.name)
  )
    return callee.of;
  if (callee.kind !== "name" || callee.module !== undefined || run.collector) return undefined;
  const isOwn =
    args.includes(ir.CONTEXT) ||
    (LOOKS_LIKE_ASSERTION.test(callee.name) &&
      callee.name.length > 6 &&
      !callClaims(ir.call(callee, args), chainOf(ir.call(callee, args)), run));
  const found = isOwn ? readBinding(run.source.find(callee, scope.path, true), run) : undefined;
  return found?.kind === "fn" ? found : undefined;
}

/** `require("./cart")` and its like. */
function moduleOf({ callee, args }: Call): Expr | undefined {
  const module = /^(?:require|import|importActual|requireActual)$/.test(lastName(callee)) && ir.stringOf(args[0]);
  return module ? ir.namespace(module.replace(/\/strict$|\.\w+$/, "").replace(/.*[/:]/, ""), module) : undefined;
}

function loopOver({ callee, args }: Call, scope: Scope, run: Run): Expr | undefined {
  const [body] = args;
  if (callee.kind !== "member" || body?.kind !== "fn" || !ITERATORS.test(callee.name)) return undefined;
  const { takesBlocks, isTyped } = run.source.dialect;
  // There, a second parameter is a part of the item, and not its position.
  const spreads = (takesBlocks || isTyped) && body.params().length > 1 && callee.name !== "each_with_index";
  const pending: Check[] = [];
  const collection = callee.name === "times" ? op("range", ir.lit(0), callee.of) : callee.of;
  const result = iterate(collection, scope, run, (item, index) => {
    const parts = spreads ? (rowsOf(item) ?? body.params().map((_, at) => op("index", item, ir.lit(at)))) : undefined;
    const value = invoke(body, parts ?? [item, isOp(item, "each") ? op("position", item) : ir.lit(index)], run);
    pending.push(...(run.carried.get(value) ?? []));
    return value;
  });
  if (pending.length > 0) run.carried.set(result, pending);
  // `forEach` hands no promise on, so awaiting it waits for nothing.
  if (callee.name === "forEach" && !run.isCounted) switchOff(pending, "unawaited", run.origin);
  return result;
}

function runSubtest(body: Fn, isSkipped: Expr | undefined, run: Run): void {
  const { row, off, guards } = run;
  run.row ??= run.origin;
  if (isSkipped) skipWhen(run, isSkipped);
  invoke(body, [ir.CONTEXT], run, { isSubtest: true });
  Object.assign(run, { row, off, guards });
}

function callbackArguments({ callee, args }: Call): Expr[] {
  const name = lastName(callee);
  if (callee.kind === "member" && name === "then") return [callee.of];
  if (callee.kind === "member" && name === "catch") return [op("error", callee.of)];
  return name === "assertSoftly" ? [ir.name("softly")] : args.includes(ir.CONTEXT) ? [ir.CONTEXT] : [];
}

/** Records what a call asserts, and gives its value. Undefined for a call that asserts nothing. */
function assertWith(value: Call, chain: Chain, inside: readonly Check[], run: Run): Expr | undefined {
  const assertion = callClaims(value, chain, run) ?? opaqueAssertion(value, chain);
  if (!assertion) return undefined;
  const from = run.checks.length;
  let result: Expr = assertion.value ?? value;
  for (const claim of assertion.claims) {
    if (
      claim.relation === "truthy" &&
      truthOf(claim.isNegated ? claim.subject : not(claim.subject)) &&
      run.guards.length === run.floor
    )
      fail(run);
    else record(run, [claim]);
    if (claim.relation !== "throws" || claim.isNegated) continue;
    if (catchesFailure(claim.expected ? [claim.expected] : [], run) && assertion.claims.length === 1)
      switchOff(inside, "swallowed", run.origin);
    if (!assertion.isFluent) result = op("error", claim.subject);
  }
  if (frameworksOf(run).some((framework) => framework.isNeverReported?.(chain, run.source.text)))
    switchOff(run.checks.slice(from), "swallowed", run.origin);
  if (assertion.isAsync) run.carried.set(result, run.checks.slice(from));
  return result;
}

/** A helper that cannot be read still counts, by its name and its arguments. */
function opaqueAssertion({ callee, args }: Call, { links }: Chain): ReturnType<typeof callClaims> {
  const name = lastName(callee);
  const isOwn =
    links.length === 1 &&
    (callee.kind !== "name" || !callee.module || callee.module === "self" || /^assert/.test(name));
  const isNamedSo =
    /^_?(?:assert|expect|refute)[A-Z_]/.test(name) &&
    !/^(?:assert_?that|assertAll|assertSoftly|assertWithMessage|assert(?:Raises|Warns)(?:Regexp?|Message)?$|expect_any|expectTypeOf)/i.test(
      name,
    );
  if (!isNamedSo && !(isOwn && args[0] === ir.CONTEXT && LOOKS_LIKE_ASSERTION.test(name))) return undefined;
  const [subject = ir.NOTHING, ...rest] = [
    ...(callee.kind === "member" && callee.of.kind !== "name" ? [callee.of] : []),
    ...args.filter((arg) => arg !== ir.CONTEXT),
  ];
  return { claims: [{ subject, relation: "other", name, expected: ir.list(rest) }] };
}

/** Notes a call to the code under test, and what it may do to its receiver. */
function act(expr: Call, value: Call, isStatement: boolean, scope: Scope, run: Run): Expr {
  const name = lastName(value);
  if (isPrint(value) || /^(?:expect|assertThat\w*|_)$/.test(chainOf(value).links[0]?.name ?? "")) return value;
  run.calls.push(value);
  for (const arg of value.args) if (arg.kind === "dict" || arg.kind === "list") run.handedOver.add(arg);
  // A clean-up is written before the checks and runs after them.
  if (
    !isStatement ||
    (run.callbacks > 0 && /^(?:[Cc]lose|destroy|dispose|[Ss]top|restore|remove\w*Listeners?)$/.test(name))
  )
    return value;
  if (!run.off) run.trail = digest(run.trail + keyOf(value));
  const [holder, [object, key]] = [expr.args[0], value.args];
  if (
    holder &&
    object &&
    /^(?:sort|slices)$|Collections|Arrays/.test(ownerOf(value)) &&
    /^(?:[Ss]ort|Strings|Ints|Slice)/.test(name)
  )
    remember(holder, op("then", object, ir.call(ir.name("sort"), [])), scope, run);
  if (holder && object && key && keyOf(value.callee) === "delete") remember(holder, without(object, key), scope, run);
  if (expr.callee.kind !== "member" || value.callee.kind !== "member") return value;
  const { of } = value.callee;
  const isAdded =
    of.kind === "list" && /^(?:push|append|add)$/.test(name) && run.callbacks === 0 && run.guards.length === 0;
  const changed = isAdded ? ir.list([...of.items, ...value.args]) : op("then", of, ir.call(ir.name(name), value.args));
  if (original(of).kind !== "lit") remember(expr.callee.of, changed, scope, run);
  return value;
}

/** The module or class that a function is taken from. */
function ownerOf({ callee }: Call): string {
  return callee.kind === "member" ? lastName(callee.of) : callee.kind === "name" ? (callee.module ?? "") : "";
}
