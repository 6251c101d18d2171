import { mayDefineTests } from "../../core/file-roles.ts";
import { once } from "../../core/lazy.ts";
import type { Tree } from "../../core/tree.ts";
import { definedTests } from "../../languages/test-titles.ts";
import type { FileIds } from "../run/tree-key.ts";

/** A tree's files, and the tests that each seems to define. */
export interface TestIndex {
  files(): readonly string[];
  titles(): ReadonlyMap<string, readonly string[]>;
}

interface Documents {
  read<T extends object>(name: string): T | undefined;
  write(name: string, value: object): void;
}

type Entry = readonly [path: string, id: string, titles: readonly string[]];

/** Reads only the test files that changed since the index was last kept. */
export function keptTestIndex(ids: FileIds, tree: Tree, cache: Documents): TestIndex {
  const files = once(() => [...ids.keys()].sort());
  const titles = once(() => {
    const kept = cache.read<{ entries?: Entry[] }>("titles")?.entries;
    const known = new Map((Array.isArray(kept) ? kept : []).map((entry) => [entry[0], entry]));
    const entries = files()
      .filter((path) => known.has(path) || mayDefineTests(path))
      .map((path): Entry => {
        const [entry, id = ""] = [known.get(path), ids.get(path)];
        return entry?.[1] === id ? entry : [path, id, definedTests(path, tree.read(path) ?? "")];
      });
    if (entries.some((entry) => entry !== known.get(entry[0]))) cache.write("titles", { entries });
    return new Map(entries.map(([path, , defined]) => [path, defined]));
  });
  return { files, titles };
}
