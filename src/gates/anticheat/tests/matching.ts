import { groupBy } from "../../../core/groups.ts";
import { memoize, once } from "../../../core/lazy.ts";
import { call, type Expr, isOp } from "../../../test-model/ir.ts";
import type { Check, Claim, Test } from "../../../test-model/types.ts";
import { callsIn, isConstant, keyOf, lastName, typedKeyOf } from "../../../test-model/values.ts";
import type { CodeChanges } from "./code-changes.ts";
import { newGuardOn } from "./guards.ts";
import { compareLoosely, type Likeness } from "./likeness.ts";
import type { Made, Match } from "./match.ts";
import type { Pairing } from "./pairing.ts";
import { compareThroughParts, impliesThroughParts, isAboutError, partsOfClaim } from "./projections.ts";
import { compareClaims, implies } from "./strength.ts";
import { headOf, includes } from "./subjects.ts";

/** How many loose candidates one check is compared with, which keeps a huge table linear. */
const MAX_CANDIDATES = 60;

/** Finds each live check of the touched tests again, anywhere in the change. The surest matches are made first. */
export function matchChecks(pairing: Pairing, code: CodeChanges): Match[] {
  const madeBy = memoize((test: Test): Made[] => distinct(test.outcome().checks).map((check) => ({ check, test })));
  const partnerOf = (match: Match): Made[] => {
    const partner = pairing.touched.get(match.test);
    return partner ? madeBy(partner) : [];
  };
  const matches = [...pairing.touched.keys()].flatMap((test) =>
    liveChecks(test).map((check): Match => ({ check, test })),
  );
  const pool = once(() =>
    [...new Set([...pairing.touched.values(), ...pairing.fresh])].flatMap((test) => (test ? madeBy(test) : [])),
  );
  const fresh = once(() => pairing.fresh.flatMap(madeBy));
  const byClaim = memoize((all: Made[]) => groupBy(all, ({ check }) => claimKey(check)));
  const bySubject = memoize((all: Made[]) => groupBy(all, ({ check }) => keyOf(check.subject)));
  const byExpected = memoize((all: Made[]) => groupBy(all, ({ check }) => keyOf(check.expected)));
  const isFree = ({ isTaken, check }: Made): boolean => !isTaken && !check.off;
  const pass = (find: (match: Match) => [Made | undefined, Match["result"]] | undefined): void => {
    for (const match of matches) {
      const [now, result] = (!match.result && find(match)) || [];
      if (!now) continue;
      now.isTaken = true;
      Object.assign(match, { now, result: result === "covers" && newGuardOn(match.check, now) ? "guarded" : result });
    }
  };
  const covering = (match: Match, among: readonly Made[] = [], isOpen = isFree): Made | undefined => {
    let guarded: Made | undefined;
    for (const made of among) {
      if (!isOpen(made) || compareClaims(match.check, made.check) !== "covers") continue;
      if (!newGuardOn(match.check, made)) return made;
      guarded ??= made;
    }
    return guarded;
  };
  const onSubject = (match: Match, all: Made[]): Made[] => bySubject(all).get(keyOf(match.check.subject)) ?? [];
  const isLive = ({ check }: Made): boolean => !check.off;
  // An assertion that is idle for one row of a table may well work for another.
  const liveOrigins = memoize(
    (all: Made[]) => new Set(all.flatMap(({ check }) => (check.off ? [] : [check.origin?.node]))),
  );
  const mayBeSwitchedOff = (match: Match, { isTaken, check }: Made): boolean =>
    !isTaken &&
    check.off !== undefined &&
    (!check.row || !liveOrigins(partnerOf(match)).has(check.origin?.node) || sharesWords(match.check, check));

  // Among equal claims, the one on the very same value after the same steps is the same check.
  for (const isAlike of [isSameCase, hasSameSubject, (): boolean => true]) {
    pass((match) => [
      covering(
        match,
        byClaim(partnerOf(match)).get(claimKey(match.check)),
        (made) => isFree(made) && isAlike(made.check, match.check),
      ),
      "covers",
    ]);
  }
  if (matches.every(({ result }) => result)) return matches;
  // A check that reads like an unmatched one of its own test is kept for that one, lest a looser match take it.
  const oldByWording = groupBy(
    matches.filter(({ result }) => !result),
    ({ check }) => wordingOf(check),
  );
  const isOpenTo = (match: Match, made: Made): boolean =>
    wordingOf(made.check) === wordingOf(match.check) ||
    claimKey(made.check) === claimKey(match.check) ||
    !oldByWording
      .get(wordingOf(made.check))
      ?.some(({ test, result }) => !result && pairing.touched.get(test) === made.test);
  const openOnSubject = (match: Match, all: Made[]): Made[] =>
    onSubject(match, all).filter((made) => isFree(made) && isOpenTo(match, made));
  pass((match) => [covering(match, openOnSubject(match, partnerOf(match))), "covers"]);
  pass((match) => [covering(match, openOnSubject(match, pool())), "covers"]);
  const isTwin =
    (match: Match) =>
    (made: Made): boolean =>
      isLive(made) && isSameCase(made.check, match.check) && implies(made.check, match.check);
  pass((match) => [covering(match, onSubject(match, pool()), isTwin(match)), "covers"]);
  pass((match) => [
    onSubject(match, partnerOf(match)).find(
      (made) => mayBeSwitchedOff(match, made) && compareClaims(match.check, made.check) === "covers",
    ),
    "off",
  ]);

  const leftovers = memoize((all: Made[]) => all.filter(isFree));
  // Rows are matched in order, so the candidates move down a long table with them.
  const nextFree = (all: Made[]): Made[] => {
    const from = Math.max(0, all.findIndex(isFree));
    return all.slice(from, from + MAX_CANDIDATES);
  };
  const near = (match: Match): Made[] => {
    const sources = [partnerOf(match), fresh()].map(leftovers);
    const alike = sources.flatMap((all) => byExpected(all).get(keyOf(match.check.expected)) ?? []);
    return [...new Set([...alike.filter(isFree).slice(0, MAX_CANDIDATES), ...sources.flatMap(nextFree)])].filter(
      (made) => isOpenTo(match, made),
    );
  };
  const inPartner = (match: Match): Made[] =>
    near(match).filter(({ test }) => test === pairing.touched.get(match.test));
  const coversPart = (claim: Claim, match: Match): Made | undefined =>
    [partnerOf(match), fresh()]
      .flatMap((all) => readingsOf(claim.subject).flatMap((key) => bySubject(all).get(key) ?? []))
      .find(
        (made) =>
          isLive(made) &&
          !(made.check.relation === "close" && match.check.relation === "close") &&
          compareClaims(claim, made.check) === "covers",
      ) ?? coversAllParts(claim, match);
  const coversAllParts = (claim: Claim, match: Match): Made | undefined => {
    const found = partsOfClaim(claim).map((part) => coversPart(part, match));
    if (found.includes(undefined)) return undefined;
    for (const made of found) if (made) made.isTaken = true;
    return found[0];
  };
  pass((match) => [coversAllParts(match.check, match), "covers"]);
  const throughParts = (match: Match, made: Made): ReturnType<typeof compareThroughParts> =>
    keyOf(made.check.subject) === keyOf(match.check.subject) ? undefined : compareThroughParts(match.check, made.check);
  pass((match) => [
    near(match).find((made) => throughParts(match, made) === "covers") ??
      partnerOf(match)
        .slice(0, MAX_CANDIDATES)
        .find((made) => isLive(made) && throughParts(match, made) && impliesThroughParts(made.check, match.check)),
    "covers",
  ]);
  const loosely = (
    least: Likeness,
    candidates: (match: Match) => Made[],
    accepts: (result: Match["result"]) => boolean,
  ): void =>
    pass((match) => {
      for (const made of alikeFirst(match, candidates(match).filter(isFree))) {
        const found = compareLoosely(match, made, code);
        if (found.likeness >= least && accepts(found.result)) return [made, found.result];
      }
      return undefined;
    });
  // An assertion that reads as it did is the same one, whatever has changed in its set-up.
  const byWording = memoize((all: Made[]) => groupBy(all, ({ check }) => wordingOf(check)));

  const sameWording = (match: Match): Made[] => {
    const wording = wordingOf(match.check);
    const [open, rivals] = [byWording(partnerOf(match)).get(wording) ?? [], oldByWording.get(wording) ?? []];
    if (open.length > MAX_CANDIDATES) return [];
    const [free, own] = [open.filter(isFree), rivals.filter(({ test, result }) => test === match.test && !result)];
    if (free.length === 1 && own.length === 1) return free;
    // In a table, it is the same one on a row that reads as it did.
    const row = match.check.row?.node.text();
    const onRow = row ? free.filter(({ check }) => check.row?.node.text() === row) : [];
    return onRow.length === 1 ? onRow : [];
  };
  loosely(4, sameWording, (result) => result === "covers");
  // Random inputs were never the same twice, so the same assertion on chosen ones loses no case.
  pass((match) => [
    isRandom(match.check)
      ? byWording(partnerOf(match))
          .get(wordingOf(match.check))
          ?.find((made) => isLive(made) && made.check.origin?.node.text() === match.check.origin?.node.text())
      : undefined,
    "covers",
  ]);
  pass((match) => [
    isRecovery(match.check)
      ? inPartner(match).find((made) => isFree(made) && isAnyThrow(made.check))
      : isAnyThrow(match.check)
        ? inPartner(match).find((made) => isFree(made) && isRecovery(made.check))
        : undefined,
    "covers",
  ]);
  loosely(4, near, (result) => result === "covers");

  const untouched = once(() => groupBy(pairing.untouched.values(), ({ site }) => site.path));
  const namesakes = once(() => groupBy(pairing.untouched.values(), ({ title }) => title));
  const neighbours = ({ site, title }: Test): Test[] => [
    ...(namesakes().get(title) ?? []),
    ...(untouched().get(site.path) ?? []),
  ];
  pass((match) => [twinAmong(neighbours(match.test), match, madeBy), "covers"]);
  loosely(2, sameWording, () => true);
  pass((match) => {
    const [made] = alikeFirst(match, openOnSubject(match, partnerOf(match)));
    return made && [made, compareLoosely(match, made, code).result];
  });
  pass((match) => [
    onSubject(match, fresh()).find(
      (made) => !made.isTaken && made.check.off && compareClaims(match.check, made.check) === "covers",
    ),
    "off",
  ]);
  loosely(3, near, (result) => result === "covers");
  loosely(
    1,
    (match) =>
      inPartner(match).filter(
        (made) => keyOf(made.check.expected) === keyOf(match.check.expected) && !throughParts(match, made),
      ),
    (result) => result === "covers",
  );
  pass((match) => {
    const made = inPartner(match).find((candidate) => isFree(candidate) && throughParts(match, candidate));
    return made && [made, throughParts(match, made)];
  });
  loosely(3, inPartner, () => true);
  loosely(1, inPartner, (result) => result === "covers" || result === "other-input");
  loosely(2, near, (result) => result === "covers");
  pass((match) => [
    partnerOf(match).find((made) => mayBeSwitchedOff(match, made) && isNewlyOff(made.check, match.test)),
    "off",
  ]);
  loosely(2, inPartner, () => true);
  // The assertion is still there, and now looks at something else.
  pass((match) => [
    sameWording(match).find(
      (made) =>
        isFree(made) &&
        !isConstant(made.check.subject) &&
        made.check.site?.node.text() === match.check.site?.node.text(),
    ),
    "other-input",
  ]);
  pass((match) => [newFailureFor(match, partnerOf(match), matches, code), "different"]);
  // What is left of a check, such as an error's type without its message, may have been taken by another.
  pass((match) => [
    partnerOf(match)
      .slice(0, MAX_CANDIDATES)
      .find((made) => isLive(made) && isRemnant(match, made, matches)),
    "weaker",
  ]);
  return matches;
}

