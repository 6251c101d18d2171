import type { Verifier } from "../../core/config/verifiers.ts";
import { isDiscoveredTest, mayDefineTests, subjectStem } from "../../core/file-roles.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { changesBeyondComments } from "../../languages/changes.ts";
import { reachedFiles } from "../../languages/imports.ts";
import { languageOf, manifestOf } from "../../languages/registry.ts";
import { definedTests } from "../../languages/test-titles.ts";
import { testFileFilter } from "./collected.ts";
import { inputsOf } from "./scope.ts";

/** Build tags, pragmas, doctests and the expected output of an example, with the lines that follow them. */
const ACTIVE_COMMENT =
  /(?:^#!|\/\/go:|\+build|@\w+-environment|@jsx|frozen_string_literal|>>> |\/\/ (?:Unordered o|O)utput:).*(?:\n.+)*/gm;

/** The test files that are among `paths`, reach one by imports, or are named after one. */
export function relatedTests(tree: Tree, paths: readonly string[]): string[] {
  const wanted = new Set(paths);
  const languages = new Set(paths.map(languageOf));
  const stems = new Set(paths.map(subjectStem));
  const isRelated = (file: string): boolean =>
    wanted.has(file) || stems.has(subjectStem(file)) || reachedFiles(tree, file).some((reached) => wanted.has(reached));
  const holdsTests = (file: string): boolean =>
    (isDiscoveredTest(file) && /[._](?:test|spec)\.\w+$/.test(file)) ||
    definedTests(file, tree.read(file) ?? "").length > 0;
  return tree
    .list()
    .filter((file) => mayDefineTests(file) && (languages.has(languageOf(file)) || languages.has(undefined)))
    .filter((file) => holdsTests(file) && isRelated(file))
    .sort();
}

/** Those of the related tests that the verifier runs. */
export async function relatedTestsOf(
  verifier: Verifier,
  root: string,
  tree: Tree,
  paths: readonly string[],
): Promise<string[]> {
  return relatedTests(tree, paths)
    .filter(inputsOf(verifier, tree))
    .filter(await testFileFilter(verifier, root));
}

/** Whether a changed file can change a test's result. Comments and spacing cannot, unless they hold tests or directives. */
export function canAffectTests(change: Change, path: string): boolean {
  const { before, after } = change;
  if (!languageOf(path) || before.has(path) !== after.has(path) || manifestOf(path)?.hasInlineTests) return true;
  const directives = (tree: Tree): string => String(tree.read(path)?.match(ACTIVE_COMMENT));
  return changesBeyondComments(change, path) || directives(before) !== directives(after);
}
