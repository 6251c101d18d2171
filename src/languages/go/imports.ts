import { posix } from "node:path";
import { filesIn, filesNamed, nearestFile } from "../../core/folders.ts";
import type { Tree } from "../../core/tree.ts";
import type { FoundImport, Import, ImportGrammar } from "../reader.ts";

export const goImports: ImportGrammar = {
  tokens: /\/\/.*|\/\*[\s\S]*?\*\/|`[^`]*`|'(?:[^'\\\n]|\\.)+'|("(?:[^"\\\n]|\\.)*")/g,
  read: (code: string): FoundImport[] =>
    [...code.matchAll(/^import\b(\s*\([^)]*\)|.*)/gm)].flatMap(({ 1: block = "", index: start }) =>
      [...block.matchAll(/(?:([\w.]+)[ \t]*)?"([^"\n]+)"/g)].map(({ 1: alias, 2: specifier = "", index }) => ({
        specifier,
        names: [{ imported: "*", local: alias === "." ? "*" : (alias ?? packageName(specifier)) }],
        offset: start + "import".length + index,
      })),
    ),
  resolve(tree: Tree, path: string, { specifier }: Import): string[] {
    const own = nearestFile(tree, path, "go.mod");
    const hasSiblings = nearestFile(tree, path, "go.work") || (own && /=>\s*\./.test(tree.read(own) ?? ""));
    const manifests = hasSiblings ? filesNamed(tree, "go.mod") : own ? [own] : [];
    return manifests.flatMap((manifest) => {
      const module = /^module\s+"?([^\s"]+)/m.exec(tree.read(manifest) ?? "")?.[1];
      if (!module || !`${specifier}/`.startsWith(`${module}/`)) return [];
      return packageFiles(tree, posix.join(posix.dirname(manifest), specifier.slice(module.length)), false);
    });
  },
  implied: (tree: Tree, path: string): string[] => packageFiles(tree, posix.dirname(path), path.endsWith("_test.go")),
};

function packageFiles(tree: Tree, folder: string, withTests: boolean): string[] {
  return filesIn(tree, folder).filter((file) => file.endsWith(".go") && (withTests || !file.endsWith("_test.go")));
}

function packageName(specifier: string): string {
  return posix.basename(specifier.replace(/[/.]v\d+$/, "")).replace(/^go-/, "");
}
