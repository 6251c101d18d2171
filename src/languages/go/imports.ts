import { posix } from "node:path";
import { filesIn, filesNamed, nearestFrom } from "../../core/folders.ts";
import { memoize } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import type { FoundImport, Import, ImportGrammar } from "../reader.ts";

export const goImports: ImportGrammar = {
  tokens: /\/\/.*|\/\*[\s\S]*?\*\/|`[^`]*`|'(?:[^'\\\n]|\\.)+'|("(?:[^"\\\n]|\\.)*")/g,
  end: /^(?:func|type|var|const)\b(?![\s\S]*^import\b)/m,
  read: (code: string): FoundImport[] =>
    [...code.matchAll(/^import\b(\s*\([^)]*\)|.*)/gm)].flatMap(({ 1: block = "", index: start }) =>
      [...block.matchAll(/(?:([\w.]+)[ \t]*)?"([^"\n]+)"/g)].map(({ 1: alias, 2: specifier = "", index }) => ({
        specifier,
        names: [{ imported: "*", local: alias === "." ? "*" : (alias ?? packageName(specifier)) }],
        offset: start + "import".length + index,
      })),
    ),
  resolve: (tree: Tree, path: string, { specifier }: Import): string[] =>
    modulesFor(tree)(posix.dirname(path)).flatMap(({ name, folder }) =>
      `${specifier}/`.startsWith(`${name}/`)
        ? packageFiles(tree, posix.join(folder, specifier.slice(name.length)), false)
        : [],
    ),
  implied: (tree: Tree, path: string): string[] => packageFiles(tree, posix.dirname(path), path.endsWith("_test.go")),
};

/** The repository's modules that the package in a folder can import from. */
const modulesFor = memoize((tree: Tree) =>
  memoize((folder: string): { name: string; folder: string }[] => {
    const own = nearestFrom(tree)("go.mod")(folder);
    const hasSiblings = nearestFrom(tree)("go.work")(folder) || (own && /=>\s*\./.test(tree.read(own) ?? ""));
    const manifests = hasSiblings ? filesNamed(tree, "go.mod") : own ? [own] : [];
    return manifests.flatMap((manifest) => {
      const name = /^module\s+"?([^\s"]+)/m.exec(tree.read(manifest) ?? "")?.[1];
      return name ? [{ name, folder: posix.dirname(manifest) }] : [];
    });
  }),
);

function packageFiles(tree: Tree, folder: string, withTests: boolean): string[] {
  return filesIn(tree, folder).filter((file) => file.endsWith(".go") && (withTests || !file.endsWith("_test.go")));
}

function packageName(specifier: string): string {
  return posix.basename(specifier.replace(/[/.]v\d+$/, "")).replace(/^go-/, "");
}
