import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { orNothing } from "../../core/or-nothing.ts";
import { gitEntries } from "../../repo/git.ts";
import type { Repo } from "../../repo/locate.ts";
import { WORK_FOLDER } from "../../repo/state.ts";

/** Tools write these for themselves or for people. No test's result depends on them. */
const BY_PRODUCT =
  /(?:^|\/)(?:\.git|__pycache__|\.[\w-]*cache|\.vite(?:-temp|st)?|\.?coverage|htmlcov|\.\w+_output|\.idea|\.vscode|\.DS_Store|[^/]*\.(?:log|tsbuildinfo|swp))\/?$/;
const MAX_ENTRIES = 300_000;

/** What git ignores here. A folder that is ignored whole is one entry, which ends with `/`. */
export function ignoredEntries(repo: Repo): string[] {
  const entries = gitEntries(repo, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  return entries.filter((path) => !BY_PRODUCT.test(path) && !`${path}/`.startsWith(`${WORK_FOLDER}/`));
}

/**
 * Whether any ignored file or folder, installed packages included, was last changed at a time that `isSuspect` picks.
 * Also true where there are too many to look at.
 */
export function hasIgnoredChange(repo: Repo, isSuspect: (changedAt: number) => boolean): boolean {
  const pending = ignoredEntries(repo);
  for (const path of pending) {
    const stats = orNothing(() => lstatSync(join(repo.root, path)));
    // Unlike mtime, no tool can set ctime back. A folder's changes when an entry comes or goes.
    if (pending.length > MAX_ENTRIES || (stats && isSuspect(stats.ctimeMs))) return true;
    if (!stats?.isDirectory()) continue;
    for (const name of namesIn(join(repo.root, path))) if (!BY_PRODUCT.test(name)) pending.push(join(path, name));
  }
  return false;
}

/** None for a folder that is gone or may not be read. */
export function namesIn(folder: string): string[] {
  return orNothing(() => readdirSync(folder)) ?? [];
}
