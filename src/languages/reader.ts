import type { Tree } from "../core/tree.ts";
import type { Dialect } from "../test-model/dialect.ts";
import type { SyntaxNode } from "./parse.ts";

/** All that is needed to read one language's code. */
export interface LanguageReader {
  readonly imports: ImportGrammar;
  readonly outline: OutlineGrammar;
  readonly mutations: MutationGrammar;
  readonly tests: Dialect;
  /** The node kinds of comments and of the contents of strings. */
  tokens(path: string): readonly string[];
  readonly functions: FunctionSyntax;
  readonly branches: BranchSyntax;
  readonly hollow: HollowSyntax;
  readonly layout: Layout;
  readonly frame: Frame;
}

/** How code that only pretends to work is written. */
export interface HollowSyntax {
  /** A statement that stands in for a body which is still to be written. */
  readonly placeholder: RegExp;
  /** The node kinds that handle an error, where the language has such. */
  readonly handlers: readonly string[];
  /** A placeholder is also its usual way to write an abstract method. */
  readonly isAbstractIdiom?: boolean;
}

export interface Import {
  /** As the language writes it: `./cart.js`, `..cart`, `crate::cart`, `com.shop`. Ruby's `require_relative` gains `./`. */
  readonly specifier: string;
  /** `imported` is `*` for the whole module and `default` for a default export. A wildcard's `local` is `*` too. */
  readonly names: readonly { readonly imported: string; readonly local: string }[];
  readonly line: number;
}

/** An import with the offset at which it stands. */
export type FoundImport = Omit<Import, "line"> & { readonly offset: number };

/** How one language imports. It reads text, as parsing every file that a test reaches would take too long. */
export interface ImportGrammar {
  /** Matches comments and strings. Its first group matches the strings that may name a module. */
  readonly tokens: RegExp;
  /** Matches a line after which no import can stand. */
  readonly end?: RegExp;
  /** `code` has its comments and long strings blanked out. */
  read(code: string): FoundImport[];
  resolve(tree: Tree, path: string, imported: Import): string[];
  /** The files that `code` uses without importing them. */
  implied?(tree: Tree, path: string, code: string): string[];
}

export interface Declaration {
  readonly name: string;
  /** With the names around it, such as `Cart.total`. */
  readonly qualifiedName: string;
  /** A Rust `impl` block is a class, and a struct is a type. A variable outside any function is a constant. */
  readonly kind: "function" | "method" | "class" | "type" | "constant" | "module";
  /** 1-based, from its first decorator or attribute. */
  readonly line: number;
  readonly endLine: number;
  /** With its `export` and, where the grammar nests them, its decorators. */
  readonly node: SyntaxNode;
  /** The comment directly above, and a docstring. */
  readonly comment: string;
  /** Where the comment above starts; `line` when there is none. */
  readonly commentLine: number;
  readonly isExported: boolean;
}

/** How one language declares things. */
export interface OutlineGrammar {
  /** The node kinds that may be a declaration. */
  readonly kinds: readonly string[];
  /** The kind of the siblings that decorate the node after them. */
  readonly attributeKind?: string;
  readonly lineComment: "//" | "#";
  describe(node: SyntaxNode, kind: string, owner: Declaration | undefined): Described | undefined;
}

export interface Described extends Pick<Declaration, "kind" | "isExported"> {
  readonly name: string | undefined;
  /** The whole statement, where that is more than the node. */
  readonly whole?: SyntaxNode;
  /** The type that a method belongs to without being nested in it. */
  readonly receiver?: string;
  readonly docstring?: string;
}

export type MutationKind = "comparison" | "arithmetic" | "boolean" | "constant" | "return" | "removed-call";

/** Where one language can be mutated, by node kind. */
export interface MutationGrammar {
  /** Nodes with an operator among their children. */
  readonly operations: readonly string[];
  /** Swaps beside the common ones. */
  readonly swaps?: Readonly<Record<string, readonly [MutationKind, ...string[]]>>;
  readonly booleans: readonly string[];
  readonly numbers: readonly string[];
  readonly strings: readonly string[];
  /** Nodes with a `condition` field. */
  readonly branches: readonly string[];
  readonly calls: readonly string[];
  /** Nodes that may give a function's result. */
  readonly exits: readonly string[];
  /** Nodes in which nothing is behaviour, such as types and imports. */
  readonly inert: readonly string[];
  /** The same, for what a kind alone does not tell: logging, a script's entry point, inline tests. */
  isInert(node: SyntaxNode, kind: string): boolean;
  negate(condition: string): string;
  /** What stands in for a call whose result is not used. Undefined for any other call. */
  withoutCall(call: SyntaxNode): string | undefined;
  /** Each value that an exit gives, with a wrong value of its type. */
  wrongResults(exit: SyntaxNode): readonly (readonly [SyntaxNode, string])[];
}

/** How a formatter lays out a test: a pattern whose first group is the indent and whose second, if any, the name. */
export interface Layout {
  readonly test: RegExp;
  standIn(title: string, words: string, name: string | undefined): string;
}

/** How to set a hunk's lines into code that parses. `%` stands for a number that tells the hunks apart. */
export interface Frame {
  /** A line that starts a test, a suite or a declaration. What comes before the first is the rest of a body. */
  readonly start: RegExp;
  readonly test: string;
  readonly plain: string;
  readonly close: string;
  /** Closes a test, where `close` does not. */
  readonly closeTest?: string;
  /** What ends a block, where that is not a bracket. */
  readonly blocks?: "indents" | "keywords";
  /** No code stands outside `around`. */
  readonly isAlwaysNested?: boolean;
  /** Goes around each hunk whose declarations are indented. */
  readonly around?: readonly [string, string];
}

export interface FunctionSyntax {
  readonly functions: readonly string[];
  readonly returns: string;
  readonly returnsLastExpression?: boolean;
}

export interface BranchSyntax {
  readonly conditionals: readonly string[];
  readonly arms: readonly string[];
  readonly switches: readonly string[];
  /** Ends an arm's pattern. */
  readonly arrow: RegExp;
}
