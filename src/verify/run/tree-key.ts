import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { sha256 } from "../../core/hash.ts";
import { memoize } from "../../core/lazy.ts";
import { orNothing } from "../../core/or-nothing.ts";
import type { Change } from "../../core/tree.ts";
import { findRepo, type Repo } from "../../repo/locate.ts";
import { statFile, workingTree } from "../../repo/trees.ts";
import { folderOf } from "../../runners/invocations.ts";
import { namesIn } from "./ignored-files.ts";
import { listFiles } from "./listing.ts";

/** The mode and content id of each file, by path. A commit changes neither. */
export type FileIds = ReadonlyMap<string, string>;

/** Ignored files that change when dependencies are installed or settings are edited. */
const INSTALL_MARKS = [".venv/bin", "venv/bin", ".venv/Scripts", ".env", ".env.test", ".env.local"];
/** Where a package manager notes what it has installed. */
const INSTALL_RECORD = /^\.[\w-]*(?:lock\.json|modules\.yaml|state\.yml|integrity)$/;
const SUBMODULE_MODE = "160000";

/** The working tree's files. Git's index answers for those that it knows to be unchanged. */
export function workingFileIds(repo: Repo, listing = listFiles(repo)): FileIds {
  const listed = readListing(listing);
  const { unsure } = listed;
  const ids = new Map(listed.ids);
  const tree = workingTree(repo);
  for (const path of unsure) {
    const id = idOnDisk(repo, path, () => tree.bytes(path));
    if (id) ids.set(path, id);
    else ids.delete(path);
  }
  return ids;
}

/** The listing after a run is mostly the one from before it. */
const readListing = memoize((listing: string) => {
  const ids = new Map<string, string>();
  const unsure = new Set<string>();
  for (const entry of listing.split("\0")) {
    if (!entry) continue;
    const tab = entry.startsWith("?") ? 1 : entry.indexOf("\t");
    const path = entry.slice(tab + 1);
    if (!entry.startsWith("H") || entry.startsWith(SUBMODULE_MODE, 2)) unsure.add(path);
    ids.set(path, entry.slice(2, tab - 2));
  }
  return { ids, unsure };
});

/** The files of the baseline. */
export function baselineFileIds(working: FileIds, change: Change): FileIds {
  const ids = new Map(working);
  for (const path of change.paths) {
    const content = change.before.bytes(path);
    if (content) ids.set(path, `${working.get(path)?.slice(0, 6) ?? "100644"} ${blobId(content)}`);
    else ids.delete(path);
  }
  return ids;
}

/** Equal only while the verifier, the files that it reads and the installed dependencies are. */
export function treeKey(
  ids: FileIds,
  isInput: (path: string) => boolean,
  { repo, config, verifier }: { repo: Repo; config: Config; verifier: Verifier },
): string {
  const files: string[] = [];
  ids.forEach((id, path) => {
    if (isInput(path)) files.push(`${path}\0${id}`);
  });
  const marks = [
    ...[".", folderOf(verifier)].flatMap((folder) => {
      const records = namesIn(join(repo.root, folder, "node_modules")).filter((name) => INSTALL_RECORD.test(name));
      return [...INSTALL_MARKS, ...records.map((name) => join("node_modules", name))].map((mark) => join(folder, mark));
    }),
    ...(verifier.copyIgnored ?? []),
  ];
  const times = marks.map((mark) =>
    orNothing(() => statSync(join(repo.root, mark), { throwIfNoEntry: false })?.mtimeMs),
  );
  return sha256(`${JSON.stringify([verifier, config.sandbox, times])}\n${files.sort().join("\n")}`).slice(0, 24);
}

export function differingPaths(one: FileIds, other: FileIds): string[] {
  return [
    ...[...one.keys()].filter((path) => one.get(path) !== other.get(path)),
    ...[...other.keys()].filter((path) => !one.has(path)),
  ];
}

function idOnDisk(repo: Repo, path: string, read: () => Buffer | undefined): string | undefined {
  const stats = statFile(repo, path);
  if (!stats) {
    const inner = findRepo(join(repo.root, path));
    return inner && inner.root !== repo.root ? sha256([...workingFileIds(inner)].join("\n")) : undefined;
  }
  // A project that does not ignore its dependencies has too many to read.
  if (/(?:^|\/)(?:node_modules|\.?venv)\//.test(path)) return `${stats.size}@${stats.mtimeMs}`;
  const mode = stats.isSymbolicLink() ? "120000" : stats.mode & 0o100 ? "100755" : "100644";
  return `${mode} ${blobId(read() ?? Buffer.alloc(0))}`;
}

function blobId(content: Buffer): string {
  return createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
}
