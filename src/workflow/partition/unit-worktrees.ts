import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { UserError } from "../../core/errors.ts";
import { sha256 } from "../../core/hash.ts";
import { resolveCommit } from "../../repo/git.ts";
import { type Repo, realPath, repoPath } from "../../repo/locate.ts";
import { borrowObjects, canWriteGit, gitIn, snapshotTree } from "../../repo/snapshot.ts";
import { openStore, type Store, workPath } from "../../repo/state.ts";
import { copyPackagesInto } from "../../verify/probes/copy.ts";
import { withTempFolder } from "../../verify/run/temp-folder.ts";
import type { Unit } from "./units.ts";

export interface UnitWorktree {
  readonly id: string;
  readonly folder: string;
  /** The commit that holds the working tree as it was when the unit started. */
  readonly base: string;
}

export function unitStore(repo: Repo): Store<{ worktrees: readonly UnitWorktree[] }> {
  return openStore(workPath(repo, "unit-worktrees.json"), 1, ({ worktrees }) => Array.isArray(worktrees));
}

/**
 * Gives each unit that has none a worktree with the working tree's files, committed or not. They lie outside the
 * repository, or its test runner would find their tests too.
 */
export async function startUnits(
  repo: Repo,
  units: readonly Unit[],
  parent = usualParent(repo),
): Promise<UnitWorktree[]> {
  if (repoPath(repo, parent) !== undefined)
    throw new UserError(`${parent} is inside the repository. Name a folder outside it.`);
  const started: UnitWorktree[] = [];
  for (const { id } of units) {
    const known = unitStore(repo)
      .read()
      ?.worktrees.find((one) => one.id === id && existsSync(one.folder));
    const name = /^\w[\w.-]{0,60}$/.test(id) ? id : `unit-${sha256(id).slice(0, 8)}`;
    const worktree = known ?? { id, ...(await createWorktree(repo, realPath(join(parent, name)))) };
    unitStore(repo).update((stored) => ({
      worktrees: [...(stored?.worktrees ?? []).filter((one) => one.id !== id), worktree],
    }));
    started.push(worktree);
  }
  return started;
}

export async function removeWorktree(repo: Repo, { id, folder }: UnitWorktree): Promise<void> {
  const isRegistered = statSync(join(folder, ".git")).isFile() && canWriteGit(repo);
  if (isRegistered) await gitIn(repo.root)(["worktree", "remove", "--force", folder]);
  else rmSync(folder, { recursive: true, force: true });
  if (readdirSync(dirname(folder)).length === 0) rmdirSync(dirname(folder));
  unitStore(repo).update((stored) => ({ worktrees: (stored?.worktrees ?? []).filter((one) => one.id !== id) }));
}

async function createWorktree(repo: Repo, folder: string): Promise<Omit<UnitWorktree, "id">> {
  if (existsSync(folder))
    throw new UserError(`${folder} already exists. Move it away, or name another folder with --dir.`);
  mkdirSync(dirname(folder), { recursive: true });
  // A sandbox cannot register a worktree, so there it is a repository of its own that borrows this one's objects.
  const store = canWriteGit(repo) ? undefined : join(folder, ".git");
  if (store) await borrowObjects(repo, store, [folder]);
  const base = await withTempFolder(async (scratch) => {
    const { tree, git } = await snapshotTree(repo, scratch, store);
    const head = resolveCommit(repo, "HEAD");
    return git(["commit-tree", "--no-gpg-sign", "-m", "Start a unit", ...(head ? ["-p", head] : []), tree]);
  });
  if (store) await gitIn(folder)(["checkout", "--detach", base]);
  else await gitIn(repo.root)(["worktree", "add", "--force", "--detach", folder, base]);
  await copyPackagesInto(repo, folder);
  return { folder, base };
}

function usualParent(repo: Repo): string {
  if (canWriteGit(repo)) return `${repo.root}.units`;
  return join(tmpdir(), `truegreen-units-${sha256(repo.root).slice(0, 12)}`);
}
