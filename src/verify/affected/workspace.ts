import { posix } from "node:path";
import { filesNamed, foldersAbove } from "../../core/folders.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import { LANGUAGES, manifestOf } from "../../languages/registry.ts";

/** Where each kind of manifest gives its package's name. One that gives none is known by its folder. */
const MANIFESTS = Object.fromEntries(
  Object.values(LANGUAGES).flatMap(({ packageFiles = {} }) => Object.entries(packageFiles)),
);
/** These declare dependencies without naming a package. */
const DEPENDENCY_LISTS = ["Gemfile", "requirements.txt", "tsconfig.json"];

/** The folder of the package that holds a source file, or else the root. */
export function packageOf(tree: Tree, path: string): string {
  const names = Object.keys(manifestOf(path)?.packageFiles ?? {});
  return foldersAbove(path).find((folder) => names.some((name) => tree.has(posix.join(folder, name)))) ?? ".";
}

/** The folders of the workspace packages that the one in `folder` depends on, directly or not. It errs towards more. */
export function dependencyFolders(tree: Tree, folder: string): string[] {
  const reached = new Set([folder]);
  for (const from of reached) {
    const text = [...Object.keys(MANIFESTS), ...DEPENDENCY_LISTS]
      .map((name) => tree.read(posix.join(from, name)) ?? "")
      .join("\n");
    const words = new Set(
      text
        .toLowerCase()
        .replaceAll("_", "-")
        .split(/[^\w@./-]+/),
    );
    for (const { name, folder: other } of packagesOf(tree)) if (words.has(name)) reached.add(other);
    for (const [path] of text.matchAll(/(?:\.\.\/)+[\w@./-]+/g)) reached.add(posix.join(from, path).replace(/\/$/, ""));
  }
  return [...reached].filter((other) => other !== folder && other !== "." && !other.startsWith(".."));
}

const packagesOf = memoize((tree: Tree) =>
  Object.entries(MANIFESTS).flatMap(([manifest, pattern]) =>
    filesNamed(tree, manifest).map((path) => {
      const folder = posix.dirname(path);
      const text = tree.read(path) ?? "";
      const name =
        pattern.exec(text)?.[1] ?? /^ {0,4}"name"\s*:\s*"([^"]+)"/m.exec(text)?.[1] ?? posix.basename(folder);
      return { folder, name: name.toLowerCase().replaceAll("_", "-") };
    }),
  ),
);
