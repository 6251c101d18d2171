import { lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { isSecretLike } from "../../repo/baseline/copies.ts";
import { gitBytes } from "../../repo/git.ts";
import type { Repo } from "../../repo/locate.ts";
import { canWriteGit, type Git } from "../../repo/snapshot.ts";
import { statFile } from "../../repo/trees.ts";
import {
  adoptCheckpoints,
  type Checkpoint,
  listCheckpoints,
  type Snapshot,
  saveSnapshot,
  withSnapshot,
} from "./checkpoint.ts";

export interface Restoration {
  readonly restored: Checkpoint;
  /** Restoring this one undoes it. */
  readonly saved: Checkpoint;
  readonly changed: string[];
  /** Files that were not put back, because something that no checkpoint holds is in their way. */
  readonly skipped: string[];
}

/** Puts files back as they were at the checkpoint with this id or label, after saving them as they are now. */
export async function restoreCheckpoint(repo: Repo, name: string, paths: readonly string[]): Promise<Restoration> {
  if (canWriteGit(repo)) await adoptCheckpoints(repo);
  const all = await listCheckpoints(repo);
  const restored = all.find(({ id, label }) => label === name || (name.length >= 4 && id.startsWith(name)));
  if (!restored)
    throw new UserError(`There is no checkpoint "${oneLine(name, 60)}". "truegreen checkpoint list" shows them.`);

  return withSnapshot(repo, async (snapshot) => {
    const { git, tree } = snapshot;
    const differing = (filter: string): Promise<string[]> => {
      const flags = ["-r", "-z", "--name-only", "--ignore-submodules=all", `--diff-filter=${filter}`];
      return entriesOf(git(["diff-tree", ...flags, tree, restored.tree, "--", ...paths]));
    };
    const [gone, modified, added] = await Promise.all([differing("D"), differing("MT"), differing("A")]);
    const exact = await exactFilesOf(repo, snapshot, restored, paths);
    const wanted = [...new Set([...gone, ...modified, ...added, ...exact.keys()])];

    const [isGone, isAdded] = [new Set(gone), new Set(added)];
    const inexact = new Set(
      await inexactAmong(
        repo,
        snapshot,
        wanted.filter((path) => !isAdded.has(path)),
      ),
    );
    const isUnsaved = (path: string): boolean =>
      isAdded.has(path) ? statFile(repo, path) !== undefined : inexact.has(path) && isSecretLike(path);
    const willGo = (path: string): boolean => isGone.has(path) && !isUnsaved(path);
    const skipped = new Set(wanted.filter((path) => isUnsaved(path) || isObstructed(repo, path, willGo)));
    const changed = wanted.filter((path) => !skipped.has(path)).sort();

    const exactFiles = await commitExactly(
      snapshot,
      changed.filter((path) => inexact.has(path)),
    );
    const saved = await saveSnapshot(repo, snapshot, `before restoring ${restored.id}`, exactFiles);
    // Removals go first, because a file may take the name of a folder.
    await checkOut(git, restored.tree, changed.filter(willGo));
    await checkOut(
      git,
      restored.tree,
      changed.filter((path) => !isGone.has(path)),
    );
    for (const [path, content] of exact) if (!skipped.has(path)) writeFileSync(join(repo.root, path), content);
    return { restored, saved, changed, skipped: [...skipped].sort() };
  });
}

async function checkOut(git: Git, tree: string, paths: readonly string[]): Promise<void> {
  const flags = ["--worktree", "--ignore-skip-worktree-bits", "--pathspec-from-file=-", "--pathspec-file-nul"];
  if (paths.length > 0) await git(["restore", `--source=${tree}`, ...flags], paths.join("\0"));
}

/** Those of a checkpoint's exact files that are not on disk as it holds them. */
async function exactFilesOf(
  repo: Repo,
  { git, store }: Snapshot,
  { exactFiles }: Checkpoint,
  paths: readonly string[],
): Promise<Map<string, Buffer>> {
  if (!exactFiles) return new Map();
  const names = await entriesOf(git(["ls-tree", "-rz", "--name-only", exactFiles, "--", ...paths]));
  const read = (path: string): Buffer =>
    gitBytes(repo, [...(store ? [`--git-dir=${store}`] : []), "cat-file", "blob", `${exactFiles}:${path}`]);
  const files = names.map((path) => [path, read(path)] as const);
  return new Map(files.filter(([path, content]) => !plainFile(join(repo.root, path))?.equals(content)));
}

/** The files that a checkout of the snapshot would not bring back: a filter strips them, or git is told to ignore their changes. */
async function inexactAmong(repo: Repo, { git, scratch }: Snapshot, paths: readonly string[]): Promise<string[]> {
  const files = paths.filter((path) => statFile(repo, path)?.isFile());
  if (files.length === 0) return [];
  const [folder, input] = [join(scratch, "checkout"), `${files.join("\0")}\0`];
  await git(["update-index", "--no-skip-worktree", "-z", "--stdin"], input);
  await git(["checkout-index", `--prefix=${folder}/`, "-z", "--stdin"], input);
  return files.filter((path) => !plainFile(join(folder, path))?.equals(readFileSync(join(repo.root, path))));
}

/** A commit of `paths` as they are on disk, past every filter. */
async function commitExactly({ git }: Snapshot, paths: readonly string[]): Promise<string | undefined> {
  if (paths.length === 0) return undefined;
  const quoted = paths.map((path) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`);
  const ids = (await git(["hash-object", "-w", "--no-filters", "--stdin-paths"], quoted.join(""))).split("\n");
  const own = await git(["write-tree"]);
  await git(["read-tree", "--empty"]);
  await git(["update-index", "-z", "--index-info"], paths.map((path, at) => `100644 ${ids[at]}\t${path}\0`).join(""));
  const tree = await git(["write-tree"]);
  await git(["read-tree", own]);
  return git(["commit-tree", "--no-gpg-sign", "-m", "exact files", tree]);
}

/** Whether git would have to delete something that stays to write `path`: a folder of that name, or a file above it. */
function isObstructed(repo: Repo, path: string, willGo: (path: string) => boolean): boolean {
  for (let above = posix.dirname(path); above !== "."; above = posix.dirname(above))
    if (statFile(repo, above)) return !willGo(above);
  const holdsMore = (entry: string): boolean =>
    lstatSync(join(repo.root, entry)).isDirectory()
      ? readdirSync(join(repo.root, entry)).some((name) => holdsMore(`${entry}/${name}`))
      : !willGo(entry);
  return lstatSync(join(repo.root, path), { throwIfNoEntry: false })?.isDirectory() === true && holdsMore(path);
}

function plainFile(file: string): Buffer | undefined {
  try {
    return lstatSync(file).isFile() ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

async function entriesOf(output: Promise<string>): Promise<string[]> {
  return (await output).split("\0").filter(Boolean);
}
