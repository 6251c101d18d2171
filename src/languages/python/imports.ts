import { posix } from "node:path";
import { firstFile, foldersAbove } from "../../core/folders.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import type { FoundImport, Import, ImportGrammar } from "../reader.ts";

const FROM = /(?<=^[ \t]*|[;:][ \t]*)from[ \t]+(\S+)[ \t]+import[ \t]*(\([^)]*\)|(?:[^\n;\\]|\\\n)+)/gm;
const PLAIN = /(?<=^[ \t]*|[;:][ \t]*)import[ \t]+((?:[^\n;\\]|\\\n)+)/gm;
const DYNAMIC = /\b(?:import_module|__import__|importorskip)\(\s*["']([\w.]+)["']/g;
const ROOT_SETTING = /^\s*(?:pythonpath|where|package[-_]dir)\s*=(.*)|\bfrom\s*=\s*("[^"]+")/gm;

export const pythonImports: ImportGrammar = {
  tokens: /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')/g,
  read: (code: string): FoundImport[] => [
    ...[...code.matchAll(FROM)].map(({ 1: specifier = "", 2: list = "", index }) => ({
      specifier,
      names: namesIn(list),
      offset: index,
    })),
    ...[...code.matchAll(PLAIN)].flatMap(({ 1: list = "", index }) =>
      namesIn(list).map(({ imported, local }) => ({
        specifier: imported,
        names: [{ imported: "*", local }],
        offset: index,
      })),
    ),
    ...[...code.matchAll(DYNAMIC)].map(({ 1: specifier = "", index }) => ({ specifier, names: [], offset: index })),
  ],
  resolve(tree: Tree, path: string, { specifier, names }: Import): string[] {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const module = specifier.slice(dots).replaceAll(".", "/");
    const folder = posix.dirname(path);
    for (const root of dots > 0 ? [posix.join(folder, "../".repeat(dots - 1))] : rootsOf(tree)(folder)) {
      const base = posix.join(root, module).replace(/\/$/, "");
      const [own] = moduleAt(tree, base);
      if (own && !own.endsWith("__init__.py")) return [own];
      // A name that a package gives may be a module of its own.
      const files = names.flatMap(({ imported }) => moduleAt(tree, `${base}/${imported}`)[0] ?? own ?? []);
      if (files.length > 0 || own) return files.length > 0 || !own ? [...new Set(files)] : [own];
    }
    return [];
  },
};

function namesIn(list: string): Import["names"] {
  return list
    .split(",")
    .map((entry) => entry.replace(/[()\\]/g, " ").trim())
    .filter(Boolean)
    .map((entry) => entry.split(/\s+as\s+/))
    .map(([imported = "", local = imported]) => ({ imported, local }));
}

function moduleAt(tree: Tree, base: string): string[] {
  return base.endsWith("*") ? [] : firstFile(tree, [`${base}/__init__.py`, `${base}.py`]);
}

/** Where absolute imports may start for the files of a folder. */
const rootsOf = memoize((tree: Tree) =>
  memoize((folder: string): string[] => {
    const above = foldersAbove(`${folder}/_`);
    const outsidePackages = above.filter((one) => one === "." || !tree.has(posix.join(one, "__init__.py")));
    const roots = outsidePackages.flatMap((one) =>
      [".", ...configuredRoots(tree, one), "src", "lib", "python"].map((root) => posix.join(one, root)),
    );
    return [...new Set(roots)];
  }),
);

function configuredRoots(tree: Tree, folder: string): string[] {
  const settings = ["pyproject.toml", "pytest.ini", "setup.cfg"].map((name) => tree.read(posix.join(folder, name)));
  return [...settings.join("\n").matchAll(ROOT_SETTING)].flatMap(
    ({ 1: list, 2: single }) => (list ?? single)?.match(/[\w./-]+/g) ?? [],
  );
}