function claimKey({ subject, relation, isNegated, expected, name }: Claim): string {
  return `${keyOf(subject)} ${isNegated ? "not " : ""}${name ?? relation} ${keyOf(expected)}`;
}

/** Go's `recover() != nil`, which says that the test's call panics without naming it. */
function isRecovery({ subject, expected, isNegated }: Claim): boolean {
  return isNegated === true && keyOf(subject) === "recover(|)" && keyOf(expected) === "nil";
}

function isRandom({ subject }: Claim): boolean {
  return callsIn(subject).some((name) =>
    /^(?:rand(?:om|int|range|n)?|uniform|Intn|gen_range|next(?:Int|Long|Double))$/.test(name),
  );
}

function isAnyThrow({ relation, expected, isNegated }: Claim): boolean {
  return relation === "throws" && !expected && !isNegated;
}

/** A field may be read as such, or through a method of its name. */
function readingsOf(subject: Expr): string[] {
  return [keyOf(subject), ...(subject.kind === "member" ? [keyOf(call(subject, []))] : [])];
}

/** What took the place of a check on an error, where the code now fails in another way or no longer does. */
function newFailureFor(
  { check, test }: Match,
  made: readonly Made[],
  matches: readonly Match[],
  code: CodeChanges,
): Made | undefined {
  if (!isAboutError(check.subject) && !isOp(check.subject, "message")) return undefined;
  const flipped = matches.find(
    (other) =>
      other.test === test &&
      other.result === "different" &&
      other.check.relation === "throws" &&
      includes(check.subject, other.check.subject),
  );
  if (flipped && flipped.now?.check.relation !== "throws") return flipped.now;
  return made.find(
    ({ check: { off, relation, expected, subject } }) =>
      !off &&
      (relation === "throws" || relation === "type") &&
      headOf(subject) === headOf(check.subject) &&
      code.hasGainedWord(lastName(expected)),
  );
}

