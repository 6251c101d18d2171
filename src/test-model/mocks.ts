import { type Call, type Expr, isOp, name, stringOf } from "./ir.ts";
import type { Mock } from "./types.ts";
import { type Chain, chainOf, type Link, lastName, option, original } from "./values.ts";

const DOUBLES =
  /^(?:fn|stub|fake|mock|Mock|MagicMock|AsyncMock|create_autospec|SimpleNamespace|double|instance_double|class_double|mockStatic)$/;
const ANSWERS =
  /^(?:mock(?:Return|Resolved|Rejected)Value(?:Once)?|mockImplementation(?:Once)?|thenReturn|thenAnswer|thenThrow|willReturn|willAnswer|willThrow)$/;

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

/** What a call replaces. A spy that calls through replaces nothing. */
export function mocksIn(value: Call, { root, links }: Chain): Mock[] {
  const { name: method, args = [] } = links.at(-1) as Link;
  const [first, second, third] = args;
  const holder = links.at(-2)?.name ?? "";
  const receiver = value.callee.kind === "member" ? original(value.callee.of) : undefined;
  if (/^(?:vi|jest|mock)$/.test(holder) && /^(?:mock|doMock|unstable_mockModule|module|setMock)$/.test(method))
    return option(args, "spy") ? [] : moduleMocks(first, second);
  if (option(args, "wraps")) return [];
  // patch(f"{__name__}.total")
  if (method === "patch" && isOp(first, "template", "+")) return dotted(stringOf(first.args.at(-1))?.slice(1) ?? "");
  if (
    /^(?:patch|setattr|stub_const)$/.test(method) &&
    stringOf(first) &&
    !/^(?:client|requests?|conn|app)/.test(holder)
  )
    return dotted(stringOf(first) ?? "");
  if (method === "multiple" && holder === "patch")
    return args.flatMap((arg) => (arg.kind === "pair" ? on(first, arg.key) : []));
  if (holder === "Object" && method === "assign" && second?.kind === "dict")
    return second.items.flatMap((item) => (item.kind === "pair" && isDouble(item.value) ? on(first, item.key) : []));
  if (
    /^(?:object|setattr|replace|replaceProperty|defineProperty|stub)$/.test(method) &&
    stringOf(second) &&
    !(method === "stub" && stringOf(first)) &&
    (method !== "replace" || third)
  )
    return on(first, second);
  if (method === "method" && (holder === "mock" || root?.module === "testing") && third) return on(first, second);
  if (/^(?:stub|stubs|expects|define_singleton_method|define_method)$/.test(method) && stringOf(first))
    return on(receiver, first);
  if (/^(?:ApplyFunc(?:Return)?|Patch)$/.test(method) && first?.kind === "name") return [{ member: first.name }];
  if (method === "to" && /^(?:allow|expect)/.test(links[0]?.name ?? "") && first)
    return stubbed(links[0]?.args?.[0], chainOf(first).links);
  // doReturn(1).when(cart).total()
  if (holder === "when" && links.some((link) => /^do(?:Return|Answer|Nothing|Throw)$/.test(link.name)))
    return [{ owner: links.at(-2)?.args?.[0], member: method }];
  return ANSWERS.test(method) && receiver ? answered(receiver) : [];
}

function on(owner: Expr | undefined, member: Expr | undefined): Mock[] {
  const named =
    stringOf(owner) === undefined ? owner && original(owner) : name((stringOf(owner) ?? "").replace(/.*\./, ""));
  return stringOf(member) ? [{ owner: named, member: stringOf(member) }] : [];
}

/** `shop.cart.Cart.total`, or `Shop::Cart`. */
function dotted(path: string): Mock[] {
  const [member, owner] = path.split(/\.|::/).reverse();
  return /^[\w.:]+$/.test(path) ? [{ owner: owner ? name(owner) : undefined, member }] : [];
}

function moduleMocks(specifier: Expr | undefined, factory: Expr | undefined): Mock[] {
  const module = stringOf(specifier) ?? (specifier?.kind === "name" ? specifier.module : undefined);
  if (!module) return [];
  const text = factory?.node?.text() ?? "";
  if (!/importOriginal|importActual|requireActual|\.\.\./.test(text)) return [{ module }];
  // The factory keeps the real module, and replaces the keys that it names.
  return [...text.matchAll(/[{,]\s*([\w$]+)\s*[:(]/g)].map(([, member]) => ({ module, member }));
}

/** RSpec's `receive(:total)` and `receive_messages(total: 1)`. */
function stubbed(owner: Expr | undefined, links: readonly Link[]): Mock[] {
  if (!links[0]?.name.startsWith("receive") || links.some((link) => /^and_(?:call|wrap)_original$/.test(link.name)))
    return [];
  return (links[0].args ?? []).flatMap((arg) => on(owner, arg.kind === "pair" ? arg.key : arg));
}

/** What `receiver.mockReturnValue(...)` or `receiver.thenReturn(...)` gives an answer for. */
function answered(receiver: Expr): Mock[] {
  const { links } = chainOf(receiver);
  const spy = links.find((link) => link.name === "spyOn" || link.name === "method");
  if (spy) return on(spy.args?.[0], spy.args?.[1]);
  const wrapped = links.find((link) => /^(?:mocked|when|given)$/.test(link.name))?.args?.[0] ?? receiver;
  const made = isOp(wrapped, "fn") ? wrapped.args[0] : wrapped;
  const target = made.kind === "call" && made !== receiver ? made.callee : made;
  if (target.kind === "member") return [{ owner: original(target.of), member: target.name }];
  return target.kind === "name" && lastName(target) ? [{ member: target.name, module: target.module }] : [];
}
