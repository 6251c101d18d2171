import { memoize, once } from "../core/lazy.ts";
import { importsIn } from "./imports.ts";
import { parseSource, type SyntaxNode } from "./parse.ts";
import type { Declaration, Import, OutlineGrammar } from "./reader.ts";
import { readerOf } from "./readers.ts";

export { fingerprintOf } from "./fingerprint.ts";
export type { Declaration };

/** What a file declares and imports. Each part is read on first use. */
export interface Outline {
  /** Flat and in source order, nested ones too. */
  readonly declarations: readonly Declaration[];
  readonly imports: readonly Import[];
}

/** Undefined for another language or a file too long to parse. */
export function outlineOf(path: string, text: string): Outline | undefined {
  return outlinesAt(path)(text);
}

const outlinesAt = memoize((path: string) =>
  memoize((text: string): Outline | undefined => {
    const [reader, root] = [readerOf(path), parseSource(path, text)];
    if (!reader || !root) return undefined;
    const declarations = once(() => readDeclarations(root, text.split("\n"), reader.outline));
    return {
      get declarations(): readonly Declaration[] {
        return declarations();
      },
      get imports(): readonly Import[] {
        return importsIn(path, text);
      },
    };
  }),
);

function readDeclarations(root: SyntaxNode, lines: readonly string[], grammar: OutlineGrammar): Declaration[] {
  const declarations: Declaration[] = [];
  const open: { declaration: Declaration; end: number }[] = [];
  for (const node of root.findAll({ rule: { any: grammar.kinds.map((kind) => ({ kind })) } })) {
    const own = node.range();
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= own.start.index) open.pop();
    const owner = open.at(-1)?.declaration;
    const described = grammar.describe(node, String(node.kind()), owner);
    if (!described?.name) continue;
    const { name, kind, isExported, whole = node, receiver, docstring } = described;
    const range = whole === node ? own : whole.range();
    const line = (firstAttributeLine(whole, grammar) ?? range.start.line) + 1;
    const commentLine = commentStart(lines, line, grammar.lineComment);
    const amongAttributes = lines
      .slice(line, own.start.line)
      .filter((text) => isLineComment(text, grammar.lineComment));
    const comment = [...lines.slice(commentLine - 1, line - 1), ...amongAttributes, ...(docstring ? [docstring] : [])];
    const declaration: Declaration = {
      name,
      qualifiedName: [receiver ?? owner?.qualifiedName, name].filter(Boolean).join("."),
      kind,
      line,
      endLine: range.end.line + (range.end.column === 0 ? 0 : 1),
      node: whole,
      comment: comment.map((text) => text.trim()).join("\n"),
      commentLine,
      isExported,
    };
    declarations.push(declaration);
    open.push({ declaration, end: own.end.index });
  }
  return declarations;
}

/** 0-based. */
function firstAttributeLine(node: SyntaxNode, { attributeKind }: OutlineGrammar): number | undefined {
  let first: SyntaxNode | undefined;
  for (let sibling = attributeKind ? node.prev() : null; sibling; sibling = sibling.prev()) {
    const kind = String(sibling.kind());
    if (kind === attributeKind) first = sibling;
    else if (!kind.endsWith("comment")) break;
  }
  return first?.range().start.line;
}

/** The first line of the comments that end directly above `line`. */
function commentStart(lines: readonly string[], line: number, marker: string): number {
  let start = line;
  for (;;) {
    const above = lines[start - 2] ?? "";
    if (isLineComment(above, marker)) start--;
    else if (marker === "//" && above.trimEnd().endsWith("*/")) {
      const opening = lines.slice(0, start - 1).findLastIndex((text) => /(?:^|\s)\/\*/.test(text));
      if (!lines[opening]?.trimStart().startsWith("/*")) return start;
      start = opening + 1;
    } else return start;
  }
}

function isLineComment(text: string, marker: string): boolean {
  return text.trimStart().startsWith(marker);
}
