import { isForeign, isTestPath } from "../../core/file-roles.ts";
import { matchesAny } from "../../core/globs.ts";
import { sha256 } from "../../core/hash.ts";
import type { Tree } from "../../core/tree.ts";
import { importedFiles } from "../../languages/imports.ts";
import { type Declaration, outlineOf } from "../../languages/outline.ts";
import { languageOf } from "../../languages/registry.ts";
import type { Repo } from "../../repo/locate.ts";
import { CorruptState, openStore, type Store, workPath } from "../../repo/state.ts";

export type MappedSymbol = Pick<Declaration, "qualifiedName" | "kind" | "line" | "endLine" | "isExported">;

export interface MappedFile {
  readonly path: string;
  /** SHA-256 of its text. */
  readonly hash: string;
  readonly tokens: number;
  readonly isTest: boolean;
  readonly symbols: readonly MappedSymbol[];
  /** The repository's files that it imports. */
  readonly imports: readonly string[];
}

export interface Codemap {
  readonly files: readonly MappedFile[];
  /** How many files had to be parsed; the others came from the cache. */
  readonly parsedCount: number;
  /** Code files that are too long to map. */
  readonly skipped: readonly string[];
}

export const CODEMAP_FILE = "codemap.json";
const MAX_FILE_CHARACTERS = 500_000;

/** Maps the project's own code, parsing only content that the stored map has not seen, and stores the result. */
export function buildCodemap(repo: Repo, tree: Tree, ignore: readonly string[]): Codemap {
  const store = openStore<Pick<Codemap, "files">>(workPath(repo, CODEMAP_FILE), 1, isCodemap);
  // The grammar goes by the extension, so the same text under another one is parsed again.
  const keyOf = (path: string, hash: string): string => `${hash}${path.slice(path.lastIndexOf("."))}`;
  const known = new Map(storedFiles(store).map(({ path, hash, symbols }) => [keyOf(path, hash), symbols]));
  const [files, skipped]: [MappedFile[], string[]] = [[], []];
  let parsedCount = 0;
  for (const path of tree.list().toSorted()) {
    const text = languageOf(path) && !isForeign(path) && !matchesAny(path, ignore) ? tree.read(path) : undefined;
    if (text === undefined || isForeign(path, text)) continue;
    if (text.length > MAX_FILE_CHARACTERS) {
      skipped.push(path);
      continue;
    }
    const hash = sha256(text);
    const cached = known.get(keyOf(path, hash));
    if (!cached) parsedCount++;
    // What an import names depends on other files, so imports are resolved afresh.
    const [symbols, imports] = [cached ?? symbolsIn(path, text), importedFiles(tree, path)];
    files.push({ path, hash, tokens: tokensIn(text), isTest: isTestPath(path), symbols, imports });
  }
  store.write({ files });
  return { files, parsedCount, skipped };
}

/** An estimate, at four characters a token. */
export function tokensIn(text: string): number {
  return Math.ceil(text.length / 4);
}

function symbolsIn(path: string, text: string): MappedSymbol[] {
  const declarations = outlineOf(path, text)?.declarations ?? [];
  return declarations.map(({ qualifiedName, kind, line, endLine, isExported }) => ({
    qualifiedName,
    kind,
    line,
    endLine,
    isExported,
  }));
}

function storedFiles(store: Store<Pick<Codemap, "files">>): readonly MappedFile[] {
  try {
    return store.read()?.files ?? [];
  } catch (error) {
    // The map is only a cache, so a corrupt one costs a rebuild and no more.
    if (error instanceof CorruptState) return [];
    throw error;
  }
}

function isCodemap({ files }: Pick<Codemap, "files">): boolean {
  const isSymbol = (symbol: MappedSymbol): boolean => typeof symbol?.qualifiedName === "string";
  return (
    Array.isArray(files) &&
    files.every((file) => typeof file?.path === "string" && Array.isArray(file.symbols) && file.symbols.every(isSymbol))
  );
}
