import { memoize } from "../core/lazy.ts";
import { bounded } from "./bounds.ts";
import { execute } from "./evaluate.ts";
import { CONTEXT, call, dict, type Expr, type Fn, isOp, list, NOTHING, name, op, stringOf } from "./ir.ts";
import { endExits, type Run } from "./run.ts";
import { type Scope, scopeIn } from "./scope.ts";
import type { Off } from "./types.ts";
import { keyOf, partsOf } from "./values.ts";
import { bind } from "./variables.ts";

const MAX_CALL_DEPTH = 24;
/** Assertions lie within a few shared helpers of a test. What lies deeper is machinery, and fans out without end. */
const MAX_SHARED_DEPTH = 5;
/** A shared helper that shows no sign of checking, skipping or mocking only builds a value. */
const MAX_BUILDER_DEPTH = 2;
const HAS_EFFECT =
  /\b(?:assert|refute|expect(?!ed)|verify|must_|wont_|should|fail\b|flunk|require\.|skip\b|assume|mock|patch|stub|spy)/i;

interface Options {
  /** It is the test itself. */
  isTest?: boolean;
  /** A skip inside it ends with it. */
  isSubtest?: boolean;
  /** Runs in this scope, and not in a new one. */
  scope?: Scope;
}

/** Inlines a function of the tests and gives what it returns. */
export function invoke(fn: Fn, args: readonly Expr[], run: Run, options: Options = {}): Expr {
  run.uncalled.delete(fn);
  if (!fn.scope || run.stack.some((frame) => frame.fn.body === fn.body)) return op("recursion", ...args);
  if (isMachinery(fn, args, run)) return call(name(fn.name ?? ""), [...args]);
  if (run.stack.length > MAX_CALL_DEPTH) {
    run.isTruncated = true;
    return NOTHING;
  }
  const scope = options.scope ?? scopeIn(fn.scope, options.isTest || fn.scope.isInTest);
  const { off, floor } = run;
  const [depth, from] = [run.guards.length, run.checks.length];
  const frame = { fn, results: [] as Expr[] };
  run.stack.push(frame);
  bindArguments(fn, args, run.source.dialect.takesBlocks === true, (target, value) => bind(target, value, scope, run));
  const last = execute(fn.body(), scope, run);
  if (run.source.dialect.returnsLastValue && run.off === off) frame.results.push(last);
  run.stack.pop();
  run.floor = floor;
  endExits(run, depth, off, ({ why }: Off) => why === "exit" || (why === "skip" && options.isSubtest === true));
  const results =
    frame.results.length > 1
      ? [...new Map(frame.results.map((result) => [keyOf(result), result])).values()]
      : frame.results;
  const result = results.length > 1 ? op("maybe", ...results) : (results[0] ?? (run.off ? last : NOTHING));
  if (run.checks.length === from || !fn.isAsync?.()) return bounded(result, run);
  const promise = { ...result };
  run.carried.set(promise, run.checks.slice(from));
  return promise;
}

function isMachinery(fn: Fn, args: readonly Expr[], { stack, source, isHelper }: Run): boolean {
  const isShared = (one: Fn): boolean => Boolean(one.name) && (isHelper || one.scope?.path !== source.path);
  if (!isShared(fn)) return false;
  const depth = stack.filter((frame) => isShared(frame.fn)).length;
  return depth >= MAX_SHARED_DEPTH || (depth >= MAX_BUILDER_DEPTH && !args.includes(CONTEXT) && !hasEffect(fn.node));
}

const hasEffect = memoize((node: Fn["node"]): boolean => HAS_EFFECT.test(node?.text() ?? ""));

function bindArguments(
  fn: Fn,
  args: readonly Expr[],
  takesBlocks: boolean,
  assign: (target: Expr, value: Expr) => void,
): void {
  const params = fn.params();
  const nameOf = (param: Expr): string | undefined => {
    const target = isOp(param, "default") ? param.args[0] : param;
    return target.kind === "name" ? target.name : undefined;
  };
  const keywords = new Map(args.flatMap((arg) => (arg.kind === "pair" ? [[stringOf(arg.key), arg] as const] : [])));
  const rest = args.filter((arg) => arg.kind !== "pair");
  const block = rest.at(-1);
  if (block?.kind === "fn") assign(name("yield"), block);
  if (takesBlocks) {
    // A block fills no parameter, and keywords that name none are one hash.
    if (block?.kind === "fn" && /block$/.test(String(block.node?.kind()))) rest.pop();
    const takesKeywords = params.some((param) => isOp(param, "keywords") || keywords.has(nameOf(param)));
    const pairs = args.filter((arg) => arg.kind === "pair");
    if (pairs.length > 0 && !takesKeywords) rest.push(dict(pairs));
  }
  for (const param of params) {
    const keyword = keywords.get(nameOf(param));
    keywords.delete(nameOf(param));
    if (keyword) assign(param, keyword.value);
    else if (isOp(param, "spread")) assign(param.args[0], list(rest.splice(0)));
    else if (isOp(param, "block")) assign(param.args[0], block?.kind === "fn" ? block : NOTHING);
    else if (isOp(param, "keywords")) assign(param.args[0], dict([...keywords.values()]));
    else
      assign(
        param,
        rest.shift() ?? (isOp(param, "default") ? NOTHING : op("argument", name(String(params.indexOf(param))))),
      );
  }
}

/** Runs a function that was handed to code which is not read. Its value is what it returns, or the call that it ends in. */
export function invokeCallback(fn: Fn, args: readonly Expr[], run: Run): Expr {
  const [calls, failures, { floor, off, guards }] = [run.calls.length, run.failures.length, run];
  run.callbacks++;
  run.floor = guards.length;
  const result = invoke(fn, args, run);
  run.callbacks--;
  run.failures.length = failures;
  Object.assign(run, { floor, off, guards });
  const isVoid = result === NOTHING || isOp(result, "nothing");
  const last = isVoid && run.calls.length > calls ? run.calls.at(-1) : undefined;
  const value = op("fn", last ? unlessSelfThrown(last, fn.body()) : result);
  const pending = run.carried.get(result);
  if (pending) run.carried.set(value, pending);
  return value;
}

/** The call that a body is expected to throw in. It is marked where the body goes on to throw by itself. */
export function unlessSelfThrown(thrower: Expr, body: readonly Expr[]): Expr {
  const last = body.length > 1 ? body.at(-1) : undefined;
  const throws =
    last?.kind === "jump"
      ? last.how === "throw"
      : last?.kind === "call" && /^(?:raise|panic)$/.test(keyOf(last.callee));
  return throws ? op("self-thrown", thrower) : thrower;
}

/** Runs the functions that lie within a value, such as the handlers in an options object. */
export function invokeNested(value: Expr, run: Run): void {
  if (run.uncalled.size === 0) return;
  if (value.kind === "fn" && run.uncalled.has(value)) invokeCallback(value, [], run);
  else if (value.kind !== "call" && value.kind !== "member" && !isOp(value, "then", "maybe", "choice"))
    for (const part of partsOf(value)) invokeNested(part, run);
}
