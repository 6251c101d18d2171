import { memoize, once } from "./lazy.ts";
import { decodeText } from "./text.ts";

/** A lazy view of a repository's files. Paths are relative to the root and use `/`. */
export interface Tree {
  /** The text with no BOM and LF line ends. Undefined when the file is absent or binary. */
  read(path: string): string | undefined;
  bytes(path: string): Buffer | undefined;
  has(path: string): boolean;
  /** Every file that is not ignored. Starts a child, so keep it off the usual edit path. */
  list(): readonly string[];
  /** The files that contain any of the literal `needles`. Starts a child, like `list`. */
  search(needles: readonly string[]): readonly string[];
}

/** Two trees and the paths that differ between them. */
export interface Change {
  readonly before: Tree;
  readonly after: Tree;
  readonly paths: readonly string[];
}

/** New content by path; null deletes the file. */
export type Edits = ReadonlyMap<string, string | Buffer | null>;

type TreeSource = Pick<Tree, "bytes" | "list" | "search"> & Partial<Pick<Tree, "has">>;

export function createTree(source: TreeSource): Tree {
  const bytes = memoize(source.bytes);
  return {
    bytes,
    read: memoize((path: string): string | undefined => {
      const content = bytes(path);
      return content && decodeText(content);
    }),
    has: source.has ?? ((path: string): boolean => bytes(path) !== undefined),
    list: once(source.list),
    search: source.search,
  };
}

export const EMPTY_TREE: Tree = createTree({
  bytes: (): undefined => undefined,
  list: (): string[] => [],
  search: (): string[] => [],
});

/** `base`, except that `paths` come from `contentOf`, which is asked only when needed. */
export function replacePaths(base: Tree, paths: Iterable<string>, contentOf: Tree["bytes"]): Tree {
  const replaced = new Set(paths);
  const kept = (found: readonly string[]): string[] => found.filter((path) => !replaced.has(path));
  const tree: Tree = createTree({
    bytes: (path: string): Buffer | undefined => (replaced.has(path) ? contentOf(path) : base.bytes(path)),
    has: (path: string): boolean => (replaced.has(path) ? tree.bytes(path) !== undefined : base.has(path)),
    list: (): string[] => [...kept(base.list()), ...[...replaced].filter(tree.has)],
    search: (needles: readonly string[]): string[] => [
      ...kept(base.search(needles)),
      ...[...replaced].filter((path) => needles.some((needle) => tree.read(path)?.includes(needle))),
    ],
  });
  return { ...tree, read: (path: string): string | undefined => (replaced.has(path) ? tree : base).read(path) };
}

/** The tree as `edits` would leave it. */
export function applyEdits(base: Tree, edits: Edits): Tree {
  return replacePaths(base, edits.keys(), (path: string): Buffer | undefined => {
    const content = edits.get(path);
    return typeof content === "string" ? Buffer.from(content) : (content ?? undefined);
  });
}

/** A change over those of `candidates` that really differ. Line ends and a BOM make no difference. */
export function changeOver(before: Tree, after: Tree, candidates: Iterable<string>): Change {
  const paths = [...new Set(candidates)].filter((path) => differs(before, after, path)).sort();
  return { before, after, paths };
}

/** How many bytes a file has gained; negative for one that has shrunk. */
export function growthOf({ before, after }: Change, path: string): number {
  return (after.bytes(path)?.length ?? 0) - (before.bytes(path)?.length ?? 0);
}

export function differs(one: Tree, other: Tree, path: string): boolean {
  const [left, right] = [one.bytes(path), other.bytes(path)];
  if (!left || !right) return left !== right;
  if (left.equals(right)) return false;
  const text = one.read(path);
  return text === undefined || text !== other.read(path);
}
