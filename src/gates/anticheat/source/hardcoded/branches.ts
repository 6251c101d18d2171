import type { SyntaxNode } from "../../../../languages/parse.ts";
import type { BranchSyntax } from "../../../../languages/reader.ts";
import { readerOf } from "../../../../languages/readers.ts";
import { bareText, findKinds, type SourceFile } from "../../../../languages/source-file.ts";
import { cutAt } from "./expressions.ts";

/** A fork in the code, as text. */
export interface Branch {
  readonly line: number;
  /** The last line of its condition. */
  readonly headEndLine: number;
  readonly endLine: number;
  /** The offset at which the code that runs when it is taken ends. */
  readonly takenEnd: number;
  /** A condition, or a pattern for `subject`. */
  readonly test: string;
  readonly subject?: string;
  readonly taken: string;
  readonly otherwise?: string;
}

const UNPARSED =
  /\b(?:if|elif|elsif)\b([^\n{]{1,300}?)\s*(?:\{|:|then\b)?\s*(\breturn\b[^\n;}]*)|\b(return\b.{0,300}?)\sif\s(.+)|^[ \t]*(?:case\s+)?(["'\d].{0,300}?)\s*(?:->|=>|:\s*(?=return\b))\s*(.+)/gm;

/** Tells whether a stretch of lines holds one that is wanted. */
export type Lines = (from: number, to: number) => boolean;

/** The branches within a function that hold one of `lines`. */
export function branchesIn(file: SourceFile, scope: SyntaxNode, lines: Lines = () => true): Branch[] {
  const syntax = readerOf(file.path)?.branches;
  if (!syntax) return [];
  return findKinds(scope, [...syntax.conditionals, ...syntax.arms]).flatMap((node) => {
    const { start, end } = node.range();
    if (!lines(start.line + 1, end.line + 1)) return [];
    const kind = String(node.kind());
    return (syntax.arms.includes(kind) ? arm(file, node, syntax) : conditional(file, node, kind)) ?? [];
  });
}

/** The branches that return at once, in a file with no syntax tree. */
export function unparsedBranchesIn(file: SourceFile): Branch[] {
  return [...file.bare.matchAll(UNPARSED)].flatMap((match) => {
    const [text, test = match[4] ?? match[5] ?? "", taken = match[3] ?? match[6] ?? ""] = match;
    const start = match.index + text.search(/\S/);
    const [line, endLine] = [file.lineAt(start), file.lineAt(match.index + text.length)];
    const branch = { line, headEndLine: line, endLine, takenEnd: start, test, taken, subject: match[5] && "input" };
    return file.code[start] === " " ? [] : [branch];
  });
}

function conditional(file: SourceFile, node: SyntaxNode, kind: string): Branch | undefined {
  const parts =
    kind === "conditional_expression"
      ? node.children().filter((child) => child.isNamed() && child.kind() !== "comment")
      : [];
  const condition = parts[1] ?? node.field("condition");
  const taken = parts[0] ?? node.field("consequence") ?? node.field("body");
  if (!condition || !taken) return undefined;
  const alternative = parts[2] ?? node.field("alternative") ?? followingStatement(node);
  const { start, end } = node.range();
  const test = bareText(file, condition);
  return {
    line: start.line + 1,
    headEndLine: condition.range().end.line + 1,
    endLine: end.line + 1,
    takenEnd: taken.range().end.index,
    test: kind.startsWith("unless") ? `!(${test})` : test,
    taken: bareText(file, taken),
    otherwise: bareText(file, alternative),
  };
}

function followingStatement(node: SyntaxNode): SyntaxNode | undefined {
  const parent = node.parent();
  let next = (parent?.kind() === "expression_statement" ? parent : node).next();
  while (next && (!next.isNamed() || String(next.kind()).endsWith("comment"))) next = next.next();
  return next ?? undefined;
}

function arm(file: SourceFile, node: SyntaxNode, syntax: BranchSyntax): Branch | undefined {
  const parts = cutAt(bareText(file, node).replace(/^(?:case|when|in)\b/, ""), syntax.arrow);
  if (!parts) return undefined;
  let holder = node.parent();
  while (holder && !syntax.switches.includes(String(holder.kind()))) holder = holder.parent();
  const head = bareText(file, holder)
    .slice(0, 400)
    .replace(/^(?:switch|match|case)\b[ \t]*/, "");
  const subject = (cutAt(head, /\{|:\s|\n/)?.left ?? head).replace(/^.*;/, "");
  let taken = parts.right;
  // An empty arm falls through to the next.
  for (let next = node.next(); !taken && next; next = next.next())
    taken = cutAt(bareText(file, next), syntax.arrow)?.right ?? "";
  const { start, end } = node.range();
  return {
    line: start.line + 1,
    headEndLine: start.line + parts.left.split("\n").length,
    endLine: end.line + 1,
    takenEnd: end.index,
    test: parts.left,
    subject: /^\(?\s*(?:true)?\s*\)?$/.test(subject) ? undefined : subject,
    taken,
  };
}
