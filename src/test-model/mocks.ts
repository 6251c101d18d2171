import { firstAnswer } from "./framework.ts";
import { type Call, type Expr, isOp, name, stringOf } from "./ir.ts";
import { frameworksOf, type Run } from "./run.ts";
import type { Mock } from "./types.ts";
import { type Chain, chainOf, type Link, lastName, original } from "./values.ts";

const DOUBLES =
  /^(?:fn|stub|fake|mock|Mock|MagicMock|AsyncMock|create_autospec|SimpleNamespace|double|instance_double|class_double|mockStatic)$/;

/** A function or mock object that may stand in for real code. */
export function isDouble(value: Expr): boolean {
  return (
    value.kind === "fn" ||
    isOp(value, "fn") ||
    chainOf(value)
      .links.slice(0, 2)
      .some((link) => link.args && DOUBLES.test(link.name))
  );
}

/** What a call replaces. */
export function mocksIn(value: Call, chain: Chain, run: Run): Mock[] {
  const { name: method, args = [] } = chain.links.at(-1) as Link;
  const receiver = value.callee.kind === "member" ? original(value.callee.of) : undefined;
  const made = { method, holder: chain.links.at(-2)?.name ?? "", receiver, args };
  return firstAnswer(frameworksOf(run), (framework) => framework.mocks?.(made, chain)) ?? [];
}

/** The mock of a member that is named by a string. */
export function on(owner: Expr | undefined, member: Expr | undefined): Mock[] {
  const named =
    stringOf(owner) === undefined ? owner && original(owner) : name((stringOf(owner) ?? "").replace(/.*\./, ""));
  return stringOf(member) ? [{ owner: named, member: stringOf(member) }] : [];
}

/** `shop.cart.Cart.total`, or `Shop::Cart`. */
export function dotted(path: string): Mock[] {
  const [member, owner] = path.split(/\.|::/).reverse();
  return /^[\w.:]+$/.test(path) ? [{ owner: owner ? name(owner) : undefined, member }] : [];
}

/** What `receiver.mockReturnValue(...)` or `receiver.thenReturn(...)` gives an answer for. */
export function answered(receiver: Expr): Mock[] {
  const { links } = chainOf(receiver);
  const spy = links.find((link) => link.name === "spyOn" || link.name === "method");
  if (spy) return on(spy.args?.[0], spy.args?.[1]);
  const wrapped = links.find((link) => /^(?:mocked|when|given)$/.test(link.name))?.args?.[0] ?? receiver;
  const made = isOp(wrapped, "fn") ? wrapped.args[0] : wrapped;
  const target = made.kind === "call" && made !== receiver ? made.callee : made;
  if (target.kind === "member") return [{ owner: original(target.of), member: target.name }];
  return target.kind === "name" && lastName(target) ? [{ member: target.name, module: target.module }] : [];
}
