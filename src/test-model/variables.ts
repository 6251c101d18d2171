import { bounded } from "./bounds.ts";
import { evaluate } from "./evaluate.ts";
import { fold, memberOf } from "./fold.ts";
import { invoke } from "./invoke.ts";
import * as ir from "./ir.ts";
import { type Assign, type Expr, isOp, op } from "./ir.ts";
import { isDouble } from "./mocks.ts";
import { createRun, type Run, switchOff } from "./run.ts";
import { type Binding, bindingOf, boundValue, type Scope } from "./scope.ts";
import { keyOf, lastName, original } from "./values.ts";

/** Declarations that may mock or declare something, and so cannot wait for their first use. */
const HAS_EFFECT = /mock|spy|stub|patch|importorskip/;

export function readName(name: ir.Name, scope: Scope, run: Run): Expr {
  if (name.module !== undefined) return readImport(name, scope, run);
  const own = bindingOf(scope, name.name);
  // A `let` is found from the test, which may override the one next to the hook.
  const binding =
    (own?.isFixture || !own ? bindingOf(run.home, name.name) : undefined) ?? own ?? run.source.find(name, scope.path);
  const value = readBinding(binding, run) ?? name;
  for (const check of run.carried.get(value) ?? []) if (check.off?.why === "unawaited") check.off = undefined;
  return value;
}

export function readImport(name: ir.Name, scope: Scope, run: Run): Expr {
  if (name.module === "self" && !name.isNamespace)
    return run.fields.get(name.name) ?? readBinding(bindingOf(run.home, name.name), run) ?? name;
  return (!name.isNamespace && readBinding(run.source.find(name, scope.path), run)) || name;
}

export function readBinding(binding: Binding | undefined, run: Run): Expr | undefined {
  if (!binding) return undefined;
  const value = run.written.get(binding) ?? boundValue(binding);
  if (!binding.isFixture || run.written.has(binding) || value?.kind !== "fn" || run.collector) return value;
  run.written.set(binding, ir.name(value.name ?? "fixture"));
  const request = run.fields.get(`request of ${value.name}`);
  const args = value
    .params()
    .map((param) => (lastName(param) === "request" && request) || fixtureFor(param, value.scope ?? run.home, run));
  const result = invoke(value, args, run);
  run.written.set(binding, result);
  return result;
}

/** A row's values, and a fixture for each parameter that is left. */
export function fixturesByName(fn: ir.Fn, row: readonly Expr[], run: Run): Expr[] {
  const given = new Set(row.map((arg) => (arg.kind === "pair" ? ir.stringOf(arg.key) : undefined)));
  const left = fn.params().slice(row.filter((arg) => arg.kind !== "pair").length);
  const fixtures = left.flatMap((param) =>
    param.kind === "name" && !given.has(param.name)
      ? [ir.pair(ir.lit(param.name), fixtureFor(param, fn.scope ?? run.home, run))]
      : [],
  );
  return [...row, ...fixtures];
}

function fixtureFor(param: Expr, scope: Scope, run: Run): Expr {
  if (param.kind !== "name") return ir.CONTEXT;
  return readBinding(fixtureNamed(param, scope, run), run) ?? ir.name(param.name);
}

export function fixtureNamed(param: ir.Name, scope: Scope, run: Run): Binding | undefined {
  const own = bindingOf(run.home, param.name) ?? bindingOf(scope, param.name);
  const binding = own?.isFixture ? own : run.source.find(param, scope.path);
  return binding?.isFixture ? binding : undefined;
}

export function executeAssign(statement: Assign, scope: Scope, run: Run): Expr {
  const { target, declares } = statement;
  if (
    run.collector &&
    target.kind === "name" &&
    !bindingOf(scope, target.name) &&
    (declares || run.source.dialect.callsBareNames)
  ) {
    if (!HAS_EFFECT.test(statement.node?.text().toLowerCase() ?? "")) {
      const compute = (): Expr => {
        const own = createRun(run.source, scope);
        return bounded(initial(evaluate(statement.value(), scope, own)), own);
      };
      scope.names.set(target.name, { compute, depth: 0 });
      return ir.NOTHING;
    }
  }
  const from = run.checks.length;
  const value = initial(evaluate(statement.value(), scope, run));
  if (run.checks.length > from && statement.value().kind === "call" && !run.isCounted)
    switchOff(run.carried.get(value) ?? [], "unawaited", run.origin);
  bind(target, value, scope, run, declares);
  return value;
}

function initial(value: Expr): Expr {
  return value === ir.NOTHING ? op("unset") : value;
}

