import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { commonDir, type Repo } from "../../repo/locate.ts";
import { borrowObjects, canWriteGit, type Git, gitIn, snapshotTree } from "../../repo/snapshot.ts";
import { WORK_FOLDER, workPath } from "../../repo/state.ts";
import { withTempFolder } from "../../verify/run/temp-folder.ts";

export interface Checkpoint {
  /** The start of its commit's id. */
  readonly id: string;
  readonly label: string;
  readonly time: string;
  readonly ref: string;
  readonly tree: string;
  /** Its parent commit, which holds byte for byte the files that a checkout of `tree` would not bring back. */
  readonly exactFiles?: string;
}

const CHECKPOINTS_KEPT = 50;
/** A bare repository for the checkpoints made where the git directory is read-only, until a hook fetches them. */
const PENDING = "checkpoints";
const FIELDS = "%(objectname)%00%(subject)%00%(refname)%00%(tree)%00%(parent)";

/** Saves the working tree under a private ref. The index, the stash and the branches stay as they are. */
export function createCheckpoint(repo: Repo, label: string): Promise<Checkpoint> {
  return withSnapshot(repo, (snapshot) => saveSnapshot(repo, snapshot, label));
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

/** The working tree, written as a git tree. */
export interface Snapshot {
  readonly tree: string;
  /** Its index holds that tree. */
  readonly git: Git;
  /** A temp folder. */
  readonly scratch: string;
  /** The repository that takes the objects where the git directory is read-only. */
  readonly store: string | undefined;
}

export function withSnapshot<T>(repo: Repo, use: (snapshot: Snapshot) => Promise<T>): Promise<T> {
  return withTempFolder(async (scratch) => {
    const store = canWriteGit(repo) ? undefined : await createPendingStore(repo);
    return use({ ...(await snapshotTree(repo, scratch, store)), scratch, store });
  });
}

export async function saveSnapshot(
  repo: Repo,
  { tree, git, store }: Snapshot,
  label: string,
  exactFiles?: string,
): Promise<Checkpoint> {
  const earlier = await listCheckpoints(repo);
  const [newest] = earlier;
  if (newest?.tree === tree && newest.label === label && !exactFiles && !newest.exactFiles) return newest;
  const commit = await git([
    "commit-tree",
    "--no-gpg-sign",
    "-m",
    label,
    ...(exactFiles ? ["-p", exactFiles] : []),
    tree,
  ]);
  const ref = prefixOf(repo) + Math.max(Date.now(), newest ? Date.parse(newest.time) + 1 : 0);
  const expired = store ? [] : expiredOf(earlier).map((checkpoint) => `delete ${checkpoint.ref}\n`);
  const updates = `update ${ref} ${commit}\n${expired.join("")}`;
  await gitIn(repo.root, store ? { GIT_DIR: store } : {})(["update-ref", "--stdin"], updates);
  return checkpointOf([commit, label, ref, tree, exactFiles].join("\0"));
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
  const [commit = "", label = "", ref = "", tree = "", parent] = line.split("\0");
  return {
    id: commit.slice(0, 10),
    label,
    time: new Date(Number(basename(ref))).toISOString(),
    ref,
    tree,
    exactFiles: parent || undefined,
  };
}
