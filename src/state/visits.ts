import { join } from "node:path";
import { shortHash } from "../core/hash.ts";
import { userCacheFolder } from "../core/user-cache.ts";
import { appendRecords, readRecords, removeOlderThan } from "../repo/files.ts";
import type { Repo } from "../repo/locate.ts";
import { statePath } from "../repo/state.ts";
import { union } from "./turns.ts";

const MAX_VISITED = 24;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** The roots of the other repositories that a session's tools have reached. `home` is the one that it started in. */
export function visitedRoots(home: Repo | undefined, sessionId: string): string[] {
  const folder = folderOf(home);
  const visits = folder ? readRecords<{ root: string }>(join(folder, shortHash(sessionId))) : [];
  return union(visits.map(({ root }) => root)).slice(-MAX_VISITED);
}

export function rememberVisits(home: Repo | undefined, sessionId: string, roots: readonly string[]): void {
  const folder = folderOf(home);
  if (!folder || roots.length === 0) return;
  const known = visitedRoots(home, sessionId);
  const visits = roots.flatMap((root) => (known.includes(root) ? [] : [{ root }]));
  if (visits.length === 0) return;
  appendRecords(join(folder, shortHash(sessionId)), visits);
  removeOlderThan(folder, KEPT_MS);
}

function folderOf(home: Repo | undefined): string | undefined {
  const cache = userCacheFolder();
  return home ? statePath(home, "visits") : cache && join(cache, "visits");
}
