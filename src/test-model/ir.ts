import type { SgNode } from "@ast-grep/napi";
import type { Scope } from "./scope.ts";

export type SyntaxNode = SgNode;

export type Literal = string | number | boolean | null;

/** The small language that test code is lowered to. Evaluating it gives values of the same shapes. */
export type Expr = Lit | Name | Member | Call | List | Dict | Pair | Op | Fn | Statement;
type Statement = Assign | If | Loop | Try | With | Jump | Class | Block;

interface Located {
  node?: SyntaxNode;
}

export interface Lit extends Located {
  kind: "lit";
  value: Literal;
  /** It was read from an object that the code under test was given, and may have changed. */
  mayHaveChanged?: boolean;
}

export interface Name extends Located {
  kind: "name";
  name: string;
  /** Where it was imported from. */
  module?: string;
  /** It stands for the module itself, so its members are that module's names. */
  isNamespace?: boolean;
  /** The class that the test file itself declares under this name. */
  declared?: Class;
  /** That class's own methods and fields. */
  members?(): Scope;
}

export interface Member extends Located {
  kind: "member";
  of: Expr;
  name: string;
}

/** Keyword arguments are pairs, and a Ruby block is the last argument. */
export interface Call extends Located {
  kind: "call";
  callee: Expr;
  args: Expr[];
}

interface Composite extends Located {
  /** The type that a Go literal is written with, such as `[]int` or `&Item`. */
  type?: string;
}

export interface List extends Composite {
  kind: "list";
  items: Expr[];
}

export interface Dict extends Composite {
  kind: "dict";
  /** Pairs and spreads. */
  items: Expr[];
  /** A Go struct, whose fields are zero unless given. */
  isStruct?: boolean;
}

export interface Pair extends Located {
  kind: "pair";
  key: Expr;
  value: Expr;
}

/** An operator, or any syntax that has no shape of its own. */
export interface Op extends Located {
  kind: "op";
  op: string;
  args: Expr[];
}

/** Its parts are lowered on first use, because most functions of a file are never looked into. */
export interface Fn extends Located {
  kind: "fn";
  name?: string;
  /** Patterns. One with a default is the operator `default`. */
  params(): Expr[];
  body(): Expr[];
  decorators: Expr[];
  isAsync?(): boolean;
  /** Set once evaluated: what it closes over. */
  scope?: Scope;
}

export interface Assign extends Located {
  kind: "assign";
  target: Expr;
  value(): Expr;
  declares: boolean;
}

export interface If extends Located {
  kind: "if";
  test: Expr;
  whenTrue: Expr[];
  whenFalse: Expr[];
}

/** Over a collection, or else while `test` holds. */
export interface Loop extends Located {
  kind: "loop";
  target?: Expr;
  over?: Expr;
  test?: Expr;
  body: Expr[];
}

export interface Handler extends Located {
  types: Expr[];
  target?: Expr;
  body: Expr[];
}

export interface Try extends Located {
  kind: "try";
  body: Expr[];
  handlers: Handler[];
  orElse: Expr[];
  always: Expr[];
}

export interface With extends Located {
  kind: "with";
  manager: Expr;
  target?: Expr;
  body: Expr[];
}

export interface Jump extends Located {
  kind: "jump";
  how: "return" | "continue" | "break" | "throw";
  value?: Expr;
}

/** Also a Ruby or Rust module. */
export interface Class extends Located {
  kind: "class";
  name: string;
  bases: Expr[];
  decorators: Expr[];
  body(): Expr[];
}

export interface Block extends Located {
  kind: "block";
  body: Expr[];
}

// Each kind has one shape from the start, and the evaluator builds values with these: a spread is many times slower.
export const lit = (value: Literal): Lit => ({ kind: "lit", value, node: undefined });
export const name = (text: string, module?: string): Name => ({ kind: "name", name: text, module, node: undefined });
export const member = (of: Expr, text: string): Member => ({ kind: "member", of, name: text, node: undefined });
export const call = (callee: Expr, args: Expr[], node?: SyntaxNode): Call => ({ kind: "call", callee, args, node });
export const list = (items: Expr[], node?: SyntaxNode): List => ({ kind: "list", items, node });
export const dict = (items: Expr[]): Dict => ({ kind: "dict", items });
export const pair = (key: Expr, value: Expr, node?: SyntaxNode): Pair => ({ kind: "pair", key, value, node });
export const op = (operator: string, ...args: Expr[]): Op => ({ kind: "op", op: operator, args, node: undefined });
export const block = (body: Expr[]): Block => ({ kind: "block", body });
export const jump = (how: Jump["how"], value?: Expr): Jump => ({ kind: "jump", how, value });
export const branch = (test: Expr, whenTrue: Expr[], whenFalse: Expr[] = []): If => ({
  kind: "if",
  test,
  whenTrue,
  whenFalse,
});
export const assign = (target: Expr, value: Expr, declares = true): Assign => ({
  kind: "assign",
  target,
  value: (): Expr => value,
  declares,
});
export const namespace = (text: string, module: string): Name => ({ ...name(text, module), isNamespace: true });

/** A comment, a type or anything else that does nothing. */
export const NOTHING: Expr = Object.freeze(op("nothing"));
/** The object that holds a test's fields and methods: `self`, `this`, a suite's receiver. */
export const SELF = Object.freeze(namespace("self", "self"));
/** What the runner hands to a test: Go's `t`, vitest's context, mocha's `done`. */
export const CONTEXT = Object.freeze(namespace("t", "testing"));

export function isOp(value: Expr | undefined, ...operators: string[]): value is Op & { args: [Expr, ...Expr[]] } {
  return value?.kind === "op" && operators.includes(value.op);
}

export function stringOf(value: Expr | undefined): string | undefined {
  return value?.kind === "lit" && typeof value.value === "string" ? value.value : undefined;
}

export function numberOf(value: Expr | undefined): number | undefined {
  return value?.kind === "lit" && typeof value.value === "number" ? value.value : undefined;
}
