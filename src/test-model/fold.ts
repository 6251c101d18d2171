import { type Expr, isOp, list, lit, member, numberOf, type Op, op, stringOf } from "./ir.ts";
import { statusConstant } from "./statuses.ts";
import { isConstant, keyOf, original } from "./values.ts";

/** Whether a value is truthy, where reading can tell. */
export function truthOf(value: Expr): boolean | undefined {
  if (value.kind === "lit") return Boolean(value.value);
  if (value.kind === "fn" || isOp(value, "fn")) return true;
  return (value.kind === "list" || value.kind === "dict") && value.items.length > 0 ? true : undefined;
}

export function not(value: Expr): Expr {
  const truth = truthOf(value);
  return truth === undefined ? op("not", value) : lit(!truth);
}

/** A Go field that a row leaves out. It equals the zero of any type. */
export const ZERO: Expr = Object.freeze(lit(null));

/** Java's `Optional.empty()`. It is no value, and it is empty too. */
export const ABSENT: Expr = lit(null);

const ARITHMETIC: Record<string, (left: number, right: number) => number | boolean> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "**": (left, right) => left ** right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

const MAX_REPEATED = 200;

/** A number, or a quotient of two, where it is meant as a real number. */
export function realOf(value: Expr | undefined): number | undefined {
  const [top, bottom] = isOp(value, "/") ? value.args.map(numberOf) : [numberOf(value), 1];
  return top === undefined || !bottom ? undefined : top / bottom;
}

/** Works out an operator whose operands are known. */
export function fold(value: Op): Expr {
  const [left, right] = value.args;
  if (!left) return value.op === "template" ? lit("") : value;
  const [one, other] = [numberOf(left), numberOf(right)];
  const result = one !== undefined && other !== undefined ? ARITHMETIC[value.op]?.(one, other) : undefined;
  if (result !== undefined) return lit(typeof result === "number" ? Number(result.toPrecision(15)) : result);
  switch (value.op) {
    case "not":
      return not(left);
    case "-":
      return !right && one !== undefined ? { ...lit(-one), node: value.node } : value;
    case "/":
      // Languages differ on the quotient of whole numbers, unless it is whole too.
      return one !== undefined && other && Number.isInteger(one / other) ? lit(one / other) : value;
    case "*": {
      const text = stringOf(left);
      return text !== undefined && other !== undefined && other >= 0 && text.length * other < MAX_REPEATED
        ? lit(text.repeat(other))
        : value;
    }
    case "+":
    case "template":
      if (value.op === "+" && left.kind === "list" && right?.kind === "list")
        return list([...left.items, ...right.items]);
      return value.args.every((arg) => arg.kind === "lit") && value.args.some((arg) => stringOf(arg) !== undefined)
        ? { ...lit(value.args.map((arg) => (arg.kind === "lit" ? arg.value : "")).join("")), node: value.node }
        : value;
    case "and":
    case "or":
      return right ? foldLogic(value, left, right) : value;
    case "==":
    case "~=":
    case "is":
    case "!=":
    case "!~=": {
      const isEqual = right && knownEquality(left, right);
      return isEqual === undefined ? value : lit(isEqual !== value.op.startsWith("!"));
    }
    case "in":
      return left.kind === "lit" && right?.kind === "list" && right.items.length > 0 && isConstant(right)
        ? lit(right.items.some((item) => keyOf(item) === keyOf(left)))
        : value;
    case "index":
      return (right && indexInto(left, right)) ?? value;
    default:
      return value;
  }
}

function foldLogic(value: Op, left: Expr, right: Expr): Expr {
  const decisive = value.op === "or";
  const [first, second] = [truthOf(left), truthOf(right)];
  if (first !== undefined) return first === decisive ? left : right;
  // Only a boolean folds away on the right: `x || 5` is a default, not a truth.
  const isBoolean = right.kind === "lit" && typeof right.value === "boolean";
  return !isBoolean ? value : second === decisive ? right : left;
}

/** Whether comparing two known values asks if the code under test has changed one of them. */
export function isReadBack(left: Expr, right: Expr): boolean {
  return (
    left.kind === "lit" &&
    right.kind === "lit" &&
    left.mayHaveChanged !== right.mayHaveChanged &&
    left.value === right.value
  );
}

function knownEquality(left: Expr, right: Expr): boolean | undefined {
  if (isReadBack(left, right)) return undefined;
  if (left.kind === "lit" && right.kind === "lit")
    return left === ZERO || right === ZERO ? !left.value && !right.value : left.value === right.value;
  return left === right ? true : undefined;
}

function indexInto(container: Expr, index: Expr): Expr | undefined {
  const position = numberOf(index);
  if (
    container.kind === "dict" &&
    position !== undefined &&
    container.items.every((item) => item.kind === "pair" && stringOf(item.key) !== undefined)
  ) {
    // A named tuple is read by position too.
    const entry = container.items[position];
    if (entry?.kind === "pair") return entry.value;
  }
  if (container.kind === "list" && position !== undefined && !container.items.some((item) => isOp(item, "spread")))
    return container.items.at(position);
  const key = stringOf(index);
  return key === undefined ? entryOf(container, index) : memberOf(container, key);
}

function entryOf(container: Expr, key: Expr): Expr | undefined {
  if (container.kind !== "dict") return undefined;
  const entry = container.items.findLast((item) => item.kind === "pair" && keyOf(item.key) === keyOf(key));
  return entry?.kind === "pair" ? entry.value : undefined;
}

/** A member of a value: the field itself where the value is written out. */
export function memberOf(of: Expr, key: string): Expr {
  const status = of.kind === "name" ? statusConstant(of.name, key) : undefined;
  if (status) return lit(status);
  if (of.kind === "name" && of.isNamespace) return { kind: "name", name: key, module: of.module };
  if (of.kind === "name" && of.name === "Boolean" && /^(?:TRUE|FALSE)$/.test(key)) return lit(key === "TRUE");
  const field = entryOf(of, lit(key));
  if (field) return field;
  if (of.kind === "dict" && of.isStruct && /^[a-z]/.test(key)) return ZERO;
  if (
    key === "length" &&
    of.kind === "member" &&
    of.name === "calls" &&
    of.of.kind === "member" &&
    of.of.name === "mock"
  )
    return member(of.of.of, "call_count");
  if (key === "length" || key === "size") return lengthOf(of);
  if (isOp(original(of), "error")) {
    if (key === "value" || key === "exception") return of;
    if (key === "message") return op("message", of);
  }
  return member(of, key);
}

/** A collection after one of its keys or positions is deleted. */
export function without(container: Expr, key: Expr): Expr {
  const position = numberOf(key);
  if (container.kind === "list" && position !== undefined) return list(container.items.toSpliced(position, 1));
  if (container.kind !== "dict" || key.kind !== "lit") return op("then", container, op("delete", key));
  return {
    ...container,
    items: container.items.filter((item) => item.kind !== "pair" || keyOf(item.key) !== keyOf(key)),
  };
}

export function lengthOf(value: Expr): Expr {
  const isKnown = value.kind === "list" && value.items.length > 0 && !value.items.some((item) => isOp(item, "spread"));
  return isKnown ? lit(value.items.length) : op("length", value);
}
