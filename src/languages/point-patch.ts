import type { Declaration } from "./outline.ts";
import type { SyntaxNode } from "./parse.ts";

/** A statement at the top of a module. */
export interface Statement {
  readonly node: SyntaxNode;
  /** The names that it declares, imports or fills. */
  readonly names: readonly string[];
  readonly mentions: ReadonlySet<string>;
  readonly isImport: boolean;
}

/** Text to put in at an offset, in place of `length` characters. */
export type Insertion = readonly [offset: number, text: string, length?: number];

/** A function to watch, with what its old version needs. */
export interface Watch {
  readonly id: number;
  readonly now: Declaration;
  readonly was: Declaration;
  /** The old statements that the new module cannot stand in for, the function's own among them. */
  readonly oldStatements: readonly Statement[];
  /** The names that only the old module imports. */
  readonly oldImports: readonly string[];
}

export interface Instrumented {
  readonly insertions: readonly Insertion[];
  /** What the runtime finds under the function's id in the plan. */
  readonly plan: object;
}

/** What point patch needs to know of one language. */
export interface Dialect {
  readonly identifiers: readonly string[];
  readonly literals: readonly string[];
  /** In a function's own text, these show that its result depends on more than its arguments. */
  readonly impurities: readonly (readonly [RegExp, string])[];
  /** Rewrites what would keep an instance from being copied. */
  prepare(path: string, text: string): string;
  readStatement(path: string, node: SyntaxNode): Pick<Statement, "names" | "isImport">;
  /** Why a function of this form cannot be watched. */
  obstacle(declaration: Declaration): string | undefined;
  instrument(path: string, watch: Watch, planFile: string): Instrumented;
  /** Adds what the whole file needs once. */
  finish(text: string, planFile: string): string;
  /** The variables that load the probe's runtime into the tests. */
  env?(current: NodeJS.ProcessEnv): Record<string, string>;
}

/** Applies insertions to a text that starts at `base` in its file. Those at one offset keep their order. */
export function insertAll(text: string, insertions: readonly Insertion[], base = 0): string {
  const inside = insertions.filter(([offset]) => offset >= base && offset <= base + text.length);
  return inside
    .toSorted((one, other) => one[0] - other[0])
    .reduceRight(
      (result, [offset, put, length = 0]) =>
        result.slice(0, offset - base) + put + result.slice(offset - base + length),
      text,
    );
}

export function startOf(node: SyntaxNode): number {
  return node.range().start.index;
}

export function endOf(node: SyntaxNode): number {
  return node.range().end.index;
}

export function findKinds(node: SyntaxNode, kinds: readonly string[]): SyntaxNode[] {
  return node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } }).filter((found) => found.isNamed());
}
