import { posix } from "node:path";
import { filesNamed, firstFile } from "../../core/folders.ts";
import type { Tree } from "../../core/tree.ts";
import type { FoundImport, Import, ImportGrammar } from "../reader.ts";

const IMPORT = /\bimport\s+(?:static\s+)?([\w.$]+)\.([\w$]+|\*)\s*;/g;

export const javaImports: ImportGrammar = {
  tokens: /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|('(?:[^'\\\n]|\\.)+')/g,
  read: (code: string): FoundImport[] =>
    [...code.matchAll(IMPORT)].map(({ 1: specifier = "", 2: name = "", index }) => ({
      specifier,
      names: [{ imported: name, local: name }],
      offset: index,
    })),
  resolve(tree: Tree, path: string, { specifier, names }: Import): string[] {
    // A static or nested import goes on past the class that has the file.
    const [file] = /^(?:[a-z_]\w*\.)*[A-Z][\w$]*/.exec(`${specifier}.${names[0]?.imported}`) ?? [];
    if (!file) return [];
    const relative = `${file.replaceAll(".", "/")}.java`;
    const { roots, ownPackage } = placeOf(tree, path);
    const near = firstFile(
      tree,
      roots.map((root) => `${root}/${relative}`),
    );
    const isOfProject = ownPackage !== "" && file.startsWith(`${ownPackage.split(".").slice(0, 2).join(".")}.`);
    if (near.length > 0 || !isOfProject) return near;
    return filesNamed(tree, posix.basename(relative)).filter((other) => other.endsWith(`/${relative}`));
  },
  /** The classes that it names from its own package and from those imported with `*`. */
  implied(tree: Tree, path: string, code: string): string[] {
    const { roots, ownPackage } = placeOf(tree, path);
    const wildcards = [...code.matchAll(IMPORT)].filter(({ 2: name }) => name === "*").map(({ 1: name = "" }) => name);
    const packages = [ownPackage, ...wildcards.filter((name) => !/^javax?\.|[A-Z]/.test(name))];
    const folders = packages.flatMap((name) => roots.map((root) => posix.join(root, name.replaceAll(".", "/"))));
    const classes = new Set(code.replace(IMPORT, "").match(/(?<![\w.$@])[A-Z][\w$]*/g));
    return [...classes].flatMap((name) =>
      firstFile(
        tree,
        [posix.dirname(path), ...folders].map((folder) => `${folder}/${name}.java`),
      ),
    );
  },
};

/** The file's package, and the source roots that it can see: its own and, for a test, the main one. */
function placeOf(tree: Tree, path: string): { roots: string[]; ownPackage: string } {
  const ownPackage = /^\s*package\s+([\w.]+)\s*;/m.exec(tree.read(path) ?? "")?.[1] ?? "";
  const [folder, suffix] = [`/${posix.dirname(path)}`, `/${ownPackage.replaceAll(".", "/")}`];
  const root = (folder.endsWith(suffix) ? folder.slice(1, -suffix.length) : folder.slice(1)) || ".";
  const others = [root.replace(/(^|\/)src\/\w+\/java$/, "$1src/main/java"), root.replace(/(^|\/)tests?$/, "$1src")];
  return { roots: [...new Set([root, ...others])], ownPackage };
}
