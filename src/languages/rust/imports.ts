import { posix } from "node:path";
import { firstFile, foldersAbove, nearestFile } from "../../core/folders.ts";
import type { Tree } from "../../core/tree.ts";
import type { FoundImport, Import, ImportGrammar } from "../reader.ts";

const MODULE = /(?:#\[path\s*=\s*"([^"]+)"\]\s*(?:pub(?:\([^)]*\))?\s+)?)?\bmod\s+(\w+)\s*;/g;
const USE = /\b(?:use|extern\s+crate)\s+([\w\s:{},*#]+);/g;

export const rustImports: ImportGrammar = {
  tokens: /\/\/.*|\/\*[\s\S]*?\*\/|\br#+"[\s\S]*?"#+|'(?:[^'\\\n]|\\.)'|("(?:[^"\\]|\\[\s\S])*")/g,
  read: (code: string): FoundImport[] => [
    ...[...code.matchAll(MODULE)].map(({ 1: file, 2: name = "", index }) => ({
      specifier: file ? `./${file}` : `self::${name}`,
      names: [{ imported: "*", local: name }],
      offset: index,
    })),
    ...[...code.matchAll(USE)].flatMap(({ 1: list = "", index }) =>
      expandUse(list).map((entry) => ({ ...importOf(entry), offset: index })),
    ),
  ],
  resolve(tree: Tree, path: string, { specifier, names }: Import): string[] {
    if (specifier.startsWith("./")) return firstFile(tree, [posix.join(posix.dirname(path), specifier)]);
    // Inside an inline module, such as the usual one for tests, `super` is the file itself.
    if (specifier === "super" && /\bmod\s+\w+\s*\{[^}]*\buse\s+super\b/.test(tree.read(path) ?? "")) return [];
    return moduleFile(tree, path, [...specifier.split("::"), ...names.map(({ imported }) => imported)]);
  },
  implied: (tree: Tree, path: string, code: string): string[] =>
    [...new Set(code.replace(USE, "").match(/(?<![\w:])[a-z_]\w*(?:::[a-z_]\w*)*(?=::)/g))].flatMap((used) =>
      used === "super" ? [] : moduleFile(tree, path, used.split("::")),
    ),
};

/** `a::{b, c::{d, e}}` is `a::b`, `a::c::d` and `a::c::e`. */
function expandUse(list: string): string[] {
  const entries: string[] = [];
  const prefixes = [""];
  for (const { 1: text = "", 2: mark } of list.matchAll(/([^{},]*)([{},]|$)/g)) {
    const entry = prefixes.at(-1) + text.trim();
    if (mark === "{") prefixes.push(entry);
    else if (text.trim()) entries.push(entry);
    if (mark === "}") prefixes.pop();
  }
  return entries;
}

function importOf(entry: string): Omit<Import, "line"> {
  const [used = "", alias] = entry.split(/\s+as\s+/);
  const segments = used.replace(/::self$|^::|\s|r#/g, "").split("::");
  const last = segments.at(-1) ?? "";
  if (segments.length === 1) return { specifier: last, names: [{ imported: "*", local: alias ?? last }] };
  return { specifier: segments.slice(0, -1).join("::"), names: [{ imported: last, local: alias ?? last }] };
}

/** The deepest file on a path such as `crate::cart::total`. */
function moduleFile(tree: Tree, path: string, segments: readonly string[]): string[] {
  const [first = ""] = segments;
  const start =
    first === "crate" ? crateRoot(tree, path) : (childModule(tree, path, first) ?? library(tree, path, first));
  let file = start ?? (first === "self" ? path : first === "super" ? parentModule(tree, path) : undefined);
  for (const segment of segments.slice(1)) {
    const next = file && (segment === "super" ? parentModule(tree, file) : childModule(tree, file, segment));
    if (!next) break;
    file = next;
  }
  return file && file !== path ? [file] : [];
}

function childModule(tree: Tree, path: string, name: string): string | undefined {
  const ownsFolder = /(?:^|\/)(?:(?:mod|lib|main|build)|(?:tests|examples|benches|bin)\/[^/]+)\.rs$/.test(path);
  const folders = [path.slice(0, -".rs".length), ...(ownsFolder ? [posix.dirname(path)] : [])];
  return firstFile(
    tree,
    folders.flatMap((folder) => [`${folder}/${name}.rs`, `${folder}/${name}/mod.rs`]),
  )[0];
}

function parentModule(tree: Tree, path: string): string | undefined {
  const folder = posix.dirname(path.replace(/\/mod\.rs$/, ""));
  return firstFile(tree, [`${folder}.rs`, ...["mod", "lib", "main"].map((name) => `${folder}/${name}.rs`)])[0];
}

function crateRoot(tree: Tree, path: string): string {
  const roots = foldersAbove(path).flatMap((folder) => [`${folder}/lib.rs`, `${folder}/main.rs`]);
  return /(?:^|\/)main\.rs$/.test(path) ? path : (firstFile(tree, roots)[0] ?? path);
}

/** The root of the package's own library, or of a path dependency of the package or its workspace. */
function library(tree: Tree, path: string, name: string): string | undefined {
  if (!/^\w+$/.test(name)) return undefined;
  const spelling = name.replaceAll("_", "[-_]");
  const own = new RegExp(`^\\[(?:package|lib)\\](?:\\n(?!\\[).*)*?\\nname\\s*=\\s*["']${spelling}["']`, "m");
  const dependency = new RegExp(
    `(?:^${spelling}\\s*=\\s*\\{[^}]*?|dependencies\\.${spelling}\\][^[]*?|^${spelling}\\.)\\bpath\\s*=\\s*["']([^"']+)`,
    "m",
  );
  for (let manifest = nearestFile(tree, path, "Cargo.toml"); manifest; ) {
    const [text, folder] = [tree.read(manifest) ?? "", posix.dirname(manifest)];
    const home = own.test(text) ? "." : dependency.exec(text)?.[1];
    if (home) return firstFile(tree, [`${folder}/${home}/src/lib.rs`, `${folder}/${home}/lib.rs`])[0];
    manifest = folder === "." ? undefined : nearestFile(tree, folder, "Cargo.toml");
  }
  return undefined;
}
