import { posix } from "node:path";
import type { Tree } from "../../core/tree.ts";
import { reachedFiles } from "../../languages/imports.ts";
import { languageOf } from "../../languages/registry.ts";
import { definedTests, mayDefineTests } from "./titles.ts";

/** The test files that are among `paths`, reach one by imports, or are named after one. */
export function relatedTests(tree: Tree, paths: readonly string[]): string[] {
  const wanted = new Set(paths);
  const languages = new Set(paths.map((path) => languageOf(path) ?? "javascript"));
  const stems = new Set(paths.map(stemOf));
  const isRelated = (file: string): boolean =>
    wanted.has(file) || stems.has(stemOf(file)) || reachedFiles(tree, file).some((reached) => wanted.has(reached));
  return tree
    .list()
    .filter((file) => mayDefineTests(file) && languages.has(languageOf(file) ?? "javascript"))
    .filter((file) => holdsTests(file, tree.read(file) ?? "") && isRelated(file))
    .sort();
}

function holdsTests(file: string, text: string): boolean {
  return /[._](?:test|spec)\.\w+$/.test(file) || definedTests(file, text).length > 0;
}

function stemOf(path: string): string {
  const name = posix.basename(path).replace(/\.\w+$/, "");
  return name.replace(/^test[_-]|[._-](?:test|spec)$|Tests?$/, "").toLowerCase();
}
