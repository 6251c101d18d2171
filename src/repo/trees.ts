import { lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join, posix } from "node:path";
import { codeOf } from "../core/errors.ts";
import { memoize, once } from "../core/lazy.ts";
import { createTree, EMPTY_TREE, type Tree } from "../core/tree.ts";
import { readBlobs } from "./blobs.ts";
import { gitEntries } from "./git.ts";
import type { Repo } from "./locate.ts";

/** Past this a file is not read, and stands in as a binary one that differs when its size or time does. */
const MAX_READ_BYTES = 64 * 2 ** 20;
const MISSES_BEFORE_FOLDER = 3;
const MISSES_BEFORE_ALL = 12;
const SINGLE_READS = 2;
const SMALL_BATCH = 20;
const MAX_BATCH = 2000;

/** The files on disk. Each is read once, so make a new tree to see later writes. */
export function workingTree(repo: Repo): Tree {
  return createTree({
    bytes: (path: string): Buffer | undefined => readWorkingFile(repo, path),
    has: memoize((path: string): boolean => statFile(repo, path) !== undefined),
    list: (): string[] => {
      const gone = new Set(gitEntries(repo, ["ls-files", "-z", "--deleted"]));
      const all = gitEntries(repo, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
      return [...new Set(all)].filter((path) => !gone.has(path) && !path.endsWith("/"));
    },
    search: (needles: readonly string[]): string[] => grep(repo, needles, ["--untracked"]),
  });
}

/** A commit's files. Those in `likely` are fetched together, through one child. */
export function commitTree(repo: Repo, commit: string | undefined, likely: readonly string[] = []): Tree {
  if (!commit) return EMPTY_TREE;
  const list = once(() => gitEntries(repo, ["ls-tree", "-rz", "--full-tree", "--name-only", commit]));
  return objectTree(repo, `${commit}:`, likely, list, (needles) =>
    grep(repo, needles, [commit]).map((hit) => hit.slice(commit.length + 1)),
  );
}

/** The staged files. */
export function indexTree(repo: Repo, likely: readonly string[] = []): Tree {
  const list = once(() => [...new Set(gitEntries(repo, ["ls-files", "-z", "--cached"]))]);
  return objectTree(repo, ":0:", likely, list, (needles) => grep(repo, needles, ["--cached"]));
}

/** The stats of a file or link in the worktree; undefined for a folder or nothing. */
export function statFile(repo: Repo, path: string): Stats | undefined {
  try {
    const stats = lstatSync(`${repo.root}/${path}`, { throwIfNoEntry: false });
    return stats?.isFile() || stats?.isSymbolicLink() ? stats : undefined;
  } catch (error) {
    if (["ENOTDIR", "ENAMETOOLONG", "ELOOP", "ERR_INVALID_ARG_VALUE"].includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/** Binary content that stands for a file known only by its size and time. */
export function standIn(size: number, modifiedMs: number): Buffer {
  return Buffer.from(`\0${size}@${modifiedMs}`);
}

function readWorkingFile(repo: Repo, path: string): Buffer | undefined {
  const stats = statFile(repo, path);
  if (!stats) return undefined;
  if (stats.size > MAX_READ_BYTES) return standIn(stats.size, stats.mtimeMs);
  const file = join(repo.root, path);
  try {
    // Git stores a link as its target, and a link must not lead a gate out of the repository.
    return stats.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    if (codeOf(error) === "EACCES") return standIn(stats.size, stats.mtimeMs);
    throw error;
  }
}

function objectTree(
  repo: Repo,
  prefix: string,
  likely: readonly string[],
  list: Tree["list"],
  search: Tree["search"],
): Tree {
  const expected = new Set(likely);
  const fetched = new Map<string, Buffer | undefined>();
  // Import resolution asks for many files that do not exist; one listing answers them all.
  const names = once(() => new Set(list()));
  let misses = 0;
  // Late in a long turn a hook reads only one or two of the many changed files.
  const likelyToo = (): readonly string[] => (likely.length > SMALL_BATCH && fetched.size < SINGLE_READS ? [] : likely);
  const bytes = (path: string): Buffer | undefined => {
    if (!fetched.has(path) && (expected.has(path) || names().has(path))) {
      const wanted = [path, ...(expected.has(path) ? likelyToo() : neighboursOf(path, list(), misses++))];
      const batch = [...new Set(wanted)].filter((other) => !fetched.has(other));
      for (const [at, content] of readBlobs(repo, prefix, batch).entries()) fetched.set(batch[at] as string, content);
    }
    return fetched.get(path);
  };
  const has = (path: string): boolean => (expected.has(path) ? bytes(path) !== undefined : names().has(path));
  return createTree({ bytes, has, list, search });
}

/** The files to fetch along with `path`. A reader that keeps asking for more is following imports or reading a package. */
function neighboursOf(path: string, all: readonly string[], misses: number): string[] {
  const extension = posix.extname(path);
  if (misses < MISSES_BEFORE_FOLDER || !extension) return [];
  const alike = all.filter((other) => other.endsWith(extension));
  if (misses >= MISSES_BEFORE_ALL && alike.length <= MAX_BATCH) return alike;
  return alike.filter((other) => posix.dirname(other) === posix.dirname(path)).slice(0, MAX_BATCH / 10);
}

function grep(repo: Repo, needles: readonly string[], where: readonly string[]): string[] {
  const patterns = needles.filter((needle) => needle && !needle.includes("\0")).flatMap((needle) => ["-e", needle]);
  if (patterns.length === 0) return [];
  return gitEntries(repo, ["grep", "-lzIF", "--no-color", "--no-recurse-submodules", ...patterns, ...where], {
    accept: [1],
  });
}
