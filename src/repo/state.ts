import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../core/errors.ts";
import { readIfPresent, removeOlderThan, writeAtomic } from "./files.ts";
import type { Repo } from "./locate.ts";
import { withLock } from "./lock.ts";

export const WORK_FOLDER = ".truegreen";
const DRAFT_LIFE_MS = 60 * 60 * 1000;

/** A path for what the hooks rely on. It lies under the git directory, which a sandboxed agent cannot write. */
export function statePath(repo: Repo, ...names: string[]): string {
  return join(repo.gitDir, "truegreen", ...names);
}

/** A path for what the agent's own commands write. Makes git and Prettier pass over the folder. */
export function workPath(repo: Repo, ...names: string[]): string {
  const ignoreFile = join(repo.root, WORK_FOLDER, ".gitignore");
  if (!existsSync(ignoreFile)) {
    writeAtomic(ignoreFile, "*\n");
    // Prettier reads no nested ignore file, so these files would turn the project's format check red.
    writeAtomic(join(repo.root, WORK_FOLDER, ".prettierrc"), '{ "rangeEnd": 0 }\n');
  }
  return join(repo.root, WORK_FOLDER, ...names);
}

/** Removes the drafts that killed writers left. */
export function removeOldDrafts(repo: Repo): void {
  removeOlderThan(statePath(repo), DRAFT_LIFE_MS, ".tmp");
}

/** A stored file was unreadable. It has been set aside, so the next read starts afresh. */
export class CorruptState extends UserError {}

/** One JSON document that truegreen itself writes, with the version of its format. */
export interface Store<T> {
  read(): T | undefined;
  write(value: T): void;
  /** Reads, changes and writes under a lock. */
  update(change: (current: T | undefined) => T): T;
}

export function openStore<T extends object>(
  file: string,
  version: number,
  isValid: (value: T) => boolean = (): boolean => true,
): Store<T> {
  const read = (): T | undefined => {
    const text = readIfPresent(file);
    if (text === undefined) return undefined;
    const stored = parseOrUndefined(text) as (T & { version?: unknown }) | undefined;
    if (typeof stored?.version === "number" && stored.version > version) {
      throw new UserError(`${file} was written by a newer truegreen (format ${stored.version}). Upgrade truegreen.`);
    }
    if (stored?.version === version && isValid(stored)) return stored;
    renameSync(file, `${file}.corrupt`);
    throw new CorruptState(
      `${file} was corrupt. It is kept as ${file}.corrupt, and truegreen starts that record afresh.`,
    );
  };
  const write = (value: T): void => writeAtomic(file, JSON.stringify({ ...value, version }));
  const update = (change: (current: T | undefined) => T): T =>
    withLock(file, () => {
      const value = change(read());
      write(value);
      return value;
    });
  return { read, write, update };
}

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
