import { manifestOf } from "./registry.ts";

/**
 * The names of the tests that a file seems to define, in the form of `nameKey`.
 * It reads text, because a runner's results have to be matched with thousands of files. `testsIn` is exact.
 */
export function definedTests(path: string, text: string): string[] {
  const pattern = manifestOf(path)?.testDefinition;
  if (!pattern) return [];
  const titles = [...text.matchAll(pattern)].map(({ groups }) => groups?.title ?? groups?.name ?? "");
  return titles.filter((title) => !/[$#]\{/.test(title)).map((title) => nameKey(title.replace(/\\(.)/g, "$1")));
}

/** A title without what runners add to it: parameters, minitest's prefix and number, and `_` for a space. */
export function nameKey(title: string): string {
  if (!/[_[(]|\s\s|[^\S ]/.test(title)) return title.trim();
  return title
    .replace(/^(\w+)(?:\[.*\]|\(.*\)(?:\[.*\])?| [[(].*[\])])$/s, "$1")
    .replace(/^test_(?:\d{4}_)?/, "")
    .replace(/[\s_]+/g, " ")
    .trim();
}
