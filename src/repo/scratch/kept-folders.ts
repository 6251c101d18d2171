import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "../../core/hash.ts";
import { lstatIfReadable, namesIn } from "./files.ts";

const MAX_KEPT = 6;
const MIN_STORE_ENTRIES = 30;
const MAX_AGE_MS = 2 * 24 * 60 * 60 * 1000;

/**
 * Folders that outlive a scratch copy because they are slow to make: installed packages and build caches.
 * A copy takes one by renaming it, so no two copies ever share one.
 */
export class KeptFolders {
  private readonly store: string;
  private readonly taken = new Map<string, string>();

  constructor(scratchFolder: string) {
    this.store = join(dirname(scratchFolder), `truegreen-packages-${process.getuid?.() ?? "user"}`);
  }

  /** Moves the folder that was kept under `key` to `path`, if there is one. */
  take(key: string, path: string): void {
    mkdirSync(dirname(path), { recursive: true });
    const names = this.isOwn() ? namesIn(this.store).filter((name) => name.startsWith(prefixOf(key))) : [];
    names.some((name) => move(join(this.store, name), path));
  }

  /** Has `putBack` keep the folder at `path`. */
  keep(key: string, path: string): void {
    this.taken.set(path, key);
  }

  /** Call it once nothing runs in the copy. */
  putBack(): void {
    try {
      this.moveToStore();
      this.prune();
    } catch {
      // Keeping them only saves time.
    }
  }

  private moveToStore(): void {
    for (const [path, key] of this.taken) {
      if (!lstatIfReadable(path)?.isDirectory()) continue;
      // Caches and generators' output may hold secrets. They are hidden and small, unlike a hidden store of packages.
      for (const name of namesIn(path)) {
        if (name.startsWith(".") && namesIn(join(path, name)).length < MIN_STORE_ENTRIES)
          rmSync(join(path, name), { recursive: true });
      }
      mkdirSync(this.store, { recursive: true, mode: 0o700 });
      utimesSync(path, new Date(), new Date());
      if (this.isOwn()) move(path, join(this.store, prefixOf(key) + randomUUID()));
    }
  }

  private prune(): void {
    const newestFirst = (this.isOwn() ? namesIn(this.store) : [])
      .map((name) => ({ path: join(this.store, name), time: lstatIfReadable(join(this.store, name))?.mtimeMs ?? 0 }))
      .sort((one, other) => other.time - one.time);
    for (const [place, { path, time }] of newestFirst.entries()) {
      const old = join(this.store, `old-${randomUUID()}`);
      // Renamed first, so that no other copy takes it while it is being removed.
      if ((place >= MAX_KEPT || Date.now() - time > MAX_AGE_MS) && move(path, old))
        rmSync(old, { recursive: true, force: true });
    }
  }

  /** The temp folder is shared, and code from another user's folder must never run. */
  private isOwn(): boolean {
    const stats = lstatIfReadable(this.store);
    return stats?.isDirectory() === true && stats.uid === (process.getuid?.() ?? stats.uid);
  }
}

function prefixOf(key: string): string {
  return `${sha256(key).slice(0, 16)}-`;
}

function move(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch {
    // Another copy took it first.
    return false;
  }
}
