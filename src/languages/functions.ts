import { memoize } from "../core/lazy.ts";
import type { Declaration } from "./outline.ts";
import type { SyntaxNode } from "./parse.ts";
import { readerOf } from "./readers.ts";
import { bareText, findKinds, type SourceFile } from "./source-file.ts";

/** What a function takes and gives, as text without comments. */
export interface FunctionShape {
  /** The words of its parameter list, the receiver left out. */
  readonly parameters: readonly string[];
  readonly statements: readonly string[];
  /** Every expression that it can return, up to its first unconditional `return`. */
  readonly results: readonly string[];
}

const BLOCKS = ["statement_block", "block", "body_statement"];

/** Undefined for a declaration with no body. */
export function shapeOf(file: SourceFile, declaration: Declaration): FunctionShape | undefined {
  return shapesIn(file)(declaration);
}

const shapesIn = memoize((file: SourceFile) => memoize((declaration: Declaration) => readShape(file, declaration)));

function readShape(file: SourceFile, declaration: Declaration): FunctionShape | undefined {
  const syntax = readerOf(file.path)?.functions;
  const node = syntax && declaration.node.find({ rule: { any: syntax.functions.map((kind) => ({ kind })) } });
  const body = node?.field("body");
  if (!syntax || !node || !body) return undefined;
  const list = bareText(file, node.field("parameters") ?? node.field("parameter"));
  const parameters = (list.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? []).filter(
    (word) => !/^(?:self|cls|mut|this)$/.test(word),
  );
  if (!BLOCKS.includes(String(body.kind()))) {
    return { parameters, statements: [bareText(file, body)], results: [bareText(file, body)] };
  }
  const all = statementsOf(body).filter((statement) => !/^\w?(?:"""|''')/.test(statement.text()));
  const exit = all.findIndex(
    (statement) => /^return\b/.test(statement.text()) && !/_modifier$/.test(String(statement.kind())),
  );
  const live = exit === -1 ? all : all.slice(0, exit + 1);
  const end = live.at(-1)?.range().end.index ?? 0;
  const returned = findKinds(body, [syntax.returns]).filter((found) => found.range().start.index < end);
  const last = syntax.returnsLastExpression && exit === -1 ? live.slice(-1) : [];
  return {
    parameters,
    statements: live.map((statement) => bareText(file, statement)),
    results: [...returned, ...last].map((result) => bareText(file, result).replace(/^return\b\s*|\s*;$/g, "")),
  };
}

function statementsOf(block: SyntaxNode): SyntaxNode[] {
  return block
    .namedChildren()
    .filter((child) => !String(child.kind()).endsWith("comment"))
    .flatMap((child) => (child.kind() === "statement_list" ? statementsOf(child) : [child]));
}
