import { diffLines } from "diff";
import type { Config } from "../../core/config/schema.ts";
import { isForeign, isTestPath } from "../../core/file-roles.ts";
import { matchesAny } from "../../core/globs.ts";
import { groupBy } from "../../core/groups.ts";
import { memoize } from "../../core/lazy.ts";
import type { Change } from "../../core/tree.ts";
import { changedFunctions, changesBeyondComments, codeOf } from "../../languages/changes.ts";
import type { SyntaxNode } from "../../languages/parse.ts";
import { languageOf } from "../../languages/registry.ts";
import { isProductCode } from "../affected/scope.ts";

/** A source file whose code changed, and the parts of it that a test ought to run. */
export interface ChangedFile {
  readonly path: string;
  /** It is new, and not just moved here. */
  readonly isNew: boolean;
  readonly lines: readonly number[];
  readonly functions: readonly ChangedBody[];
}

export interface ChangedBody {
  readonly name: string;
  readonly line: number;
  readonly endLine: number;
  /** The first line that only a call of the function runs. */
  readonly bodyLine: number;
}

/** An abstract method or an empty hook has nothing to test. */
const DOES_NOTHING = /^(?:pass|\.\.\.|(?:raise|throw)\b[\s\S]*|panic\([\s\S]*|[rbuf]?["'][\s\S]*)$/;
const MAX_DIFF_MS = 1000;

export function changedCode(change: Change, config: Config): ChangedFile[] {
  return changedFilesOf(change).filter(({ path }) => !matchesAny(path, config.ignore));
}

const changedFilesOf = memoize((change: Change): ChangedFile[] => {
  const { before, after } = change;
  const sources = change.paths.filter(
    (path) => languageOf(path) && isProductCode(path) && !isTestPath(path) && !isForeign(path, after.read(path)),
  );
  const deleted = new Set(sources.filter((path) => !after.has(path)).map((path) => codeOf(before, path)));
  const isMoved = (path: string): boolean => !before.has(path) && deleted.has(codeOf(after, path));
  const functions = groupBy(changedFunctions({ ...change, paths: sources }), ({ path }) => path);
  return sources
    .filter((path) => after.has(path) && changesBeyondComments(change, path) && !isMoved(path))
    .map((path) => ({
      path,
      isNew: !before.has(path),
      lines: addedLines(before.read(path) ?? "", after.read(path) ?? ""),
      functions: (functions.get(path) ?? []).flatMap(({ qualifiedName: name, line, endLine, node }) => {
        const bodyLine = bodyLineOf(node);
        return bodyLine ? [{ name, line, endLine, bodyLine }] : [];
      }),
    }));
});

/** The lines of `after` that `before` lacks, spacing aside. */
export function addedLines(before: string, after: string): number[] {
  const parts = diffLines(before, after, { ignoreWhitespace: true, timeout: MAX_DIFF_MS });
  const lines: number[] = [];
  let line = 1;
  for (const { added, removed, count } of parts ?? [{ added: true, removed: false, count: after.split("\n").length }]) {
    if (added) for (let offset = 0; offset < count; offset++) lines.push(line + offset);
    if (!removed) line += count;
  }
  return lines;
}

/** Undefined for a function with no body, or one that does nothing. */
function bodyLineOf(declaration: SyntaxNode): number | undefined {
  const nodes = [declaration];
  for (const node of nodes) {
    const body = node.field("body");
    if (!body) {
      nodes.push(...node.children());
      continue;
    }
    const statements = /block|body/.test(String(body.kind())) ? statementsOf(body) : undefined;
    if (statements?.every((statement) => DOES_NOTHING.test(statement.text()))) return undefined;
    return Math.max((statements?.[0] ?? body).range().start.line, node.range().start.line + 1) + 1;
  }
  return undefined;
}

function statementsOf(block: SyntaxNode): SyntaxNode[] {
  return block
    .children()
    .filter((node) => node.isNamed() && !String(node.kind()).endsWith("comment"))
    .flatMap((node) => (node.kind() === "statement_list" ? statementsOf(node) : [node]));
}
