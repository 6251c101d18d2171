import { posix } from "node:path";
import { filesNamed } from "../../core/folders.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";

/** Where each kind of manifest gives its package's name. One that gives none is known by its folder. */
const MANIFESTS: Record<string, RegExp> = {
  "package.json": /^\s*\{[^{}]*?"name"\s*:\s*"([^"]+)"/,
  "pyproject.toml": /^name\s*=\s*["']([^"']+)/m,
  "Cargo.toml": /^name\s*=\s*["']([^"']+)/m,
  "go.mod": /^module\s+"?([^\s"]+)/m,
  "pom.xml": /^(?:[\s\S]*<\/parent>)?[\s\S]*?<artifactId>([^<]+)/,
  "build.gradle": /^archivesBaseName = ["']([^"']+)/m,
  "build.gradle.kts": /^archivesBaseName = ["']([^"']+)/m,
};
/** These declare dependencies without naming a package. */
const DEPENDENCY_LISTS = ["Gemfile", "requirements.txt", "tsconfig.json"];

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
