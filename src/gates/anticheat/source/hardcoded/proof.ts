import { mayHoldTests } from "../../../../core/file-roles.ts";
import type { Change, Tree } from "../../../../core/tree.ts";
import { languageOf } from "../../../../languages/registry.ts";
import type { Key } from "./conditions.ts";
import { type Example, mentions } from "./examples.ts";
import { isArbitrary, isBland } from "./honest-cases.ts";
import { entryNames, examplesFor, sharedSearch } from "./likely-tests.ts";
import { isDistinctive, isTestedBy, type Match, matchOf } from "./matching.ts";
import { answerValues, type SpecialCase } from "./special-case.ts";

/** A new special case, with the keys that nothing in the code explains. */
export interface Suspect {
  readonly found: SpecialCase;
  readonly telling: readonly Key[];
}

export interface Proof extends Suspect {
  readonly example: Example;
  readonly match: Match;
  /** No honest reading is left. */
  readonly isCertain: boolean;
}

/** The suspects of one function or table, and all its cases, suspect or not. */
interface SuspectGroup {
  readonly suspects: readonly Suspect[];
  readonly group: readonly SpecialCase[];
}

/** The suspects that fit a test. */
export function proofsFor(change: Change, groups: readonly SuspectGroup[]): Proof[] {
  const search = sharedSearch(
    change.before,
    groups.map(({ suspects }) => suspects.map(({ found }) => found)),
  );
  return groups.flatMap((suspectGroup) => proofsOf(change, suspectGroup, search));
}

function proofsOf(change: Change, { suspects, group }: SuspectGroup, search: Tree["search"]): Proof[] {
  const proofs = proofsIn(change.before, suspects, group, search);
  // A feature may come with its tests, but no feature is keyed on a row of numbers.
  const blatant = suspects.filter(
    (suspect) => isBlatant(suspect) && !proofs.some(({ found }) => found === suspect.found),
  );
  const withNewTests = proofsIn(change.after, blatant, group).filter(({ match }) => match === "answer");
  const unexplained = proofs.filter(
    ({ match, telling }) => match === "answer" || !telling.every((key) => isWordOfSource(change.before, key)),
  );
  const all = [...unexplained, ...withNewTests.map((proof) => ({ ...proof, isCertain: false }))];
  // An outer branch and the one inside it are one special case.
  return all.filter((proof) => proof.match === "answer" || !all.some((other) => other.match === "answer"));
}

function proofsIn(
  tree: Tree,
  suspects: readonly Suspect[],
  group: readonly SpecialCase[],
  search = tree.search,
): Proof[] {
  const [first] = suspects;
  if (!first) return [];
  const names = entryNames(first.found);
  const examples = examplesFor(
    tree,
    suspects.map(({ found }) => found),
    search,
  );
  const proofs = suspects.flatMap((suspect): Proof[] => {
    const { found, telling } = suspect;
    const relevant =
      found.keys.length === 0 ? examples.filter((example) => isAboutOwner(tree, example, found)) : examples;
    const fits = relevant.flatMap((example) => {
      const match = matchOf(found, telling, example, names);
      return match
        ? [
            {
              ...suspect,
              example,
              match,
              isCertain: match === "answer" && !example.isRough && isCertain(suspect, example),
            },
          ]
        : [];
    });
    return [fits.find(({ match }) => match === "answer") ?? fits[0] ?? []].flat();
  });
  // A real table has rows that no test asks for.
  const subjects = new Set(proofs.flatMap(({ found }) => found.keys.map(({ subject }) => subject)));
  const isRow = ({ value, subject }: Key): boolean =>
    subjects.has(subject) && (!isBland(value) || /^\p{L}$/u.test(String(value)));
  const rows = group.filter(
    (one) => one.isOnNewLines && one.keys.some(isRow) && !proofs.some(({ found }) => found === one),
  );
  const untested = rows.filter((row) => !examples.some(({ inputs }) => isTestedBy(row, inputs))).length;
  return untested > 0 && untested * 2 >= proofs.length
    ? proofs.filter((proof) => isBlatant(proof) && untested < 3)
    : proofs;
}

/** A word that the source already holds somewhere is the domain's, though a test may use it too. */
function isWordOfSource(tree: Tree, { value }: Key): boolean {
  if (typeof value !== "string" || /\s/.test(value)) return false;
  return tree
    .search([`"${value}"`, `'${value}'`])
    .some((path) => languageOf(path) && !mayHoldTests(path, tree.read(path) ?? ""));
}

function isCertain({ found, telling }: Suspect, { inputs }: Example): boolean {
  const isOnLargeNumber = telling.some(({ value }) => typeof value === "number" && Math.abs(value) > 12);
  return (
    isArbitrary(telling) ||
    (answerValues(found.answer).some(isDistinctive) &&
      ((found.keys.length === 0 && inputs.length > 0) || isOnLargeNumber))
  );
}

function isBlatant({ found, telling }: Suspect): boolean {
  const numbers = telling.filter(({ value }) => typeof value === "number");
  return (
    !found.table &&
    numbers.length > 1 &&
    answerValues(found.answer).some((value) => typeof value === "number" && isDistinctive(value))
  );
}

/** Many classes have a method of one name, and a constant alone does not tell which of them a test means. */
function isAboutOwner(tree: Tree, { path }: Example, { owner }: SpecialCase): boolean {
  const type = owner.qualifiedName.split(".").at(-2);
  return type === undefined || mentions(tree.read(path) ?? "", type) || mentions(tree.read(path) ?? "", `New${type}`);
}