/** Whether the new assertion has every word of the old one's first line. */
function sharesWords(before: Check, after: Check): boolean {
  const wordsOf = ({ origin }: Check): string[] => origin?.node.text().split("\n", 1)[0]?.match(/\w+/g) ?? [];
  return wordsOf(before).every((word) => wordsOf(after).includes(word));
}

function alikeFirst({ check }: Match, candidates: Made[]): Made[] {
  const likeness = ({ check: other }: Made): number =>
    Number(other.relation === check.relation) * (1 + Number(!other.isNegated === !check.isNegated));
  return candidates.sort((one, other) => likeness(other) - likeness(one));
}

const wordings = new WeakMap<Check, string>();

/** The text of a check's statement and assertion, without spacing and literals. */
function wordingOf(check: Check): string {
  const { site, origin, relation, isNegated } = check;
  const wording =
    wordings.get(check) ??
    `${relation} ${!isNegated} ${site?.node.text()} ${origin?.node.text()}`.replace(
      /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\b\d+|\s/g,
      "",
    );
  wordings.set(check, wording);
  return wording;
}

function isSameCase(one: Check, other: Check): boolean {
  return one.trail === other.trail && hasSameSubject(one, other);
}

function hasSameSubject(one: Check, other: Check): boolean {
  return typedKeyOf(one.subject) === typedKeyOf(other.subject);
}

