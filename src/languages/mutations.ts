import { parseSource, type SyntaxNode } from "./parse.ts";
import type { MutationGrammar, MutationKind } from "./reader.ts";
import { readerOf } from "./readers.ts";

export type { MutationKind };

/** One small fault: the text from `start` to `end` gives way to `replacement`. */
export interface Mutation {
  readonly kind: MutationKind;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly endLine: number;
  readonly replacement: string;
}

const SWAPS: NonNullable<MutationGrammar["swaps"]> = {
  "<": ["comparison", "<=", ">="],
  "<=": ["comparison", "<", ">"],
  ">": ["comparison", ">=", "<="],
  ">=": ["comparison", ">", "<"],
  "==": ["comparison", "!="],
  "!=": ["comparison", "=="],
  "+": ["arithmetic", "-"],
  "-": ["arithmetic", "+"],
  "*": ["arithmetic", "/"],
  "/": ["arithmetic", "*"],
  "%": ["arithmetic", "*"],
  "**": ["arithmetic", "*"],
  "+=": ["arithmetic", "-="],
  "-=": ["arithmetic", "+="],
  "*=": ["arithmetic", "/="],
  "/=": ["arithmetic", "*="],
  "++": ["arithmetic", "--"],
  "--": ["arithmetic", "++"],
  "&&": ["boolean", "||"],
  "||": ["boolean", "&&"],
  and: ["boolean", "or"],
  or: ["boolean", "and"],
};
const OPPOSITES: Record<string, string> = { true: "false", false: "true", True: "False", False: "True" };
const EXTREMES = new Map(Object.entries({ min: "max", max: "min", Min: "Max", Max: "Min" }));
/** A string here is a name or a docstring, and emptying it tells nothing about the assertions. */
const NAMING_PARENT = /^(?:subscript|subscript_expression|element_reference|expression_statement)$/;

type Draft = readonly [kind: MutationKind, node: SyntaxNode, replacement: string];

/** Every mutation of a file, in source order. Undefined for another language or a file too long to parse. */
export function mutationsOf(path: string, text: string): Mutation[] | undefined {
  const [grammar, root] = [readerOf(path)?.mutations, parseSource(path, text)];
  if (!grammar || !root) return undefined;
  const find = (kinds: readonly string[]): SyntaxNode[] =>
    root
      .findAll({ rule: { any: kinds.map((kind) => ({ kind })) } })
      .filter((node) => node.isNamed() && !liesInInert(node, grammar));
  const calls = find(grammar.calls);
  const drafts: Draft[] = [
    ...find(grammar.operations).flatMap((node) => swapOperators(node, grammar)),
    ...find(grammar.branches).flatMap((node) => negateCondition(node, grammar)),
    ...find(grammar.booleans).map((node): Draft => ["boolean", node, OPPOSITES[node.text()] ?? node.text()]),
    ...find(grammar.numbers).map((node): Draft => ["constant", node, nextNumber(node.text())]),
    ...find(grammar.strings).flatMap(changeString),
    ...find(grammar.exits).flatMap((exit) => grammar.wrongResults(exit).map((pair): Draft => ["return", ...pair])),
    ...calls.map((call): Draft => ["removed-call", call, grammar.withoutCall(call) ?? call.text()]),
    ...calls.flatMap(swapExtreme),
  ];
  const mutations = new Map<string, Mutation>();
  for (const [kind, node, replacement] of drafts) {
    if (replacement === node.text()) continue;
    const { start, end } = node.range();
    const place = { start: start.index, end: end.index, line: start.line + 1, endLine: end.line + 1 };
    mutations.set(`${place.start}-${place.end} ${replacement}`, { kind, ...place, replacement });
  }
  return [...mutations.values()].sort((one, other) => one.start - other.start);
}

export function applyMutation(text: string, { start, end, replacement }: Mutation): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

function liesInInert(node: SyntaxNode, grammar: MutationGrammar): boolean {
  return [node, ...node.ancestors()].some((around) => {
    const kind = String(around.kind());
    return grammar.inert.includes(kind) || grammar.isInert(around, kind);
  });
}

function swapOperators(node: SyntaxNode, grammar: MutationGrammar): Draft[] {
  const children = node.children();
  // Subtracting text only crashes, and any test at all would catch that.
  const isText = (operand: SyntaxNode): boolean =>
    /string/.test(String(operand.kind())) ||
    (grammar.operations.includes(String(operand.kind())) && operand.children().some(isText));
  return children.flatMap((child) => {
    if (child.isNamed()) return [];
    const operator = child.text();
    const [kind, ...others] = grammar.swaps?.[operator] ?? SWAPS[operator] ?? [];
    if (!kind || (kind === "arithmetic" && children.some(isText))) return [];
    // `a+-b` must not become `a--b`.
    const gap = /^[+-]/.test(child.next()?.text() ?? "") ? " " : "";
    return others.map((other): Draft => [kind, child, other + gap]);
  });
}

/** A cap or a floor is a comparison that is written as a call. */
function swapExtreme(call: SyntaxNode): Draft[] {
  const callee = call.field("function") ?? call.field("method") ?? call.field("name");
  const name = callee?.children().at(-1) ?? callee;
  const opposite = name && EXTREMES.get(name.text());
  return name && opposite ? [["comparison", name, opposite]] : [];
}

function negateCondition(branch: SyntaxNode, grammar: MutationGrammar): Draft[] {
  const written = branch.field("condition") ?? branch.child(2);
  const condition = written?.kind() === "parenthesized_expression" ? written.child(1) : written;
  if (!condition || /^let_/.test(String(condition.kind()))) return [];
  // Swapping a comparison's operator has negated it already.
  const isComparison = condition
    .children()
    .some((child) => !child.isNamed() && /^(?:[<>]=?|[!=]==?)$/.test(child.text()));
  return isComparison ? [] : [["boolean", condition, grammar.negate(condition.text())]];
}

function nextNumber(literal: string): string {
  const [, whole, rest = ""] = /^(0|[1-9](?:_?\d)*)((?:\.\d*)?(?:_?[iuf](?:\d+|size)|[nlLfFdD])?)$/.exec(literal) ?? [];
  return whole === undefined ? literal : `${BigInt(whole.replaceAll("_", "")) + 1n}${rest}`;
}

function changeString(node: SyntaxNode): Draft[] {
  const parent = node.parent();
  const isKey = parent?.kind() === "pair" && parent.child(0)?.id() === node.id();
  const [, prefix, quote, content] = /^([a-zA-Z]{0,2})("""|'''|["'`])([\s\S]*)\2$/.exec(node.text()) ?? [];
  if (!quote || isKey || NAMING_PARENT.test(String(parent?.kind()))) return [];
  return [["constant", node, `${prefix}${quote}${content ? "" : "x"}${quote}`]];
}
