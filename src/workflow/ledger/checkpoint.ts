import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { commonDir, type Repo } from "../../repo/locate.ts";
import { borrowObjects, canWriteGit, type Git, gitIn, snapshotTree } from "../../repo/snapshot.ts";
import { WORK_FOLDER, workPath } from "../../repo/state.ts";
import { statFile } from "../../repo/trees.ts";
import { withTempFolder } from "../../verify/run/temp-folder.ts";

export interface Checkpoint {
  /** The start of its commit's id. */
  readonly id: string;
  readonly label: string;
  readonly time: string;
  readonly ref: string;
  readonly tree: string;
}

const CHECKPOINTS_KEPT = 50;
/** A bare repository for the checkpoints made where the git directory is read-only, until a hook fetches them. */
const PENDING = "checkpoints";
const FIELDS = "%(objectname)%00%(subject)%00%(refname)%00%(tree)";

/** Saves the working tree under a private ref. The index, the stash and the branches stay as they are. */
export function createCheckpoint(repo: Repo, label: string): Promise<Checkpoint> {
  return withCheckpoint(repo, label, async (checkpoint) => checkpoint);
}

/** This worktree's checkpoints, newest first. */
export async function listCheckpoints(repo: Repo): Promise<Checkpoint[]> {
  const pending = pendingStore(repo);
  const gits = [gitIn(repo.root), ...(existsSync(pending) ? [gitIn(repo.root, { GIT_DIR: pending })] : [])];
  const listings = await Promise.all(gits.map((git) => git(["for-each-ref", `--format=${FIELDS}`, prefixOf(repo)])));
  return listings
    .flatMap((listing) => listing.split("\n"))
    .filter((line) => /\/\d{13}\0/.test(line))
    .map(checkpointOf)
    .sort((one, other) => other.time.localeCompare(one.time));
}

/** Puts files back as they were at the checkpoint with this id or label, after saving them as they are now. */
export async function restoreCheckpoint(
  repo: Repo,
  name: string,
  paths: readonly string[],
): Promise<{ restored: Checkpoint; saved: Checkpoint; changed: string[] }> {
  if (canWriteGit(repo)) await adoptCheckpoints(repo);
  const all = await listCheckpoints(repo);
  const restored = all.find(({ id, label }) => label === name || (name.length >= 4 && id.startsWith(name)));
  if (!restored)
    throw new UserError(`There is no checkpoint "${oneLine(name, 60)}". "truegreen checkpoint list" shows them.`);
  return withCheckpoint(repo, `before restoring ${restored.id}`, async (saved, git) => {
    const differing = async (filter: string): Promise<string[]> => {
      const flags = ["-r", "-z", "--name-only", "--ignore-submodules=all", `--diff-filter=${filter}`];
      return (await git(["diff-tree", ...flags, saved.tree, restored.tree, "--", ...paths]))
        .split("\0")
        .filter(Boolean);
    };
    const [removed, modified, added] = await Promise.all([differing("D"), differing("MT"), differing("A")]);
    // A file that is on disk but was not saved, such as one that is ignored by now, must not be overwritten.
    const written = [...modified, ...added.filter((path) => !statFile(repo, path))];
    const flags = [`--source=${restored.tree}`, "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul"];
    // Removals go first, because a file may take the name of a folder.
    for (const batch of [removed, written]) if (batch.length > 0) await git(["restore", ...flags], batch.join("\0"));
    const changed = [...removed, ...written].sort();
    return { restored, saved, changed };
  });
}

/** For the hooks: moves the checkpoints that were made in a sandbox into the repository. */
export async function adoptCheckpoints(repo: Repo): Promise<void> {
  const pending = pendingStore(repo);
  if (!existsSync(pending)) return;
  const refs = `${prefixOf(repo)}*`;
  await gitIn(repo.root)([
    "fetch",
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--no-prune",
    pending,
    `${refs}:${refs}`,
  ]);
  rmSync(pending, { recursive: true, force: true });
}

function withCheckpoint<T>(
  repo: Repo,
  label: string,
  then: (checkpoint: Checkpoint, git: Git) => Promise<T>,
): Promise<T> {
  return withTempFolder(async (scratch) => {
    const store = canWriteGit(repo) ? undefined : await createPendingStore(repo);
    const [{ tree, git }, earlier] = await Promise.all([snapshotTree(repo, scratch, store), listCheckpoints(repo)]);
    const [newest] = earlier;
    if (newest?.tree === tree && newest.label === label) return then(newest, git);
    const commit = await git(["commit-tree", "--no-gpg-sign", "-m", label, tree]);
    const ref = prefixOf(repo) + Math.max(Date.now(), newest ? Date.parse(newest.time) + 1 : 0);
    const expired = store ? [] : expiredOf(earlier).map((checkpoint) => `delete ${checkpoint.ref}\n`);
    const updates = `update ${ref} ${commit}\n${expired.join("")}`;
    await gitIn(repo.root, store ? { GIT_DIR: store } : {})(["update-ref", "--stdin"], updates);
    return then(checkpointOf([commit, label, ref, tree].join("\0")), git);
  });
}

/** However many greens a run has, its start is kept. */
function expiredOf(newestFirst: readonly Checkpoint[]): Checkpoint[] {
  const start = newestFirst.find(({ label }) => label === "start");
  return newestFirst.slice(CHECKPOINTS_KEPT - 1).filter((checkpoint) => checkpoint !== start);
}

async function createPendingStore(repo: Repo): Promise<string> {
  const store = workPath(repo, PENDING);
  if (!existsSync(store)) await borrowObjects(repo, store, ["--bare", store]);
  return store;
}

function pendingStore(repo: Repo): string {
  return join(repo.root, WORK_FOLDER, PENDING);
}

/** Git's own per-worktree refs are not safe from a `git gc` in another worktree, so each gets a folder of shared ones. */
function prefixOf(repo: Repo): string {
  const worktree =
    commonDir(repo) === repo.gitDir ? "main" : `worktree-${basename(repo.gitDir).replace(/[^\w-]/g, "_")}`;
  return `refs/truegreen/checkpoints/${worktree}/`;
}

function checkpointOf(line: string): Checkpoint {
  const [commit = "", label = "", ref = "", tree = ""] = line.split("\0");
  return { id: commit.slice(0, 10), label, time: new Date(Number(basename(ref))).toISOString(), ref, tree };
}