/** Binds the names of a pattern to the parts of a value. */
export function bind(target: Expr, value: Expr, scope: Scope, run: Run, declares = true): void {
  if (target.kind === "name") writeName(target.name, value, scope, run, declares);
  else if (isOp(target, "default")) {
    const isMissing = value === ir.NOTHING || (value.kind === "member" && value.of.kind === "dict");
    bind(target.args[0], isMissing ? evaluate(target.args[1] ?? ir.NOTHING, scope, run) : value, scope, run, declares);
  } else if (target.kind === "list")
    target.items.forEach((item, index) => {
      if (isOp(item, "spread"))
        bind(
          item.args[0],
          value.kind === "list" ? ir.list(value.items.slice(index)) : op("rest", value),
          scope,
          run,
          declares,
        );
      else bind(item, fold(op("index", value, ir.lit(index))), scope, run, declares);
    });
  else if (target.kind === "dict")
    for (const item of target.items) {
      const named = isOp(item, "default", "spread") ? item.args[0] : item;
      const key = item.kind === "pair" ? ir.stringOf(item.key) : named.kind === "name" ? named.name : undefined;
      const part = memberOf(value, key ?? "");
      const resolved = part.kind === "name" && part.module ? readImport(part, scope, run) : part;
      bind(item.kind === "pair" ? item.value : isOp(item, "spread") ? named : item, resolved, scope, run, declares);
    }
  else if (target.kind === "member") writeMember(target.of, target.name, value, scope, run);
  else if (isOp(target, "index")) {
    const key = evaluate(target.args[1] ?? ir.NOTHING, scope, run);
    writeMember(target.args[0], ir.stringOf(key) ?? "[]", value, scope, run);
  }
}

function writeName(name: string, given: Expr, scope: Scope, run: Run, declares: boolean): void {
  const value = bounded(given, run);
  const { hasFunctionScope, callsBareNames } = run.source.dialect;
  const depth = run.guards.filter(({ exit }) => !exit).length + run.callbacks;
  const found = declares ? (hasFunctionScope ? scope.names.get(name) : undefined) : bindingOf(scope, name);
  const binding =
    callsBareNames && (found?.isFixture || (found?.value?.kind === "fn" && found.value.name)) ? undefined : found;
  const shadowed = boundValue(declares ? bindingOf(scope, name) : binding);
  const replaced = shadowed ?? (declares || binding ? undefined : ir.name(name));
  const isOutside = replaced?.kind === "name" && (!declares || replaced.module !== undefined);
  if (
    isOutside &&
    !/^(?:expect|assert\w*|it|test|describe)$/.test(name) &&
    !callsBareNames &&
    isDouble(value) &&
    !run.off
  ) {
    run.mocks.push({ member: replaced.name, site: run.origin });
    // The name keeps standing for the real thing, so that its calls show what is mocked.
    return;
  }
  if (!binding) scope.names.set(name, { value, depth });
  else if (!run.off) {
    const old = run.written.get(binding) ?? boundValue(binding);
    const next = depth > binding.depth ? (thrownFlag(old, value, run) ?? bounded(maybe(old, value), run)) : value;
    if (run.collector) Object.assign(binding, { value: next, compute: undefined });
    else run.written.set(binding, next);
  }
}

/** `threw = true` in a handler makes the flag say whether the call threw. */
function thrownFlag(old: Expr | undefined, value: Expr, { guards }: Run): Expr | undefined {
  const condition = guards.at(-1)?.condition;
  return keyOf(old) === "false" && keyOf(value) === "true" && isOp(condition, "threw") ? condition : undefined;
}

/** The value of a variable after a write that may or may not have happened. */
function maybe(old: Expr | undefined, value: Expr): Expr {
  return isOp(value, "error") ? value : op("maybe", old ?? ir.NOTHING, value);
}

function writeMember(owner: Expr, key: string, value: Expr, scope: Scope, run: Run): void {
  if (run.off) return;
  const object = evaluate(owner, scope, run);
  if (object === ir.SELF) {
    run.fields.set(key, bounded(run.callbacks > 0 ? maybe(run.fields.get(key), value) : value, run));
    const field = run.source.dialect.isTyped ? bindingOf(run.home, key) : undefined;
    if (field) run.written.set(field, value);
    return;
  }
  const isAnswer = key === "return_value" || key === "side_effect";
  if (lastName(object) === "modules" && isDouble(value)) run.mocks.push({ module: key, site: run.origin });
  else if (isDouble(value)) run.mocks.push({ owner: original(object), member: key, site: run.origin });
  else if (isAnswer && object.kind === "member")
    run.mocks.push({ owner: object.of, member: object.name, site: run.origin });
  const entry = ir.pair(ir.lit(key), value);
  const isPlain = object.kind === "dict" && run.callbacks === 0 && run.guards.length === 0 && key !== "[]";
  const others = isPlain ? object.items.filter((item) => item.kind !== "pair" || ir.stringOf(item.key) !== key) : [];
  remember(owner, isPlain ? { ...object, items: [...others, entry] } : op("then", object, entry), scope, run);
}

/** Gives a variable or field the value that it has after a call or a write changed it. */
export function remember(holder: Expr, changed: Expr, scope: Scope, run: Run): void {
  const before = isOp(changed, "then") ? changed.args[0] : undefined;
  // Modules, classes and frameworks are not objects that a test builds up.
  if (run.off || (before && original(before).kind === "name") || before?.kind === "fn") return;
  const value = bounded(changed, run);
  if (holder.kind === "member" && evaluate(holder.of, scope, run) === ir.SELF) run.fields.set(holder.name, value);
  const binding =
    holder.kind === "name" ? (bindingOf(scope, holder.name) ?? bindingOf(run.home, holder.name)) : undefined;
  if (binding && run.collector) Object.assign(binding, { value, compute: undefined });
  else if (binding) run.written.set(binding, value);
}
