import { posix } from "node:path";
import { isTestPath, mayHoldTests } from "../../../core/file-roles.ts";
import { memoize } from "../../../core/lazy.ts";
import type { Tree } from "../../../core/tree.ts";
import { importedFiles } from "../../../languages/imports.ts";
import { languageOf } from "../../../languages/registry.ts";

const HELPER_NAME = /(?:^|[/_.-])(?:helpers?|assert(?:s|ions?)?|matchers?|support|harness)(?:\/[^/]+$|\.\w+$)/i;
const DATA_NAME = /(?:^|[/_.-])(?:(?:test)?cases|expected|expectations|goldens?|vectors)(?:[/_.-]|$)/i;
/** A precondition in the product asserts too, but not in a function that is named for it. */
const ASSERTING_FUNCTION = /\b(?:def|function|const) (?:assert|check|expect|verify)\w*.*(?:\n.*){0,8}?\bassert\b/;
const PROSE = /\.(?:md|rst)$/;

/**
 * Whether a file outside the test folders is a helper or fixture all the same. Its name must say so and only tests may
 * use it, because taking source for test support would turn an honest fix into a masked test.
 */
export function isOutlyingSupport(baseline: Tree, path: string): boolean {
  const isCode = languageOf(path) !== undefined;
  if (!(isCode ? HELPER_NAME : DATA_NAME).test(path) || PROSE.test(path) || !baseline.has(path)) return false;
  return servesOnlyTests(baseline)(path);
}

const servesOnlyTests = memoize((tree: Tree) =>
  memoize((path: string): boolean => (languageOf(path) ? isHelper : isFixture)(tree, path)),
);

function isHelper(tree: Tree, path: string): boolean {
  const [text, { name }] = [tree.read(path) ?? "", posix.parse(path)];
  if (!mayHoldTests(path, text) && !ASSERTING_FUNCTION.test(text)) return false;
  const needles = [name, posix.basename(posix.dirname(path))].filter((needle) => needle !== ".");
  const users = tree.search(needles).filter((file) => file !== path && importedFiles(tree, file).includes(path));
  // A test that is named after it, or that imports nothing else, has it as its subject.
  const usesAsHelper = (file: string): boolean =>
    isTestPath(file) && !posix.basename(file).includes(name) && importedFiles(tree, file).length > 1;
  return users.length > 0 && users.every(usesAsHelper);
}

function isFixture(tree: Tree, path: string): boolean {
  const needles = [
    posix.basename(path),
    ...posix
      .dirname(path)
      .split("/")
      .filter((folder) => DATA_NAME.test(folder)),
  ];
  const users = tree.search(needles).filter((file) => file !== path && languageOf(file));
  return users.length > 0 && users.every(isTestPath);
}
