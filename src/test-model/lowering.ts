import { once } from "../core/lazy.ts";
import type { SyntaxNode } from "./ir.ts";
import { type Assign, block, branch, type Expr, type Fn, jump, lit, NOTHING, name, op, stringOf } from "./ir.ts";

type MaybeNode = SyntaxNode | null | undefined;

/** Lowers one node. */
export interface Lower {
  (node: MaybeNode): Expr;
  field(node: SyntaxNode, field: string): Expr;
  /** The named children, without comments. */
  all(node: MaybeNode): Expr[];
  /** The statements of a block, or the one statement that stands in its place. */
  body(node: MaybeNode): Expr[];
}

export type Rule = (node: SyntaxNode, lower: Lower) => Expr;
/** By node kind; a key may name several, with spaces between. */
export type Rules = Record<string, Rule>;

/** Syntax nested deeper than this is read as plain text. */
const MAX_NESTING = 200;

export function createLower(table: Rules): Lower {
  const rules = new Map<string, Rule>();
  for (const kinds in table) for (const kind of kinds.split(" ")) rules.set(kind, table[kinds] as Rule);
  let depth = 0;
  const lower = (node: MaybeNode): Expr => {
    if (!node) return NOTHING;
    if (depth > MAX_NESTING) return { ...op("too-deep", lit(node.text())), node };
    depth++;
    try {
      const kind = node.kind() as string;
      const result = rules.get(kind)?.(node, lower) ?? unknownSyntax(kind, node, lower);
      if (!Object.isFrozen(result)) result.node ??= node;
      return result;
    } finally {
      depth--;
    }
  };
  lower.field = (node: SyntaxNode, field: string): Expr => lower(fieldOf(node, field));
  lower.all = (node: MaybeNode): Expr[] => (node?.namedChildren() ?? []).map(lower).filter((item) => item !== NOTHING);
  lower.body = (node: MaybeNode): Expr[] => {
    const result = lower(node);
    return result.kind === "block" ? result.body : result === NOTHING ? [] : [result];
  };
  return lower;
}

function unknownSyntax(kind: string, node: SyntaxNode, lower: Lower): Expr {
  const args = lower.all(node);
  return args.length > 0 ? { kind: "op", op: kind, args } : name(node.text());
}

export function fieldOf(node: MaybeNode, field: string): SyntaxNode | undefined {
  return (node?.field(field as never) as MaybeNode) ?? undefined;
}

export function fieldsOf(node: SyntaxNode, field: string): SyntaxNode[] {
  return node.fieldChildren(field as never) as SyntaxNode[];
}

export function textOf(node: MaybeNode, field: string): string {
  return fieldOf(node, field)?.text() ?? "";
}

export function childrenOf(node: MaybeNode, ...kinds: string[]): SyntaxNode[] {
  return (node?.namedChildren() ?? []).filter((child) => kinds.includes(child.kind() as string));
}

export const ignored: Rule = (): Expr => NOTHING;
export const asName: Rule = (node: SyntaxNode): Expr => name(node.text());
export const asBlock: Rule = (node: SyntaxNode, lower: Lower): Expr =>
  block(lower.all(node).flatMap((item) => (item.kind === "block" ? item.body : [item])));
export const firstChild: Rule = (node: SyntaxNode, lower: Lower): Expr => lower.all(node)[0] ?? NOTHING;
export const asList: Rule = (node: SyntaxNode, lower: Lower): Expr => ({ kind: "list", items: lower.all(node) });

export function constant(value: boolean | null): Rule {
  return (): Expr => lit(value);
}

export function inField(field: string): Rule {
  return (node: SyntaxNode, lower: Lower): Expr => lower.field(node, field);
}

export function asOp(operator: string): Rule {
  return (node: SyntaxNode, lower: Lower): Expr => {
    // Ruby's `*` and `**` may stand alone.
    const [first = NOTHING, ...rest] = lower.all(node);
    return op(operator, first, ...rest);
  };
}

export function asJump(how: Parameters<typeof jump>[0]): Rule {
  return (node: SyntaxNode, lower: Lower): Expr => jump(how, lower.all(node)[0]);
}

export const asIf: Rule = (node: SyntaxNode, lower: Lower): Expr =>
  branch(
    lower.field(node, "condition"),
    lower.body(fieldOf(node, "consequence")),
    lower.body(fieldOf(node, "alternative")),
  );

export const asWhile: Rule = (node: SyntaxNode, lower: Lower): Expr => ({
  kind: "loop",
  test: lower.field(node, "condition"),
  body: lower.body(fieldOf(node, "body")),
});

const OPERATORS: Record<string, string> = { "&&": "and", "||": "or", "!": "not" };

