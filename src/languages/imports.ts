import { memoize } from "../core/lazy.ts";
import type { Tree } from "../core/tree.ts";
import { goImports } from "./go/imports.ts";
import { javaImports } from "./java/imports.ts";
import { javascriptImports } from "./javascript/imports.ts";
import { MAX_PARSE_CHARACTERS } from "./parse.ts";
import { pythonImports } from "./python/imports.ts";
import { type Language, languageOf } from "./registry.ts";
import { rubyImports } from "./ruby/imports.ts";
import { rustImports } from "./rust/imports.ts";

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
  /** `code` has its comments and long strings blanked out. */
  read(code: string): FoundImport[];
  resolve(tree: Tree, path: string, imported: Import): string[];
  /** The files that `code` uses without importing them. */
  implied?(tree: Tree, path: string, code: string): string[];
}

const GRAMMARS: Record<Language, () => ImportGrammar> = {
  javascript: () => javascriptImports,
  python: () => pythonImports,
  go: () => goImports,
  rust: () => rustImports,
  ruby: () => rubyImports,
  java: () => javaImports,
};

const MAX_REACHED_FILES = 500;

/** The repository's files that `path` imports, package mates included. Only Go and workspaces may need `tree.list`. */
export function importedFiles(tree: Tree, path: string): string[] {
  return [...importedIn(tree)(path)];
}

/** The files that `path` imports, directly or not, the nearest first and at most 500. */
export function reachedFiles(tree: Tree, path: string): string[] {
  const reached = new Set([path]);
  for (const file of reached) {
    if (reached.size > MAX_REACHED_FILES) break;
    for (const next of importedIn(tree)(file)) reached.add(next);
  }
  return [...reached].slice(1, MAX_REACHED_FILES + 1);
}

/** The repository's files that one import of `path` names. None for a third-party package. */
export function resolveImport(tree: Tree, path: string, imported: Import): string[] {
  return grammarFor(path)?.resolve(tree, path, imported) ?? [];
}

/** A file's imports, read without parsing it. */
export function importsIn(path: string, text: string): readonly Import[] {
  const grammar = grammarFor(path);
  return grammar && text.length <= MAX_PARSE_CHARACTERS ? scannerFor(grammar)(text).imports : [];
}

function grammarFor(path: string): ImportGrammar | undefined {
  const language = /\.(?:vue|svelte|astro)$/.test(path) ? "javascript" : languageOf(path);
  return language && GRAMMARS[language]();
}

const importedIn = memoize((tree: Tree) =>
  memoize((path: string): readonly string[] => {
    const grammar = grammarFor(path);
    const text = grammar && tree.read(path);
    if (!grammar || !text || text.length > MAX_PARSE_CHARACTERS) return [];
    const { code, imports } = scannerFor(grammar)(text);
    const files = imports.flatMap((imported) => grammar.resolve(tree, path, imported));
    return [...new Set([...files, ...(grammar.implied?.(tree, path, code) ?? [])])].filter((file) => file !== path);
  }),
);

const scannerFor = memoize((grammar: ImportGrammar) =>
  memoize((text: string): { code: string; imports: Import[] } => {
    const code = text.replace(grammar.tokens, (token, kept?: string) =>
      kept && /^\S*$|^.\.{1,2}\/.*$/.test(kept) ? token : token.replace(/[^\n]+/g, " "),
    );
    let [line, next] = [1, code.indexOf("\n")];
    const found = grammar.read(code).sort((one, other) => one.offset - other.offset);
    const imports = found.map(({ offset, specifier, names }): Import => {
      for (; next !== -1 && next < offset; next = code.indexOf("\n", next + 1)) line++;
      return { specifier, names, line };
    });
    return { code, imports };
  }),
);
