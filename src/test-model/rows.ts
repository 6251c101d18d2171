import { type Call, type Expr, isOp, list, lit, type Name, numberOf, type Op, op } from "./ir.ts";
import { lastName } from "./values.ts";

const MAX_UNROLLED_RANGE = 40;

/** The items of a collection that is written out. Undefined for any other. */
export function rowsOf(value: Expr): readonly Expr[] | undefined {
  const items = itemsOf(value);
  return items?.some(isGap) ? undefined : items;
}

/** The items that are written out, with a gap for each piece that is not. Undefined where none is written out. */
export function itemsOf(value: Expr): readonly Expr[] | undefined {
  if (value.kind === "list" && !value.items.some(isGap)) return value.items;
  if (value.kind === "dict")
    return value.items.map((item) =>
      item.kind === "pair" ? { ...list([item.key, item.value]), node: item.node } : item,
    );
  if (isSorting(value)) return value.args[0] && itemsOf(value.args[0]);
  if (isOp(value, "entries")) {
    const [inner] = value.args;
    const items = itemsOf(numberOf(inner) === undefined ? inner : op("range", lit(0), inner));
    if (inner.kind === "dict") return items;
    return items?.map((item, index) =>
      isGap(item) ? op("spread", op("entries", ...item.args)) : { ...list([lit(index), item]), node: item.node },
    );
  }
  if (isOp(value, "range")) {
    const [from, to] = value.args.map(numberOf);
    if (from === undefined || to === undefined || to - from > MAX_UNROLLED_RANGE) return undefined;
    return Array.from({ length: Math.max(0, to - from) }, (_, index) => lit(from + index));
  }
  const items = joinedItems(value);
  // A collection that starts empty may be filled where reading does not see it.
  return items?.every(isGap) ? undefined : items;
}

export function isGap(item: Expr): item is Op {
  return isOp(item, "spread");
}

/** Nothing can fill its result later, so an empty table stays empty. */
function isSorting(value: Expr): value is Call & { callee: Name } {
  return value.kind === "call" && value.callee.kind === "name" && /^(?:sorted|reversed)$/.test(value.callee.name);
}

function joinedItems(value: Expr): readonly Expr[] | undefined {
  if (value.kind === "list")
    return value.items.flatMap((item) => (isGap(item) && item.args[0] && joinedItems(item.args[0])) || item);
  if (value.kind === "dict" || isSorting(value) || isOp(value, "entries", "range")) return itemsOf(value);
  const { receiver, pieces } = piecesOf(value) ?? {};
  // Any other object's methods are the code under test, whatever their names.
  const start = receiver ? joinedItems(receiver) : [];
  return start && pieces && [...start, ...pieces.flatMap((piece) => joinedItems(piece) ?? op("spread", piece))];
}

/** The collections whose items a standard call hands on: it copies, reorders, joins or adds to them. */
function piecesOf(value: Expr): { receiver?: Expr; pieces: readonly Expr[] } | undefined {
  if (isOp(value, "unset", "+")) return { pieces: value.args };
  if (isOp(value, "then")) {
    const [receiver, step] = value.args;
    if (step?.kind !== "call") return undefined;
    if (lastName(step) === "add" && step.args.length === 1) return { receiver, pieces: [list(step.args)] };
    return /^(?:extend|extend_from_slice|addAll|concat)$/.test(lastName(step))
      ? { receiver, pieces: step.args }
      : undefined;
  }
  if (value.kind !== "call") return undefined;
  const { callee, args } = value;
  const name = lastName(callee);
  if (callee.kind === "member") {
    const receiver = callee.of;
    if (name === "concat" && lastName(receiver) === "Stream") return { pieces: args };
    if (args.length > 0) return /^(?:chain|concat)$/.test(name) ? { receiver, pieces: args } : undefined;
    if (name === "flat") return receiver.kind === "list" ? { pieces: receiver.items } : undefined;
    return /^(?:shuffle|reverse|rev|toReversed)$/.test(name) ? { receiver, pieces: [] } : undefined;
  }
  if (callee.kind !== "name") return undefined;
  if (name === "append") return { pieces: [...args.slice(0, 1), list(args.slice(1))] };
  if (name === "make") return numberOf(args[1]) === 0 ? { pieces: [] } : undefined;
  if (/^(?:slices Concat|itertools chain)$/.test(`${callee.module} ${name}`)) return { pieces: args };
  return /^(?:ArrayList|LinkedList)$/.test(name) ? { pieces: args.slice(0, 1) } : undefined;
}