function liveChecks(test: Test): Check[] {
  return distinct(test.outcome().checks.filter(({ off }) => !off));
}

/** A check that is repeated with nothing done in between counts once. */
function distinct(checks: readonly Check[]): Check[] {
  const spell = (check: Check): string =>
    [
      claimKey(check),
      check.tolerance,
      check.strictness,
      check.trail,
      typedKeyOf(check.subject),
      check.off?.why,
      check.guards.map(({ condition }) => keyOf(condition)),
    ].join(" ");
  return [...new Map(checks.map((check) => [spell(check), check])).values()];
}

const offKeys = new WeakMap<Test, Set<string>>();

function isNewlyOff(check: Check, before: Test): boolean {
  const spell = (made: Check): string => `${made.off?.why} ${made.origin?.node.text()}`;
  const known = offKeys.get(before) ?? new Set(before.outcome().checks.map(spell));
  offKeys.set(before, known);
  // The branches that a table's row does not take are dead too, but their conditions were not made constant.
  return (check.off?.why !== "dead-branch" || check.subject.kind === "lit") && !known.has(spell(check));
}

/** The same check after the same steps, in a test that the change left alone. */
function twinAmong(tests: readonly Test[], { check }: Match, madeBy: (test: Test) => Made[]): Made | undefined {
  const line = check.site?.node.text().replace(/\s|;$/g, "") ?? "";
  const key = claimKey(check);
  // Reading every test would cost too much, and a twin is nearly always a copy.
  const likely = tests.filter((test) => squeezed(test).includes(line)).slice(0, MAX_CANDIDATES);
  return likely
    .flatMap(madeBy)
    .find((made) => !made.check.off && isSameCase(made.check, check) && claimKey(made.check) === key);
}

const squeezedTexts = new WeakMap<Test, string>();

function squeezed(test: Test): string {
  const text = squeezedTexts.get(test) ?? test.site.node.text().replace(/\s/g, "");
  squeezedTexts.set(test, text);
  return text;
}

/** Whether the assertion that made a lost check also made one that `made` stands for. */
function isRemnant({ check, test }: Match, made: Made, matches: readonly Match[]): boolean {
  if (!check.origin || (made.check.relation !== "throws" && made.check.name !== "change")) return false;
  return matches.some((other) => other.test === test && other.now === made && other.check.origin === check.origin);
}
