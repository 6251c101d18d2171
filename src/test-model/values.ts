import { type Expr, isOp, type Literal, type Name, stringOf } from "./ir.ts";

const MAX_KEY_LENGTH = 200;
const MAX_PARTS = 5000;

/** Equal for equal values. Where a name was imported from plays no part. */
export const keyOf = createKey(spellLiteral);
/** Also tells apart literals of different types. Checks are matched without it, since a type may be renamed. */
export const typedKeyOf = createKey(spellLiteral, true);
/** Equal for values that differ in their literals only. */
export const shapeOf = createKey(() => "_");

function spellLiteral(value: Literal): string {
  return value === null ? "nil" : JSON.stringify(value);
}

function createKey(
  literalKey: (value: Literal) => string,
  hasTypes: boolean = false,
): (value: Expr | undefined) => string {
  const known = new WeakMap<Expr, string>();
  const all = (values: readonly Expr[]): string[] => values.map(key);
  const spell = (value: Expr): string => {
    switch (value.kind) {
      case "member":
        return `${key(value.of)}.${value.name}`;
      case "call":
        return `${key(value.callee)}(${all(value.args.filter((arg) => arg.kind !== "pair"))}|${all(value.args.filter((arg) => arg.kind === "pair")).sort()})`;
      case "list":
        return `[${all(value.items)}]`;
      case "dict":
        return `{${all(value.isStruct ? value.items.filter((item) => !isZeroField(item)) : value.items).sort()}}`;
      case "pair":
        return `${stringOf(value.key) ?? key(value.key)}:${key(value.value)}`;
      case "op":
        return `${value.op}<${all(value.args)}>`;
      default:
        return value.kind;
    }
  };
  const key = (value: Expr | undefined): string => {
    if (!value) return "";
    if (value.kind === "lit") return literalKey(value.value);
    if (value.kind === "name") return value.name;
    let text = known.get(value);
    if (text === undefined) {
      text = spell(value);
      if (hasTypes && "type" in value) text += value.type;
      if (text.length > MAX_KEY_LENGTH) text = digest(text);
      known.set(value, text);
    }
    return text;
  };
  return key;
}

function isZeroField(item: Expr): boolean {
  return item.kind === "pair" && item.value.kind === "lit" && !item.value.value;
}

/** A quick hash. It tells texts apart and is no defence against forgery. */
export function digest(text: string): string {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(low + code, 0x5bd1e995) ^ (low >>> 15);
  }
  return `#${(high >>> 0).toString(36)}.${(low >>> 0).toString(36)}`;
}

export function partsOf(value: Expr): readonly Expr[] {
  switch (value.kind) {
    case "member":
      return [value.of];
    case "call":
      return [value.callee, ...value.args];
    case "list":
    case "dict":
      return value.items;
    case "pair":
      return stringOf(value.key) === undefined ? [value.key, value.value] : [value.value];
    case "op":
      return value.args;
    default:
      return [];
  }
}

/** A value and all that it is made of, the outermost first. */
export const within = perValue((value): readonly Expr[] => {
  const found = new Set([value]);
  for (const part of found) {
    if (found.size > MAX_PARTS) break;
    for (const inner of partsOf(part)) found.add(inner);
  }
  return [...found];
});

export const keysWithin = perValue((value): readonly string[] => within(value).map(keyOf));

export const literalsIn = perValue((value): readonly Literal[] =>
  within(value).flatMap((part) => (part.kind === "lit" ? [part.value] : [])),
);

/** Matching compares each check with many others, so what is read from a value is kept. */
function perValue<T>(read: (value: Expr) => readonly T[]): (value: Expr | undefined) => readonly T[] {
  const known = new WeakMap<Expr, readonly T[]>();
  return (value) => {
    if (!value) return [];
    const found = known.get(value) ?? read(value);
    known.set(value, found);
    return found;
  };
}

/** The name that a value ends in: `total` for `total`, `cart.total` and `cart.total()`. */
export function lastName(value: Expr | undefined): string {
  if (value?.kind === "call") return lastName(value.callee);
  return value?.kind === "name" || value?.kind === "member" ? value.name : "";
}

export function callsIn(value: Expr | undefined): string[] {
  return [...new Set(within(value).flatMap((part) => (part.kind === "call" && lastName(part)) || []))];
}

export const namesIn = perValue((value) => [...new Set(within(value).flatMap((part) => lastName(part) || []))]);

/** Made of literals alone. */
export function isConstant(value: Expr): boolean {
  if (value.kind === "lit") return true;
  const isData = value.kind === "list" || value.kind === "dict" || value.kind === "pair" || isOp(value, "regex", "ok");
  if (!isData) return false;
  const answer = constants.get(value) ?? partsOf(value).every(isConstant);
  constants.set(value, answer);
  return answer;
}

const constants = new WeakMap<Expr, boolean>();

/** An object as it was made, without the calls that changed it since. */
export function original(value: Expr): Expr {
  let base = value;
  while (isOp(base, "then")) base = base.args[0];
  return base;
}

export interface Link {
  /** Empty for a call of what the link before returned. */
  readonly name: string;
  args?: readonly Expr[];
}

/** `a.b(1).c` as its links. `root` is set when the first link is a name; else the chain starts at `base`. */
export interface Chain {
  readonly root?: Name;
  readonly base: Expr;
  readonly links: readonly Link[];
}

export function chainOf(value: Expr): Chain {
  const links: Link[] = [];
  let args: readonly Expr[] | undefined;
  for (let at = original(value); ; ) {
    if (at.kind === "call") {
      if (args) links.push({ name: "", args });
      args = at.args;
      at = original(at.callee);
      continue;
    }
    const isNamed = at.kind === "member" || at.kind === "name";
    if (isNamed || args) links.push({ name: lastName(at), args });
    if (at.kind !== "member") return { root: at.kind === "name" ? at : undefined, base: at, links: links.reverse() };
    args = undefined;
    at = original(at.of);
  }
}

export function positional(args: readonly Expr[] = []): Expr[] {
  return args.filter((arg) => arg.kind !== "pair");
}

/** The value of a keyword argument, or of a key in an options object. */
export function option(args: readonly Expr[], ...keys: string[]): Expr | undefined {
  for (const arg of args.flatMap((item) => (item.kind === "dict" ? item.items : [item])))
    if (arg.kind === "pair" && keys.includes(stringOf(arg.key) ?? "")) return arg.value;
  return undefined;
}
