import { type Dirent, lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { CLIENTS } from "../../../clients/registry.ts";
import { once } from "../../../core/lazy.ts";
import type { Tree } from "../../../core/tree.ts";
import { mayBeIgnored } from "../../../repo/baseline/hidden.ts";
import { WATCHED } from "../../../repo/baseline/watched.ts";
import { commonDir, findRepo, realPath } from "../../../repo/locate.ts";
import { withSlashes } from "../paths.ts";

/** A file's bytes; null when it is gone; undefined when that cannot be told without running the command. */
export type Content = Buffer | null | undefined;

/** The file system as the commands so far would leave it. Paths are absolute. Nothing is ever written. */
export interface Disk {
  /** What was written where. Content is read only when it is asked for. */
  readonly writes: Map<string, () => Content>;
  readonly newFolders: Set<string>;
  contentOf(path: string): () => Content;
  isFolder(path: string): boolean;
  exists(path: string): boolean;
  namesIn(folder: string): string[];
  /** The files in a folder that matter to a gate: none that is ignored or outside the repository, bar settings. */
  filesUnder(folder: string): string[];
  repoPath(path: string): string | undefined;
  isIgnored(pathInRepository: string): boolean;
  /** Whether it lies in the git directory of another repository, such as a scratch copy. */
  isInOtherGitDir(path: string): boolean;
}

const MAX_ENTRIES = 20_000;
const MAX_READ_BYTES = 8 * 2 ** 20;
/** What to look for in a folder that is not walked. */
const GUARDED = [
  ".git/truegreen",
  ".git/hooks/pre-commit",
  "hooks/pre-commit",
  ...CLIENTS.flatMap(({ projectSettings, userSettings, home }) => [
    ...projectSettings,
    ...userSettings.map((name) => `${home.folder}/${name}`),
  ]),
];

export function createDisk(root: string, baseline: Tree): Disk {
  const writes = new Map<string, () => Content>();
  const newFolders = new Set<string>();
  const repo = once(() => findRepo(root) ?? { root, gitDir: join(root, ".git") });
  let budget = MAX_ENTRIES;

  const repoPath = (path: string): string | undefined => {
    const inside = relative(root, path.startsWith(root) ? path : realPath(path));
    return inside === ".." || inside.startsWith(`..${sep}`) || resolve(inside) === inside
      ? undefined
      : withSlashes(inside);
  };
  const isIgnored = (path: string): boolean =>
    /(?:^|\/)(?:\.git|node_modules|\.truegreen)(?:\/|$)/.test(path) ||
    (!WATCHED.includes(path) && mayBeIgnored(repo(), path, baseline));
  const isWritten = (path: string): boolean => writes.has(path) && writes.get(path) !== GONE;
  const writtenUnder = (folder: string): string[] =>
    [...writes.keys()].filter((path) => path.startsWith(folder + sep) && isWritten(path));
  const isFolder = (path: string): boolean =>
    newFolders.has(path) || (!writes.has(path) && (statOf(path)?.isDirectory() ?? writtenUnder(path).length > 0));
  const exists = (path: string): boolean =>
    isFolder(path) || (writes.has(path) ? isWritten(path) : Boolean(statOf(path)));

  const walk = (folder: string): string[] => {
    const inside = repoPath(folder);
    if (inside === undefined && root.startsWith(folder.replace(/[\\/]?$/, sep))) return walk(root);
    if (inside === undefined || (inside !== "" && isIgnored(`${inside}/`))) {
      const guarded = GUARDED.filter((path) => path.startsWith(`${basename(folder)}/`));
      return guarded.map((path) => join(dirname(folder), path)).filter(statOf);
    }
    return entriesOf(folder).flatMap((entry) => {
      if (budget-- <= 0) return [];
      return entry.isDirectory() ? walk(join(folder, entry.name)) : [join(folder, entry.name)];
    });
  };

  return {
    writes,
    newFolders,
    repoPath,
    isIgnored,
    isInOtherGitDir: (path: string): boolean =>
      path.includes(`${sep}.git${sep}`) &&
      repoPath(path) === undefined &&
      !realPath(path).startsWith(realPath(commonDir(repo())) + sep),
    isFolder,
    exists,
    contentOf: (path: string): (() => Content) => writes.get(path) ?? once(() => readContent(path)),
    filesUnder: (folder: string): string[] => [
      ...walk(folder).filter((path) => !writes.has(path)),
      ...writtenUnder(folder),
    ],
    namesIn: (folder: string): string[] => [
      ...entriesOf(folder).flatMap(({ name }) => (writes.has(join(folder, name)) ? [] : [name])),
      ...writtenUnder(folder).flatMap((path) => (dirname(path) === folder ? [basename(path)] : [])),
    ],
  };
}

export const GONE = (): Content => null;
export const UNKNOWN = (): Content => undefined;

export function readContent(path: string): Content {
  if (path === "/dev/null") return Buffer.alloc(0);
  const stats = statOf(path);
  if (!stats) return null;
  return stats.isFile() && stats.size <= MAX_READ_BYTES ? unlessUnreadable(() => readFileSync(path)) : undefined;
}

function statOf(path: string): Stats | undefined {
  return unlessUnreadable(() => lstatSync(path, { throwIfNoEntry: false }));
}

function entriesOf(folder: string): Dirent[] {
  return unlessUnreadable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** What cannot be read cannot be predicted; the check after the tool sees what really happened. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
