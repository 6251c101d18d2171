import { memoize } from "../core/lazy.ts";
import { invoke } from "./invoke.ts";
import { type Call, type Expr, type Fn, stringOf } from "./ir.ts";
import type { Run } from "./run.ts";
import { bindingOf, type Scope, scopeIn } from "./scope.ts";
import { original } from "./values.ts";

/** Code that looks as if it checks something. */
export const ASSERTS =
  /\b(?:assert|expect|refute|verify|must_|wont_|should|fail|flunk|require\.|tb?\.(?:Error|Fatal|Fail))/i;
const CONSTRUCTOR = /^(?:__init__|constructor|initialize)$/;

const asserts = memoize((node: Fn["node"]): boolean => ASSERTS.test(node?.text() ?? ""));

/** An object of a class that the tests declare. */
export interface Instance {
  readonly home: Scope;
  readonly fields: Map<string, Expr>;
}

/**
 * Runs a method by which a helper object checks something. Undefined for any other call:
 * the methods of a fake are not read, so that it still shows where a fake stands in for real code.
 */
export function invokeChecker({ callee, args }: Call, scope: Scope, run: Run): Expr | undefined {
  if (callee.kind !== "member" || run.collector) return undefined;
  const object = original(callee.of);
  const isNew = !run.instances.has(object);
  const instance = run.instances.get(object) ?? instanceOf(object, scope);
  const method = bindingOf(instance?.home, callee.name)?.value;
  if (!instance || method?.kind !== "fn" || !asserts(method.node)) return undefined;
  run.instances.set(object, instance);
  const { home, fields } = run;
  Object.assign(run, instance);
  if (isNew && object.kind === "call") {
    const type = object.callee.kind === "name" ? object.callee.name : "";
    const [, maker] = [...instance.home.names].find(([key]) => key === type || CONSTRUCTOR.test(key)) ?? [];
    if (maker?.value?.kind === "fn") invoke(maker.value, object.args, run);
  }
  const result = invoke(method, args, run);
  Object.assign(run, { home, fields });
  return result;
}

function instanceOf(object: Expr, scope: Scope): Instance | undefined {
  // A struct's methods stand beside it, at the top of the file.
  if (object.kind === "dict" && object.isStruct) {
    const fields = object.items.flatMap((item) =>
      item.kind === "pair" ? [[stringOf(item.key) ?? "", item.value] as const] : [],
    );
    return { home: scope, fields: new Map(fields) };
  }
  const type = object.kind === "call" ? object.callee : undefined;
  if (type?.kind !== "name" || !type.declared) return undefined;
  const home = scopeIn(type.members?.() ?? scope);
  for (const item of type.declared.body()) {
    const [name, fn]: [string | undefined, Expr] =
      item.kind === "pair" ? [stringOf(item.key), item.value] : [(item as Fn).name, item];
    if (name && fn.kind === "fn") home.names.set(name, { value: { ...fn, scope: home }, depth: 0 });
  }
  return { home, fields: new Map() };
}
