import { posix } from "node:path";
import type { Tree } from "../../core/tree.ts";
import type { FilePatch } from "./parse.ts";

/** Where the diff was made. `folder` is relative to the tree's root, and `root` is that root on disk. */
export interface Place {
  readonly root: string;
  readonly folder: string;
}

type Reading = (name: string) => string;

/** Git's prefixes, the mnemonic ones too. */
const GIT_PREFIX = /^[abciow12]\//;
const MAX_STRIPPED_FOLDERS = 6;

/** Gives each patch the tree's own paths for names, by the reading of them that finds the most files. */
export function resolveNames(patches: readonly FilePatch[], tree: Tree, place: Place): FilePatch[] {
  const rename = (patch: FilePatch, reading: Reading): FilePatch => {
    const read = (name: string | undefined): string | undefined =>
      name === undefined ? undefined : confine(reading(withoutRoot(name, place.root)));
    const [oldName, newName] = [read(patch.oldName), read(patch.newName)];
    if (patch.move || !oldName || !newName) return { ...patch, oldName, newName };
    const path = /(?:\.new|\.modified)$/.test(newName) || (!tree.has(newName) && tree.has(oldName)) ? oldName : newName;
    return { ...patch, oldName: path, newName: path };
  };
  const found = (renamed: FilePatch[]): number =>
    renamed.filter(({ oldName, newName }) => [oldName, newName].some((path) => path && tree.has(path))).length;
  return readingsOf(patches, place.folder)
    .map((reading) => patches.map((patch) => rename(patch, reading)))
    .map((renamed) => ({ renamed, score: found(renamed) }))
    .reduce((best, next) => (next.score > best.score ? next : best)).renamed;
}

/** The likeliest comes first. */
function readingsOf(patches: readonly FilePatch[], folder: string): Reading[] {
  const names = patches.flatMap(({ oldName, newName }) => [oldName ?? [], newName ?? []].flat());
  const strip =
    (count: number): Reading =>
    (name: string): string => {
      const parts = name.split("/").filter(Boolean);
      return parts.slice(Math.min(count, parts.length - 1)).join("/");
    };
  const firstOf = (name: string): string | undefined => /^[^/]+(?=\/)/.exec(name)?.[0];
  const isTwoFolders = patches.some(
    ({ oldName, newName, move }) => !move && oldName && newName && firstOf(oldName) !== firstOf(newName),
  );
  const usual: Reading = isTwoFolders ? strip(1) : (name: string): string => name.replace(GIT_PREFIX, "");
  // Git's names start at the root. Shorter endings of them would only find namesakes.
  const depths = names.every((name) => /^[ab]\//.test(name)) ? 0 : MAX_STRIPPED_FOLDERS;
  const fromRoot = [
    usual,
    strip(0),
    ...Array.from({ length: isTwoFolders || names.some(posix.isAbsolute) ? depths : 0 }, (_, index) =>
      strip(index + 1),
    ),
  ];
  return [...fromRoot, ...(folder ? fromRoot.map((reading) => (name: string) => `${folder}/${reading(name)}`) : [])];
}

function withoutRoot(name: string, root: string): string {
  const [path, prefix] = [name.replaceAll("\\", "/"), `${root.replaceAll("\\", "/")}/`];
  return path.startsWith(prefix) ? path.slice(prefix.length) : path;
}

/** A diff is foreign text, so no name in it may lead out of the tree. */
function confine(path: string): string {
  return posix.normalize(`/${path}`).slice(1) || "unnamed";
}
