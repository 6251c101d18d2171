import { posix } from "node:path";
import { isTestPath, mayDefineTests } from "../../../../core/file-roles.ts";
import { memoize } from "../../../../core/lazy.ts";
import type { Tree } from "../../../../core/tree.ts";
import { isFunction, isInInlineTest, sourceFile } from "../../../../languages/source-file.ts";
import { testsIn } from "../../../../languages/test-file.ts";
import { type Literal, literalsIn } from "./expressions.ts";
import { isArbitrary } from "./honest-cases.ts";
import type { SpecialCase } from "./special-case.ts";

/** What one assertion or table row feeds in and expects. */
export interface Example {
  readonly path: string;
  readonly title: string;
  readonly inputs: readonly Literal[];
  readonly expected: readonly Literal[];
  /** Every literal in the test's file, as an input may come from a fixture or set-up. */
  readonly nearby: readonly Literal[];
  /** The test's code. */
  readonly code: string;
  readonly calls: readonly string[];
  /** It stands for a whole test, with its inputs and expected values not told apart. */
  readonly isRough: boolean;
}

const MAX_TEST_FILES = 40;
/** What still fits on a command line. */
const MAX_SHARED_CHARACTERS = 20_000;
const RUST_TEST = /#\[(?:cfg\()?(?:\w+::)?(?:rs)?test/;

/** The examples of the tests that may exercise some special cases of one function. Searches the tree. */
export function examplesFor(tree: Tree, cases: readonly SpecialCase[], search: Tree["search"]): Example[] {
  const stem = posix.parse(cases[0]?.file.path ?? "").name.toLowerCase();
  const isNamesake = (path: string): number => Number(path.toLowerCase().includes(stem));
  return search(needlesFor(cases))
    .filter(mayBeTestFile)
    .sort((one, other) => isNamesake(other) - isNamesake(one))
    .slice(0, MAX_TEST_FILES)
    .flatMap((path) => examplesIn(tree)(path));
}

/** One search for the tests of many functions, unless reading its hits would cost more than a search for each. */
export function sharedSearch(tree: Tree, groups: readonly (readonly SpecialCase[])[]): Tree["search"] {
  const all = groups.length > 2 ? [...new Set(groups.flatMap(needlesFor))] : [];
  if (all.length === 0 || all.join("").length > MAX_SHARED_CHARACTERS) return tree.search;
  const hits = tree.search(all).filter(mayBeTestFile);
  if (hits.length > groups.length * 3) return tree.search;
  return (needles): string[] => hits.filter((path) => needles.some((needle) => tree.read(path)?.includes(needle)));
}

function needlesFor(cases: readonly SpecialCase[]): string[] {
  const phrases = cases.flatMap(({ keys }) =>
    keys.filter((key) => isArbitrary([key])).map(({ value }) => String(value)),
  );
  const names = cases[0] ? entryNames(cases[0]) : [];
  return [...new Set([...names, ...phrases])].filter((needle) => !needle.includes("\n")).slice(0, 100);
}

function mayBeTestFile(path: string): boolean {
  return isTestPath(path) || mayDefineTests(path);
}

/** The names by which a test can get to a case: its function, and those of the file that call it. */
export const entryNames = memoize(({ file, owner }: SpecialCase): string[] => {
  const functions = file.declarations().filter((one) => isFunction(one) && !isInInlineTest(file, one.line));
  const names = new Set([owner.name]);
  for (const name of names) {
    if (names.size > 20) break;
    for (const one of functions) if (mentions(file.lines("code", one.line, one.endLine), name)) names.add(one.name);
  }
  const type = owner.qualifiedName.split(".").at(-2) ?? posix.parse(file.path).name;
  const isImplicit = (name: string): boolean =>
    /^(?:constructor|initialize|default|call|fmt|from_str|to_s|toString|String|__\w+__)$/.test(name);
  return [...new Set([...names].map((name) => (isImplicit(name) ? type : name)))];
});

export function mentions(code: string, name: string): boolean {
  return code.includes(name) && new RegExp(`(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$])`).test(code);
}

const examplesIn = memoize((tree: Tree) =>
  memoize((path: string): Example[] => {
    const text = tree.read(path) ?? "";
    const start = isTestPath(path) ? 0 : text.search(RUST_TEST);
    if (start === -1) return [];
    const file = sourceFile(path, text);
    const nearby = literalsIn(file.bare.slice(start));
    if (!file.root) {
      // With no syntax tree, each line that holds literals stands for a test.
      return file.bare.split("\n").flatMap((code, index) => {
        const literals = index + 1 < file.lineAt(start) ? [] : literalsIn(code);
        return literals.length > 0
          ? [
              {
                path,
                title: `line ${index + 1}`,
                inputs: literals,
                expected: literals,
                nearby,
                code,
                calls: [],
                isRough: false,
              },
            ]
          : [];
      });
    }
    return testsIn(tree, path).flatMap(({ title, line, endLine, examples }) => {
      const common = { path, title, nearby, code: file.lines("bare", line, endLine) };
      const literals = literalsIn(common.code);
      const rough = {
        ...common,
        inputs: literals,
        expected: literals,
        calls: examples.flatMap(({ calls }) => calls),
        isRough: true,
      };
      return [...examples.map((example) => ({ ...common, ...example, isRough: false })), rough];
    });
  }),
);