export const asBinary: Rule = (node: SyntaxNode, lower: Lower): Expr => {
  const operator = textOf(node, "operator");
  return op(OPERATORS[operator] ?? operator, lower.field(node, "left"), lower.field(node, "right"));
};

export const asUnary: Rule = (node: SyntaxNode, lower: Lower): Expr => {
  const operator = node.child(0)?.text() ?? "";
  const operand = lower.all(node).at(-1) ?? NOTHING;
  return operator === "*" ? operand : op(OPERATORS[operator] ?? operator, operand);
};

/** `left = right`, and `left += right` and its like. */
export function asAssignment(declares: boolean): Rule {
  return (node: SyntaxNode, lower: Lower): Assign => {
    const target = lower.field(node, "left");
    const operator = textOf(node, "operator").slice(0, -1);
    const value = once(() => lower.field(node, "right"));
    return { kind: "assign", target, value: operator ? (): Expr => op(operator, target, value()) : value, declares };
  };
}

export const asIncrement: Rule = (node: SyntaxNode, lower: Lower): Assign => {
  const target = firstChild(node, lower);
  return { kind: "assign", target, value: (): Expr => op("step", target), declares: false };
};

export const asNumber: Rule = (node: SyntaxNode): Expr => {
  const text = node.text();
  if (text.length < 16 && String(Number(text)) === text) return lit(Number(text));
  const digits = text.replace(/_|[iuf](?:8|16|32|64|128|size)$/g, "");
  const value = Number(/^0[xob]/i.test(digits) ? digits.replace(/[ln]$/i, "") : digits.replace(/[lfdn]$/i, ""));
  // Past 2^53 two different numbers would read as one.
  return Number.isNaN(value) || (/^\d{16,}/.test(digits) && !Number.isSafeInteger(value)) ? name(digits) : lit(value);
};

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  '"': '"',
  "'": "'",
  "\\": "\\",
  "`": "`",
};

export function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|([\s\S]))/gi, (all, a, b, c, other) =>
    other ? (ESCAPES[other] ?? all) : String.fromCodePoint(Number.parseInt(a ?? b ?? c, 16)),
  );
}

export const asString: Rule = (node: SyntaxNode): Expr => lit(unescaped(node.text().slice(1, -1)));

/** A string with holes, given the kind of node that is a hole. */
export function interpolated(node: SyntaxNode, lower: Lower, hole: string): Expr {
  const parts = node.namedChildren().flatMap((part): Expr[] => {
    const kind = part.kind() as string;
    if (kind === hole) return [firstChild(part, lower)];
    return /_(?:start|end)$/.test(kind) ? [] : [lit(unescaped(part.text()))];
  });
  const texts = parts.map(stringOf);
  return texts.includes(undefined) ? op("template", ...parts) : lit(texts.join(""));
}

/** A function whose parameters and body are in the usual fields. */
export function functionOf(node: SyntaxNode, lower: Lower, parts: Partial<Fn> = {}): Fn {
  return {
    kind: "fn",
    params: once(() => lower.all(fieldOf(node, "parameters"))),
    body: once(() => lower.body(fieldOf(node, "body"))),
    decorators: [],
    ...parts,
  };
}

/** The body of a lambda: a block, or an expression whose value it returns. */
export function lambdaBody(node: SyntaxNode, lower: Lower): Expr[] {
  const body = lower.field(node, "body");
  return body.kind === "block" ? body.body : [{ ...jump("return", body), node: body.node }];
}

/** A `switch` or `match` as a chain of ifs. An arm with no test is the default. */
export function chainOfArms(arms: { test?: Expr; body: Expr[]; node: SyntaxNode }[]): Expr {
  let rest = arms.find(({ test }) => !test)?.body ?? [];
  for (const { test, body, node } of arms.toReversed()) if (test) rest = [{ ...branch(test, body, rest), node }];
  return block(rest);
}

export function withoutBreak(body: Expr[]): Expr[] {
  return body.filter((item) => item.kind !== "jump" || item.how !== "break");
}

/** A three-part `for`. One that counts up from a start to a bound runs over a range. */
export function countingLoop(start: Expr, test: Expr, body: Expr[]): Expr {
  const first = start.kind === "block" ? start.body[0] : start;
  if (first?.kind !== "assign") return { kind: "loop", test: test === NOTHING ? undefined : test, body };
  const isCounting = test.kind === "op" && (test.op === "<" || test.op === "<=") && test.args[0]?.kind === "name";
  const bound = isCounting ? op("+", test.args[1] ?? NOTHING, lit(Number(test.op === "<="))) : undefined;
  return {
    kind: "loop",
    target: first.target,
    over: bound ? op("range", first.value(), bound) : op("from", first.value()),
    body,
  };
}
