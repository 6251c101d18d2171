import { MAX_SIZE } from "./bounds.ts";
import { ABSENT, fold, lengthOf, memberOf } from "./fold.ts";
import { type Call, type Class, dict, type Expr, isOp, list, lit, member, numberOf, op, pair, stringOf } from "./ir.ts";
import { rowsOf } from "./rows.ts";
import { lastName, option, original, partsOf, positional } from "./values.ts";

type Method = (receiver: Expr, args: Expr[]) => Expr | undefined;
type Builtin = (args: Expr[]) => Expr | undefined;

const same: Method = (receiver) => receiver;
const first: Builtin = ([value]) => value;
const isData = (value: Expr | undefined): boolean => value?.kind === "list" || value?.kind === "dict";
const messageOf = (error: Expr): Expr => op("message", error);

/** Methods that different languages and libraries spell differently, or that change nothing that matters here. */
const METHODS = spread<Method>({
  "to_owned into as_str as_ref as_slice as_deref clone cloned copied to_vec iter into_iter freeze dup to_h": same,
  "to_string to_s toString": (receiver) =>
    stringOf(receiver) === undefined ? (isOp(receiver, "error") ? messageOf(receiver) : undefined) : receiver,
  "len length size count": (receiver, args) => (args.length === 0 ? lengthOf(receiver) : undefined),
  "unwrap expect": (receiver, args) =>
    receiver.kind === "name" || args.length > 1 || (args[0] && stringOf(args[0]) === undefined)
      ? undefined
      : isOp(receiver, "ok")
        ? receiver.args[0]
        : op("unwrap", receiver),
  "unwrap_err expect_err": (receiver) => op("unwrap-error", receiver),
  "getMessage Error": (receiver, args) => (args.length === 0 ? messageOf(receiver) : undefined),
  message: (receiver) => (isOp(original(receiver), "error") ? messageOf(receiver) : undefined),
  "items entrySet stream to_a": (receiver) => (isData(receiver) ? receiver : undefined),
  "entries enumerate": (receiver) => (isData(receiver) ? op("entries", receiver) : undefined),
  abs: (receiver, args) => op("abs", args[0] ?? receiver),
  "textContent innerText": (receiver, args) => (args.length === 0 ? member(receiver, "textContent") : undefined),
  locator: (receiver, [inner, options]) => {
    const isNested =
      receiver.kind === "call" && lastName(receiver) === "locator" && receiver.args.length === 1 && !options;
    const selector = isNested ? joined(list([...receiver.args, inner ?? lit(null)]), lit(" ")) : undefined;
    return isNested && selector ? { ...receiver, args: [selector] } : undefined;
  },
  orElseThrow: (receiver) => op("unwrap", receiver),
  "get fetch": (receiver, [key, fallback]) => {
    if (!fallback) return key && numberOf(key) !== undefined ? fold(op("index", receiver, key)) : undefined;
    const field =
      fallback.kind === "lit" && receiver.kind !== "name" ? /^\w+$/.exec(stringOf(key) ?? "")?.[0] : undefined;
    return field ? op("??", memberOf(receiver, field), fallback) : undefined;
  },
  getKey: (receiver) => rowsOf(receiver)?.[0],
  getValue: (receiver) => rowsOf(receiver)?.[1],
  concat: (receiver, args) =>
    receiver.kind === "list" && args.every(({ kind }) => kind === "list")
      ? list([receiver, ...args].flatMap(partsOf))
      : undefined,
  slice: (receiver, args) => {
    const bounds = args.flatMap((arg) => numberOf(arg) ?? []);
    const isKnown = receiver.kind === "list" && bounds.length === 2 && args.length === 2;
    return isKnown ? list(receiver.items.slice(...bounds)) : undefined;
  },
  join: (receiver, [other = lit("")]) => joined(receiver, other) ?? joined(other, receiver),
  split: (receiver, [separator = lit(" ")]) => {
    const [text, by] = [stringOf(receiver), stringOf(separator)];
    return text === undefined || by === undefined ? undefined : list(text.split(by).map(lit));
  },
  repeat: (receiver, [count]) =>
    count && stringOf(receiver) !== undefined ? fold(op("*", receiver, count)) : undefined,
  callCount: (receiver, args) =>
    args.length === 0 && receiver.kind === "member" ? memberOf(receiver.of, "call_count") : undefined,
});

