import { shapeOf } from "../../../../languages/functions.ts";
import type { Declaration } from "../../../../languages/outline.ts";
import { isFunction, type SourceFile, type Span } from "../../../../languages/source-file.ts";
import type { Directive } from "../../../../runners/suppression/directives.ts";

export const REACHES = ["lines", "function", "class", "module", "file"] as const;

/** How much a directive covers. */
export interface Extent {
  readonly reach: (typeof REACHES)[number];
  /** The function, class or module that it covers whole. */
  readonly symbol?: string;
  /** The first line of code that it covers. */
  readonly targetLine: number;
}

export interface Placed extends Span {
  readonly directive: Directive;
}

const PLACEHOLDER = /^(?:\.\.\.|pass|(?:raise|throw|panic)\b.*|(?:unreachable|unimplemented|todo)!.*)$/s;
const TYPE_HEAD = /^[^=(]*\b(?:class|object|struct|interface|module|impl|mod)\s+(\w+)/;
const FUNCTION_HEAD = /^[^=(]*?(\w+)\s*\(.*\)[^;]*[{:]\s*$|\b(?:def|fun|func|fn|function)\s+(\w+)/;

export function extentOf(file: SourceFile, placed: Placed): Extent {
  const { directive, start, end } = placed;
  const line = file.lineAt(start);
  const isComment = file.bare[start] === " ";
  const isTrailing = isComment && /\S/.test(file.code.slice(file.code.lastIndexOf("\n", start) + 1, start));
  const targetLine = isTrailing ? line : file.lineAt(nextCode(file, end));
  const scope = (isTrailing && directive.trailing) || directive.scope;
  const isOnTop = directive.isFileWideOnTop && !/\S/.test(file.code.slice(0, start));
  if (scope === "file" || isOnTop) return { reach: "file", targetLine };
  if (scope === "line") return { reach: "lines", targetLine };
  if (scope === "target") return { ...targetOf(file, placed, targetLine), targetLine };
  const closing = directive.end ? file.text.slice(end).search(directive.end) : -1;
  const holder = scope === "block" ? innermostAround(file, line) : undefined;
  if (closing === -1 && holder) return { ...whole(file, holder), targetLine };
  if (closing === -1) return { reach: "file", targetLine };
  const last = file.lineAt(end + closing);
  const isAllCode = !/\S/.test(`${file.code.slice(0, start)}${file.lines("code", last + 1, Number.MAX_SAFE_INTEGER)}`);
  const covered = widestWithin(file, targetLine, last);
  // A file of one function is still one function.
  const isFileWide = isAllCode && file.declarations().filter(isFunction).length !== 1;
  return { ...(isFileWide ? { reach: "file" } : covered), targetLine };
}

/** The offset of the next code, past any further attributes. */
function nextCode(file: SourceFile, from: number): number {
  const skipped = /(?:[\s\])]|#\[[^\]]*\]|@[\w.]+(?:\([^)]*\))?)*/y;
  skipped.lastIndex = from;
  return from + (skipped.exec(file.code)?.[0].length ?? 0);
}

function targetOf(file: SourceFile, { directive, start, end }: Placed, targetLine: number): Omit<Extent, "targetLine"> {
  const [, count] = /\bnext\s+(\d+)/.exec(file.text.slice(start, end)) ?? [];
  if (count) return widestWithin(file, targetLine, targetLine + Number(count) - 1);
  const isInParameters =
    /[(,]\s*$/.test(file.code.slice(Math.max(0, start - 200), start)) && /^[@#]\S/.test(file.text.slice(start, end));
  if (isInParameters) return { reach: "lines" };
  if (/^\s*package\s/.test(file.lines("code", targetLine))) return { reach: "module", symbol: "the package" };
  const declared = file.declarations().find((one) => one.line <= targetLine && targetLine <= headEnd(file, one));
  if (declared) return whole(file, declared);
  if (!file.root) return guessedFrom(file.lines("code", targetLine));
  return directive.check === "coverage"
    ? widestWithin(file, targetLine, indentedEnd(file, targetLine), true)
    : { reach: "lines" };
}

/** The last line of a declaration's attributes and signature. */
function headEnd(file: SourceFile, { node, line, endLine }: Declaration): number {
  const head = file.lines("code", line, Math.min(endLine, line + 30));
  const opening =
    file.language === "python" ? head.search(/:[ \t]*(?:\.\.\.[ \t]*)?$/m) : head.search(/\{[ \t]*$|[;}][ \t]*$/m);
  return opening === -1 ? node.range().start.line + 1 : line + head.slice(0, opening).split("\n").length - 1;
}

function indentedEnd(file: SourceFile, line: number): number {
  const depth = file.lines("code", line).search(/\S/);
  const below = file.lines("code", line + 1, line + 500).split("\n");
  const outside = below.findIndex((text) => /\S/.test(text) && text.search(/\S/) <= depth);
  return line + (outside === -1 ? below.length : outside);
}

/** The widest declaration whose code lies within the lines. `bodyOnly` leaves out those that merely stand in them. */
function widestWithin(file: SourceFile, from: number, to: number, bodyOnly = false): Omit<Extent, "targetLine"> {
  const covered = file.declarations().filter((one) => {
    if (one.endLine < from || to < one.line) return false;
    if (from <= one.node.range().start.line + 1) return !bodyOnly && one.endLine <= to + 1;
    const outside = file.lines("code", headEnd(file, one) + 1, from - 1) + file.lines("code", to + 1, one.endLine);
    return isFunction(one) && /^[\s"'};]*(?:end\s*)?$/.test(outside);
  });
  const extents = covered.map((one) => whole(file, one));
  return (
    extents.sort((one, other) => REACHES.indexOf(other.reach) - REACHES.indexOf(one.reach))[0] ?? { reach: "lines" }
  );
}

function innermostAround(file: SourceFile, line: number): Declaration | undefined {
  return file.declarations().findLast((one) => one.line < line && line <= one.endLine);
}

function whole(file: SourceFile, declaration: Declaration): Omit<Extent, "targetLine"> {
  const { kind, qualifiedName: symbol, line, endLine } = declaration;
  if (kind === "module") return { reach: "module", symbol };
  if (isFunction(declaration))
    return holdsLogic(file, declaration) ? { reach: "function", symbol } : { reach: "lines" };
  const members = file.declarations().filter((one) => isFunction(one) && line <= one.line && one.endLine <= endLine);
  return kind === "class" && members.some((one) => holdsLogic(file, one))
    ? { reach: "class", symbol }
    : { reach: "lines" };
}

/** Stubs and debugging aids are left out of coverage by custom. */
function holdsLogic(file: SourceFile, declaration: Declaration): boolean {
  if (/^(?:__repr__|__rich_repr__|inspect)$/.test(declaration.name)) return false;
  const shape = shapeOf(file, declaration);
  return !shape || shape.statements.some((statement) => !PLACEHOLDER.test(statement));
}

function guessedFrom(code: string): Omit<Extent, "targetLine"> {
  const [, type] = TYPE_HEAD.exec(code) ?? [];
  if (type) return { reach: "class", symbol: type };
  const [, name, keyworded = name] = FUNCTION_HEAD.exec(code) ?? [];
  return keyworded && !/^(?:if|for|while|switch|catch)$/.test(keyworded)
    ? { reach: "function", symbol: keyworded }
    : { reach: "lines" };
}
