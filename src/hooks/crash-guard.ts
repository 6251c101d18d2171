import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { CrashGuard } from "../core/deadline.ts";
import { once } from "../core/lazy.ts";
import { appendRecords, readRecords, removeIfPresent } from "../repo/files.ts";
import type { Repo } from "../repo/locate.ts";
import { isProcessAlive } from "../repo/lock.ts";
import { statePath } from "../repo/state.ts";

/**
 * Notes which file this process is reading. If that exhausts its memory the note stays behind, and the next hook leaves
 * the file out and says so. It is left out only once, since the hook may simply have been killed.
 */
export function crashGuardFor(repo: Repo): CrashGuard {
  const note = statePath(repo, "reading", String(process.pid));
  const fatalPaths = once(() =>
    notesOfDeadHooks(repo).flatMap((file) => {
      const paths = readRecords<{ path: string }>(file).map(({ path }) => path);
      orIgnore(() => removeIfPresent(file));
      return paths;
    }),
  );
  return {
    isFatal: (path: string): boolean => fatalPaths().includes(path),
    onRead: (path: string | undefined): void => {
      const records = path === undefined ? [] : [...fatalPaths(), path].map((each) => ({ path: each }));
      orIgnore(() => (records.length > 0 ? appendRecords(note, records) : removeIfPresent(note)));
    },
  };
}

/** The notes of hooks that died while they read a file. */
export function notesOfDeadHooks(repo: Repo): string[] {
  const folder = statePath(repo, "reading");
  const names = orIgnore(() => readdirSync(folder)) ?? [];
  return names.filter((name) => !isProcessAlive(Number(name))).map((name) => join(folder, name));
}

/** A disk that takes no note must not keep a file from being judged. */
function orIgnore<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