/** Functions, by their name or by their last two names. */
const FUNCTIONS = spread<Builtin>({
  len: ([value]) => value && lengthOf(value),
  "abs Abs fabs": ([value]) => value && op("abs", value),
  "Some Ok Optional.of": ([value]) => value && op("ok", value),
  "Object.freeze String.from float64 Integer.valueOf Long.valueOf Double.valueOf Boolean.valueOf": first,
  "int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32": ([value]) =>
    numberOf(value) === undefined ? undefined : value,
  "proc lambda Proc": ([value]) => (value?.kind === "fn" ? value : undefined),
  "list tuple Map Array.from": ([value]) => (isData(value) ? value : lettersOf(value)),
  getattr: ([of, key, fallback]) => (of && !fallback && stringOf(key) ? memberOf(of, stringOf(key) ?? "") : undefined),
  "named Named.of Named.named": ([label, value]) => (stringOf(label) === undefined ? undefined : value),
  str: ([value]) => (value && isOp(value, "error") ? messageOf(value) : undefined),
  String: ([value]) =>
    value?.kind === "lit" && value.value !== null
      ? lit(String(value.value))
      : value && isOp(value, "error")
        ? messageOf(value)
        : undefined,
  "Arrays.asList asList List.of Stream.of IntStream.of Arguments.of arguments Collections.singletonList": list,
  "Collections.emptyList Vec.new": () => list([]),
  "Optional.empty": () => ABSENT,
  "Map.of": (args) => dict(args.flatMap((key, at) => (at % 2 === 0 ? [pair(key, args[at + 1] ?? key)] : []))),
  dict: (args) => (args.every((arg) => arg.kind === "pair") ? dict(args) : undefined),
  "Object.entries": ([value]) => (isData(value) ? value : undefined),
  enumerate: ([value]) => value && op("entries", value),
  range: ([from, to, step]) => from && (step ? undefined : to ? op("range", from, to) : op("range", lit(0), from)),
  append: ([start, ...rest]) => (start?.kind === "list" ? list([...start.items, ...rest]) : undefined),
  chain: (args) => (args.every((arg) => arg.kind === "list") ? list(args.flatMap(partsOf)) : undefined),
  zip: (args) => {
    const [rows, ...others] = args.map(rowsOf);
    if (!rows || others.includes(undefined)) return undefined;
    return list(
      rows.map((row, at) => ({ ...list([row, ...others.flatMap((other) => other?.[at] ?? [])]), node: row.node })),
    );
  },
});

/** The operators that Python's `operator` module offers as functions. */
const OPERATORS = spread({ "is_ is_not": "is", eq: "==", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">=", not_: "not" });

function joined(parts: Expr, separator: Expr): Expr | undefined {
  const [texts, by] = [parts.kind === "list" ? parts.items.map(stringOf) : [], stringOf(separator)];
  if (by === undefined || texts.length === 0 || texts.includes(undefined)) return undefined;
  return texts.length * by.length > MAX_SIZE ? undefined : lit(texts.join(by));
}

function lettersOf(value: Expr | undefined): Expr | undefined {
  const text = stringOf(value);
  return text ? list([...text].map(lit)) : undefined;
}

/** The one form of a call to a standard function. Undefined for any other call. */
export function builtin({ callee, args }: Call): Expr | undefined {
  const operator = callee.kind === "name" && callee.module === "operator" ? OPERATORS.get(callee.name) : undefined;
  if (operator)
    return callee.kind === "name" && callee.name === "is_not"
      ? op("not", op(operator, ...args))
      : op(operator, ...args);
  if (callee.kind === "name")
    return callee.declared ? recordOf(callee.declared, args) : FUNCTIONS.get(callee.name)?.(args);
  if (callee.kind === "call" && lastName(callee) === "namedtuple") return namedTuple(callee.args[1], args);
  if (callee.kind !== "member") return undefined;
  // A record's accessor.
  const field = callee.of.kind === "dict" && args.length === 0 ? option([callee.of], callee.name) : undefined;
  if (field?.kind === "lit") return field;
  return FUNCTIONS.get(`${lastName(callee.of)}.${callee.name}`)?.(args) ?? METHODS.get(callee.name)?.(callee.of, args);
}

/** An instance of a class that holds nothing but fields, such as a dataclass for the rows of a table. */
function recordOf({ body, bases, decorators }: Class, args: Expr[]): Expr | undefined {
  const isRecord = [...bases, ...decorators].some((mark) => /^(?:dataclass|NamedTuple|record)$/.test(lastName(mark)));
  const fields = body().flatMap((item) => (item.kind === "assign" ? [item] : []));
  if (!isRecord || fields.length < body().length) return undefined;
  return dict(
    fields.map(({ target, value }, at) => {
      const key = lastName(target);
      const given = args.find((arg) => arg.kind === "pair" && stringOf(arg.key) === key);
      return given ?? pair(lit(key), positional(args)[at] ?? value());
    }),
  );
}

function namedTuple(heading: Expr | undefined, args: Expr[]): Expr | undefined {
  const names = heading?.kind === "list" ? heading.items.map(stringOf) : stringOf(heading)?.match(/\w+/g);
  return names ? dict(args.map((arg, at) => (arg.kind === "pair" ? arg : pair(lit(names[at] ?? ""), arg)))) : undefined;
}

/** A table whose keys each hold several names, with spaces between. */
export function spread<T>(table: Record<string, T>): Map<string, T> {
  const entries = new Map<string, T>();
  for (const keys in table) for (const key of keys.split(" ")) entries.set(key, table[keys] as T);
  return entries;
}
