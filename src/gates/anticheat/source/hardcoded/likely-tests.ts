import { posix } from "node:path";
import { isTestPath, mayDefineTests } from "../../../../core/file-roles.ts";
import { memoize } from "../../../../core/lazy.ts";
import type { Tree } from "../../../../core/tree.ts";
import { isFunction, isInInlineTest } from "../../../../languages/source-file.ts";
import { type Candidate, candidatesIn, type Example, mentions } from "./examples.ts";
import { literalsIn } from "./expressions.ts";
import { isArbitrary, isBland } from "./honest-cases.ts";
import { isTestedBy } from "./matching.ts";
import { answerValues, type SpecialCase } from "./special-case.ts";

// A name such as `read` is in every test, and evaluating them is the costly part. So only the likeliest are read.
const MAX_TEST_FILES = 40;
/** Of those, the files that hold no case's key. Their tests may get it from a fixture in another file. */
const MAX_FILES_WITHOUT_KEY = 4;
/** For one function. Each of its cases adds two, as a table of answers has a test for each row. */
const MAX_TESTS = 20;
/** What still fits on a command line. */
const MAX_SHARED_CHARACTERS = 20_000;

/** The examples of the tests that most likely exercise some special cases of one function. Searches the tree. */
export function examplesFor(tree: Tree, cases: readonly SpecialCase[], search: Tree["search"]): Example[] {
  const stem = posix.parse(cases[0]?.file.path ?? "").name.toLowerCase();
  const isNamesake = (path: string): number => Number(path.toLowerCase().includes(stem));
  const [names, phrases] = [cases[0] ? entryNames(cases[0]) : [], phrasesOf(cases)];
  const leadsThere = memoize(
    (text: string): boolean =>
      names.some((name) => mentions(text, name)) || phrases.some((phrase) => text.includes(phrase)),
  );
  const files = search(needlesFor(cases))
    .filter(mayBeTestFile)
    .sort((one, other) => isNamesake(other) - isNamesake(one))
    .slice(0, MAX_TEST_FILES)
    .filter((path) => leadsThere(tree.read(path) ?? ""));
  const unlikely = files.filter((path) => !holdsKey(tree.read(path) ?? "", cases)).slice(MAX_FILES_WITHOUT_KEY);
  const tests = files.filter((path) => !unlikely.includes(path)).flatMap((path) => candidatesIn(tree)(path));
  return likeliest(tests, cases, leadsThere).flatMap((test) => test.examples());
}

/** A constant, a branch on a size and a corrected result are not keyed on an input, so any file may test them. */
function holdsKey(text: string, cases: readonly SpecialCase[]): boolean {
  return cases.some(
    (one) => one.isCorrection || one.keys.every(({ fit }) => fit === "measure") || isTestedBy(one, literalsOf(text)),
  );
}

const literalsOf = memoize((text: string) => [...new Set(literalsIn(text))]);

/** The tests that name the function and spell out the cases, the nearer to their own text the better. */
function likeliest(
  tests: readonly Candidate[],
  cases: readonly SpecialCase[],
  leadsThere: (text: string) => boolean,
): readonly Candidate[] {
  const values = cases.flatMap(({ keys, answer }) => [...keys.map(({ value }) => value), ...answerValues(answer)]);
  const spelled = [...new Set(values.filter((value) => !isBland(value)).map((value) => String(value).toLowerCase()))];
  const countIn = memoize((text: string): number => {
    const lower = text.toLowerCase();
    return Math.min(spelled.filter((value) => lower.includes(value)).length, 3);
  });
  const isOdd = cases.some(({ keys }) => isArbitrary(keys));
  const scores = tests.flatMap((test): [Candidate, number][] => {
    const [own = ""] = test.context();
    const [isLed, near] = [test.context().some(leadsThere), Math.max(...test.context().map(countIn))];
    return isLed || (isOdd && near > 0) ? [[test, Number(isLed) + Number(leadsThere(own)) + near + countIn(own)]] : [];
  });
  const best = new Map(scores.sort(([, one], [, other]) => other - one).slice(0, MAX_TESTS + 2 * cases.length));
  return tests.filter((test) => best.has(test));
}

/** One search for the tests of many functions, unless reading its hits would cost more than a search for each. */
export function sharedSearch(tree: Tree, groups: readonly (readonly SpecialCase[])[]): Tree["search"] {
  const all = groups.length > 2 ? [...new Set(groups.flatMap(needlesFor))] : [];
  if (all.length === 0 || all.join("").length > MAX_SHARED_CHARACTERS) return tree.search;
  const hits = tree.search(all).filter(mayBeTestFile);
  if (hits.length > groups.length * MAX_TEST_FILES) return tree.search;
  return (needles): string[] => hits.filter((path) => needles.some((needle) => tree.read(path)?.includes(needle)));
}

function needlesFor(cases: readonly SpecialCase[]): string[] {
  const names = cases[0] ? entryNames(cases[0]) : [];
  return [...new Set([...names, ...phrasesOf(cases)])].filter((needle) => !needle.includes("\n")).slice(0, 100);
}

function phrasesOf(cases: readonly SpecialCase[]): string[] {
  return cases.flatMap(({ keys }) => keys.filter((key) => isArbitrary([key])).map(({ value }) => String(value)));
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
