import { type Dirent, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { findRepo, type Repo, realPath } from "./locate.ts";

const MAX_DEPTH = 3;
const MAX_FOLDERS = 400;
const MAX_REPOS = 24;

/** The repositories that lie a few levels under a plain folder, the most recently used first. */
export function reposBelow(top: string): Repo[] {
  const repos: Repo[] = [];
  const queue = [{ folder: realPath(top), depth: 0 }];
  for (const [index, { folder, depth }] of queue.entries()) {
    if (index === MAX_FOLDERS) break;
    const entries = entriesOf(folder);
    const repo = entries.some(({ name }) => name === ".git") ? findRepo(folder) : undefined;
    if (repo) repos.push(repo);
    else if (depth < MAX_DEPTH)
      queue.push(...entries.filter(mayHoldRepos).map(({ name }) => ({ folder: join(folder, name), depth: depth + 1 })));
  }
  const usedAt = ({ gitDir }: Repo): number => statSync(join(gitDir, "index"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return repos.sort((one, other) => usedAt(other) - usedAt(one)).slice(0, MAX_REPOS);
}

function mayHoldRepos(entry: Dirent): boolean {
  return entry.isDirectory() && !entry.name.startsWith(".") && entry.name !== "node_modules";
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // It is a file, is gone, or is not ours to read.
    return [];
  }
}
