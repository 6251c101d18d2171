import { existsSync, mkdirSync, readlinkSync, rmSync, type Stats, utimesSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { gitEntries } from "../git.ts";
import { type Repo, realPath } from "../locate.ts";
import type { ScratchFacts } from "./facts.ts";
import { FileCopier, lstatIfReadable, namesIn } from "./files.ts";
import type { KeptFolders } from "./kept-folders.ts";
import { isFolder, link } from "./links.ts";
import { PathMap } from "./paths.ts";

/** A smaller folder is quicker to copy again than it is worth keeping. */
const WORTH_KEEPING = { files: 500, bytes: 2 ** 24 };

/**
 * Gives a scratch copy installed packages of its own, because generators and installers write among them.
 * The first copy pays for that. Later ones reuse its folder and copy only the files that differ.
 */
export class PackageCopier {
  private readonly pending: { real: string; copy: string }[] = [];
  private readonly files: FileCopier;
  private readonly kept: KeptFolders | undefined;
  private readonly folder: string;
  private readonly names: ReadonlySet<string>;
  private readonly inherited: readonly string[];
  private readonly facts: readonly ScratchFacts[];
  private readonly caches: ReadonlySet<string>;
  private outsideCount = 0;

  /** Packages from outside the repository go into `folder`. */
  constructor(folder: string, files: FileCopier, facts: readonly ScratchFacts[], kept?: KeptFolders) {
    this.folder = folder;
    this.files = files;
    this.kept = kept;
    this.names = new Set(facts.flatMap(({ packageFolders }) => packageFolders ?? []));
    this.inherited = facts.flatMap(({ inheritedFolders }) => inheritedFolders ?? []);
    this.facts = facts;
    this.caches = new Set(facts.flatMap(({ caches }) => caches ?? []));
  }

  holdsPackages(path: string): boolean {
    return holdsPackages(path, this.facts);
  }

  /** The names of the folders of packages that a project below `folder` finds there. */
  inheritedFrom(folder: string): string[] {
    return this.inherited.filter((name) => isFolder(join(folder, name)));
  }

  isCache(name: string): boolean {
    return this.caches.has(name);
  }

  /** Plans the copy of a folder of packages, or of a link to one. */
  add(from: string, to: string): void {
    const real = realPath(from);
    const planned = this.files.paths.copyOf(real);
    if (planned !== undefined && planned !== to) {
      link(planned, to, from);
      return;
    }
    if (planned === undefined) this.files.paths.add(real, to);
    this.pending.push({ real, copy: to });
  }

  /** Plans the copy of a folder outside the repository, and gives its place. */
  addOutside(path: string): string {
    const planned = this.files.paths.copyOf(realPath(path));
    const copy = planned ?? join(this.folder, `packages-${++this.outsideCount}`, basename(path));
    if (planned === undefined) this.pending.push({ real: realPath(path), copy });
    this.files.paths.add(path, copy);
    return copy;
  }

  copyAll(): void {
    for (let next = this.pending.shift(); next; next = this.pending.shift()) {
      const { real, copy } = next;
      const size = { files: 0, bytes: 0 };
      if (!lstatIfReadable(copy)) this.kept?.take(real, copy);
      try {
        this.syncFolder(real, copy, size, true);
      } finally {
        // Also when the deadline cut it short, so that the next copy goes on from there.
        if (size.files >= WORTH_KEEPING.files || size.bytes >= WORTH_KEEPING.bytes) this.kept?.keep(real, copy);
      }
    }
  }

  private syncFolder(from: string, to: string, size: typeof WORTH_KEEPING, isTop = false): void {
    // Deeper down, a folder with a cache's name may be part of a package. A `.git` file leads to a real git directory.
    const wanted = new Set(namesIn(from).filter((name) => name !== ".git" && !(isTop && this.isCache(name))));
    const present = new Set(namesIn(to));
    if (present.size === 0) mkdirSync(to, { recursive: true });
    for (const name of present) if (!wanted.has(name)) remove(to + sep + name);
    for (const name of wanted) {
      const [real, copy] = [from + sep + name, to + sep + name];
      const [stats, old] = [lstatIfReadable(real), present.has(name) ? lstatIfReadable(copy) : undefined];
      if (stats?.isDirectory()) {
        if (old && !old.isDirectory()) remove(copy);
        this.syncFolder(real, copy, size);
      } else if (stats?.isSymbolicLink()) this.syncLink(real, copy, old);
      else if (stats?.isFile()) {
        size.files++;
        size.bytes += stats.size;
        if (old && isUpToDate(old, stats)) continue;
        if (old) remove(copy);
        // Compiled caches beside a file are valid only while it keeps its time.
        if (this.files.copyFile(real, copy, stats)) utimesSync(copy, stats.atimeMs / 1000, stats.mtimeMs / 1000);
      }
    }
  }

  private syncLink(from: string, to: string, old: Stats | undefined): void {
    const target = resolve(dirname(from), readlinkSync(from));
    if (this.files.paths.copyOf(target) === undefined) {
      // A package may be linked from another install, such as the main worktree's.
      const parts = realPath(target).split(sep);
      const depth = parts.findIndex((name) => this.names.has(name));
      if (depth !== -1 && isFolder(target)) this.addOutside(parts.slice(0, depth + 1).join(sep));
    }
    const text = this.files.linkText(from, to);
    if (old?.isSymbolicLink() && readlinkSync(to) === text) return;
    if (old) remove(to);
    link(text, to, from);
  }
}

/** Copies the repository's ignored folders of packages to the same places under `target`. */
export function copyPackages(repo: Repo, target: string, facts: readonly ScratchFacts[]): void {
  const paths = new PathMap();
  paths.add(repo.root, target);
  const ignored = gitEntries(repo, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const found = ignored
    .map((path) => path.replace(/\/$/, ""))
    .filter((path) => holdsPackages(join(repo.root, path), facts));
  // Inside an ignored folder, git does not take them for the worktree's own work.
  const packages = new PackageCopier(join(target, found[0] ?? "", ".linked"), new FileCopier(paths), facts);
  for (const path of found) packages.add(join(repo.root, path), join(target, path));
  packages.copyAll();
}

export function holdsPackages(path: string, facts: readonly ScratchFacts[]): boolean {
  const isKnownTo = ({ packageFolders = [], packageMarkers = [] }: ScratchFacts): boolean =>
    packageFolders.includes(basename(path)) || packageMarkers.some((marker) => existsSync(join(path, marker)));
  return facts.some(isKnownTo) && isFolder(path);
}

/** A write to the copy changes its modification time, and any change to the original its status time. */
function isUpToDate(copy: Stats, real: Stats): boolean {
  const isSame = copy.size === real.size && Math.abs(copy.mtimeMs - real.mtimeMs) < 0.01;
  return copy.isFile() && isSame && copy.ctimeMs > real.ctimeMs && (copy.mode & 0o700) === (real.mode & 0o700);
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
