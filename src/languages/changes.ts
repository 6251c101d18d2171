import { isForeign, isTestPath } from "../core/file-roles.ts";
import { groupBy } from "../core/groups.ts";
import { memoize } from "../core/lazy.ts";
import type { Change, Tree } from "../core/tree.ts";
import { type Declaration, fingerprintOf, outlineOf } from "./outline.ts";
import { parseSource } from "./parse.ts";
import { languageOf, manifestOf } from "./registry.ts";
import { isFunction, isInInlineTest, sourceFile } from "./source-file.ts";

export interface ChangedFunction extends Declaration {
  readonly path: string;
  /** The baseline's file has no function of this name. One that only moved here from another file is not listed. */
  readonly isNew: boolean;
}

/** Whether a file differs by more than comments, spacing and the tests that share it with the source. */
export function changesBeyondComments({ before, after }: Change, path: string): boolean {
  return codeOf(before, path) !== codeOf(after, path);
}

/** The functions and methods of the project's source that a change adds or alters. Nested ones are listed too. */
export function changedFunctions({ before, after, paths }: Change): ChangedFunction[] {
  const sources = paths.filter((path) => languageOf(path) && !isTestPath(path) && !isForeign(path, before.read(path)));
  const old = groupBy(
    sources.flatMap((path) => functionsIn(before, path)),
    ({ name }) => name,
  );
  return sources.flatMap((path) =>
    functionsIn(after, path).flatMap((found) => {
      const namesakes = old.get(found.name) ?? [];
      const own = namesakes.filter((other) => other.path === path && other.qualifiedName === found.qualifiedName);
      const origins = own.length > 0 ? own : namesakes;
      const isKept =
        origins.some(({ node }) => node.text() === found.node.text()) ||
        origins.some(({ node }) => fingerprintOf(node) === fingerprintOf(found.node));
      return isKept ? [] : [{ ...found, isNew: own.length === 0 }];
    }),
  );
}

function functionsIn(tree: Tree, path: string): (Declaration & { path: string })[] {
  const text = tree.read(path) ?? "";
  const isTest = ({ line }: Declaration): boolean =>
    manifestOf(path)?.hasInlineTests === true && isInInlineTest(sourceFile(path, text), line);
  return (outlineOf(path, text)?.declarations ?? [])
    .filter((one) => isFunction(one) && !isTest(one))
    .map((one) => ({ ...one, path }));
}

/** A file's code without comments, spacing or inline tests. */
export function codeOf(tree: Tree, path: string): string {
  return codeAt(path)(tree.read(path) ?? tree.bytes(path)?.toString("latin1") ?? "");
}

const codeAt = memoize((path: string) =>
  memoize((text: string): string => {
    const root = parseSource(path, text);
    if (!root) return text.replace(/\s+/g, " ");
    if (!manifestOf(path)?.hasInlineTests) return fingerprintOf(root);
    const items = root.namedChildren().filter((item) => !/^(?:attribute_item|\w+_comment)$/.test(String(item.kind())));
    const isTest = (item: (typeof items)[number]): boolean =>
      /#\[[\w:]*test|#\[cfg\(test\)\]/.test(
        item.kind() === "mod_item" ? item.text() : (item.prev()?.text().slice(0, 20) ?? ""),
      );
    return items
      .filter((item) => !isTest(item))
      .map(fingerprintOf)
      .join("\n");
  }),
);
