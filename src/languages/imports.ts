import { memoize } from "../core/lazy.ts";
import type { Tree } from "../core/tree.ts";
import { MAX_PARSE_CHARACTERS } from "./parse.ts";
import type { Import, ImportGrammar } from "./reader.ts";
import { READERS } from "./readers.ts";
import { scriptLanguageOf } from "./registry.ts";

export type { Import };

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
  const language = scriptLanguageOf(path);
  return language && READERS[language].imports;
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
    const head = text.slice(0, grammar.end?.exec(text)?.index);
    const code = head.replace(grammar.tokens, (token, kept?: string) =>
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
