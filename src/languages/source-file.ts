import { memoize, once } from "../core/lazy.ts";
import { type Declaration, outlineOf } from "./outline.ts";
import { hasSyntaxError, parseSource, type SyntaxNode } from "./parse.ts";
import { readerOf } from "./readers.ts";
import { type Language, languageOf, manifestOf } from "./registry.ts";
import { countUpTo } from "./sorted.ts";

/** A file with its comments and strings told from its code. `bare` and `code` keep every offset of `text`. */
export interface SourceFile {
  readonly path: string;
  readonly language: Language | undefined;
  readonly text: string;
  /** Undefined for another language or a file that does not parse, which are read line by line. */
  readonly root: SyntaxNode | undefined;
  /** With comments blanked out. */
  readonly bare: string;
  /** With the contents of strings blanked out too. */
  readonly code: string;
  readonly comments: readonly Span[];
  /** Those that the parser could make out, even in a broken file. */
  declarations(): readonly Declaration[];
  lineAt(offset: number): number;
  /** Lines `from` to `to` of one of the three views. */
  lines(view: "text" | "bare" | "code", from: number, to?: number): string;
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

type Token = Span & { readonly isComment: boolean };

const QUOTED = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/.source;
const SLASH_TOKENS = new RegExp(`(//.*|/\\*[\\s\\S]*?\\*/|<!--[\\s\\S]*?-->)|${QUOTED}`, "g");
const HASH_TOKENS = new RegExp(`(#.*)|${QUOTED}`, "g");

export function sourceFile(path: string, text: string): SourceFile {
  return filesAt(path)(text);
}

/** What a finding adds to its message when it rests on lines alone. */
export function readingCaveat({ root, language }: SourceFile): string {
  if (root) return "";
  return ` (line-based check: ${language ? "the file could not be parsed" : "no parser for this language"})`;
}

/** The innermost function or method around a line. */
export function functionAt(file: SourceFile, line: number): Declaration | undefined {
  return file.declarations().findLast((one) => isFunction(one) && one.line <= line && line <= one.endLine);
}

export function isFunction({ kind }: Declaration): boolean {
  return kind === "function" || kind === "method";
}

/** Whether a line lies in a Rust test or test module, which share their file with the source. */
export function isInInlineTest(file: SourceFile, line: number): boolean {
  if (!manifestOf(file.path)?.hasInlineTests) return false;
  return file.declarations().some((one) => {
    if (line < one.line || one.endLine < line) return false;
    const attributes = file.lines("code", one.line, one.node.range().start.line + 1);
    return (
      /#\[(?:\w+::)?(?:rs)?test\b/.test(attributes) ||
      (one.kind === "module" && /#\[cfg\((?:all\()?test\b/.test(attributes))
    );
  });
}

/** A node's text without its comments. */
export function bareText(file: SourceFile, node: SyntaxNode | null | undefined): string {
  const range = node?.range();
  return range ? file.bare.slice(range.start.index, range.end.index).trim() : "";
}

export function findKinds(node: SyntaxNode, kinds: readonly string[]): SyntaxNode[] {
  return node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

const filesAt = memoize((path: string) =>
  memoize((text: string): SourceFile => {
    const [language, parsed] = [languageOf(path), parseSource(path, text)];
    const root = parsed && !hasSyntaxError(parsed) ? parsed : undefined;
    const tokens = root ? parsedTokens(root, path) : scannedTokens(path, text);
    const comments = tokens.filter(({ isComment }) => isComment);
    const views = { text, bare: blankOut(text, comments), code: blankOut(text, tokens) };
    const starts = once(() => [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)]);
    return {
      path,
      language,
      root,
      ...views,
      comments,
      declarations: (): readonly Declaration[] => outlineOf(path, text)?.declarations ?? [],
      lineAt: (offset: number): number => countUpTo(starts(), offset),
      lines: (view, from, to = from): string =>
        views[view].slice(
          starts()[Math.max(from, 1) - 1] ?? text.length,
          to < 1 ? 0 : (starts()[to] ?? text.length + 1) - 1,
        ),
    };
  }),
);

function parsedTokens(root: SyntaxNode, path: string): Token[] {
  return findKinds(root, readerOf(path)?.tokens(path) ?? []).map((node) => {
    const { start, end } = node.range();
    return { start: start.index, end: end.index, isComment: String(node.kind()).endsWith("comment") };
  });
}

function scannedTokens(path: string, text: string): Token[] {
  const pattern =
    readerOf(path)?.outline.lineComment === "#" || /\.(?:exs?|pl)$/i.test(path) ? HASH_TOKENS : SLASH_TOKENS;
  return [...text.matchAll(pattern)].map(({ 0: token, 1: comment, index }) => {
    const quote = comment ? 0 : 1;
    return { start: index + quote, end: index + token.length - quote, isComment: comment !== undefined };
  });
}

function blankOut(text: string, spans: readonly Span[]): string {
  let [result, at] = ["", 0];
  for (const { start, end } of spans) {
    if (start < at) continue;
    result += text.slice(at, start) + blanked(text.slice(start, end));
    at = end;
  }
  return result + text.slice(at);
}

function blanked(text: string): string {
  return text.includes("\n") ? text.replace(/[^\n]/g, " ") : " ".repeat(text.length);
}
