import { mkdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { matchesAny } from "../../core/globs.ts";
import { memoize } from "../../core/lazy.ts";
import { gitEntries } from "../git.ts";
import { commonDir, findRepo, type Repo } from "../locate.ts";
import { WORK_FOLDER } from "../state.ts";
import { type FileCopier, lstatIfReadable, namesIn, SMALL_FILE_BYTES } from "./files.ts";
import { noteForRemoval } from "./folder.ts";
import { mirrorGitDirectory } from "./git-directory.ts";
import type { PackageCopier } from "./packages.ts";

/** Large ignored files hold data, never settings. Without one a test fails, and cannot go astray. */
const MAX_LARGE_IGNORED_BYTES = 2 ** 28;
/** For each ignored folder. Settings lie near its top, which is copied first. */
const MAX_FOLDER_ENTRIES = 10_000;
/** Loaders look for these in the folders above the project too. */
const SETTINGS_FILE = /^\.env(?:rc$|\.|$)|^\.(?:tool-versions|[a-z]+-version)$/;

export interface Copiers {
  /** The scratch folder. */
  readonly folder: string;
  readonly files: FileCopier;
  readonly packages: PackageCopier;
  /** Ignored files, folders or globs to copy however large they are. */
  readonly copyIgnored: readonly string[];
}

interface Entry {
  readonly from: string;
  readonly to: string;
  readonly stats: Stats;
}

/** Where the copy goes: deep enough to have a folder for each one above the repository that it must see. */
export function rootOfCopy(repo: Repo, { folder, packages }: Copiers): string {
  const depth = foldersAboveRoot(repo).findLastIndex((above) => inheritedNames(above, packages).length > 0);
  return join(folder, "tree", ...Array<string>(Math.max(depth, 0)).fill("_"), basename(repo.root) || "root");
}

/** Copies the working tree with its ignored files, caches aside. Gives those that were too large. */
export function fillCopy(repo: Repo, root: string, copiers: Copiers): string[] {
  const { ignored, cutShort } = copyWorktree(repo, root, copiers);
  let copyAbove = root;
  for (const above of foldersAboveRoot(repo)) {
    copyAbove = dirname(copyAbove);
    for (const name of inheritedNames(above, copiers.packages)) {
      const [from, to] = [join(above, name), join(copyAbove, name)];
      if (copiers.packages.holdsPackages(from)) copiers.packages.add(from, to);
      else ignored.push({ from, to, stats: statSync(from) });
    }
  }
  const isNamed = ({ from }: Entry): boolean =>
    matchesAny(relative(repo.root, from).replaceAll("\\", "/"), copiers.copyIgnored);
  let room = MAX_LARGE_IGNORED_BYTES;
  const leftOut = new Set(
    ignored
      .filter((entry) => entry.stats.size > SMALL_FILE_BYTES && !isNamed(entry))
      .sort((one, other) => one.stats.size - other.stats.size)
      .filter(({ stats }) => {
        room -= stats.size;
        return room < 0;
      }),
  );
  const copied = ignored.filter((entry) => !leftOut.has(entry));
  noteForRemoval(
    copiers.folder,
    copied.map(({ to }) => to),
  );
  // After the tracked files, so that build output is newer than its source.
  copyEntries(copied, copiers);
  copiers.packages.copyAll();
  return [...cutShort, ...[...leftOut].map(({ from }) => from)].map((path) => relative(repo.root, path));
}

/** Copies what git does not ignore. Gives the ignored files, and the folders that hold too many to list. */
function copyWorktree(repo: Repo, target: string, copiers: Copiers): { ignored: Entry[]; cutShort: string[] } {
  const { packages } = copiers;
  const list = (...flags: string[]): string[] =>
    gitEntries(repo, ["ls-files", "-z", "--exclude-standard", ...flags]).map((path) => path.replace(/\/$/, ""));
  const [tracked, ignored, cutShort]: [Entry[], Entry[], string[]] = [[], [], []];
  const seen = new Set<string>();
  /** Whether the folder, or one above it, is truegreen's own or is copied as packages. */
  const isSetAside = memoize((path: string): boolean => {
    if (path === ".") return false;
    if (isSetAside(dirname(path)) || path === WORK_FOLDER) return true;
    const holdsPackages = packages.holdsPackages(join(repo.root, path));
    if (holdsPackages) packages.add(join(repo.root, path), join(target, path));
    return holdsPackages;
  });
  /** Adds a file to `found`, or gives the paths in a folder. */
  const visit = (path: string, found: Entry[]): string[] => {
    const [from, to] = [join(repo.root, path), join(target, path)];
    const isCache = found === ignored && path.split("/").some((name) => packages.isCache(name));
    const stats = isCache || seen.has(path) || isSetAside(dirname(path)) ? undefined : lstatIfReadable(from);
    seen.add(path);
    if (!stats || (!stats.isFile() && isSetAside(path))) return [];
    if (!stats.isDirectory()) {
      found.push({ from, to, stats });
      return [];
    }
    const names = namesIn(from);
    const nested = names.includes(".git") ? findRepo(from) : undefined;
    if (nested?.root === from) {
      // Another worktree of this repository is no input of its tests.
      const inner = commonDir(nested) === commonDir(repo) ? undefined : copyWorktree(nested, to, copiers);
      for (const entry of inner?.ignored ?? []) ignored.push(entry);
      cutShort.push(...(inner?.cutShort ?? []));
      return [];
    }
    if (found === ignored && names.includes("CACHEDIR.TAG")) return [];
    mkdirSync(to, { recursive: true });
    return names.filter((name) => name !== ".git").map((name) => `${path}/${name}`);
  };
  const walk = (top: string, found: Entry[]): void => {
    const isWhole = found === tracked || copiers.copyIgnored.some((pattern) => pattern.includes(top));
    const pending = [top];
    for (const [count, path] of pending.entries()) {
      if (count === MAX_FOLDER_ENTRIES && !isWhole) {
        cutShort.push(join(repo.root, top));
        return;
      }
      for (const inner of visit(path, found)) pending.push(inner);
    }
  };

  mkdirSync(target, { recursive: true });
  for (const path of list("--cached", "--others")) walk(path, tracked);
  for (const path of list("--others", "--ignored", "--directory")) walk(path, ignored);
  copyEntries(tracked, copiers);
  mirrorGitDirectory(repo, join(target, ".git"));
  return { ignored, cutShort };
}

function copyEntries(entries: readonly Entry[], { files }: Copiers): void {
  const makeFolder = memoize((path: string) => mkdirSync(path, { recursive: true }));
  for (const { from, to, stats } of entries) {
    makeFolder(dirname(to));
    if (stats.isSymbolicLink()) files.copyLink(from, to);
    else if (stats.isFile()) files.copyFile(from, to, stats);
  }
}

/** The nearest first. */
function foldersAboveRoot({ root }: Pick<Repo, "root">): string[] {
  const parent = dirname(root);
  return parent === root ? [] : [parent, ...foldersAboveRoot({ root: parent })];
}

/** What a run in the project picks up from a folder above it. */
function inheritedNames(folder: string, packages: PackageCopier): string[] {
  const isSettings = (name: string): boolean =>
    SETTINGS_FILE.test(name) && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile() === true;
  return [...namesIn(folder).filter(isSettings), ...packages.inheritedFrom(folder)];
}
