import { STRICTNESS } from "../../../test-model/conditions.ts";
import { ABSENT, realOf, truthOf } from "../../../test-model/fold.ts";
import { type Expr, isOp, lit, numberOf, stringOf } from "../../../test-model/ir.ts";
import type { Claim, Relation } from "../../../test-model/types.ts";
import { isConstant, keyOf, keysWithin, lastName, literalsIn, within } from "../../../test-model/values.ts";
import { type Fit, fitOf } from "./expected-values.ts";
import { includes } from "./subjects.ts";

/** How much a relation pins down. */
const RANKS: Record<Relation, number> = {
  equal: 10,
  close: 9,
  "same-items": 8,
  "called-with": 7,
  snapshot: 7,
  subset: 6,
  starts: 5,
  ends: 5,
  matches: 5,
  contains: 5,
  other: 5,
  throws: 5,
  "one-of": 4,
  less: 3,
  "at-most": 3,
  greater: 3,
  "at-least": 3,
  type: 3,
  called: 2,
  truthy: 2,
  either: 1,
};

export function rankOf({ relation, isNegated }: Claim): number {
  return isNegated && relation !== "truthy" && relation !== "called" ? 1 : RANKS[relation];
}

/** How `after` stands to `before`, taking their subjects to be one. */
export function compareClaims(before: Claim, after: Claim): Fit {
  const fit = compareStrengths(before, after);
  return fit === "weaker" && statesSomethingElse(before, after) ? "different" : fit;
}

/** A looser claim that does not follow from the old one is an opposite or another claim, and no weakening of it. */
function statesSomethingElse(before: Claim, after: Claim): boolean {
  const { relation, expected, isNegated } = before;
  // Where one subject is worked out from the other, their values cannot be held against each other.
  const isDerived = includes(after.subject, before.subject) !== includes(before.subject, after.subject);
  if (!expected || isDerived) return false;
  const isText = (claim: Claim): boolean => /^(?:contains|starts|ends|matches)$/.test(claim.relation);
  if (isText(before) && isText(after) && !isNegated !== !after.isNegated) return true;
  if (isNegated || relation === after.relation) return false;
  // The old expected value is one that the old claim accepts.
  const isWitness = relation === "equal" || relation === "close" || (isText(before) && isText(after));
  const holds = isWitness && relation !== "matches" ? holdsFor(after, expected) : undefined;
  if (holds !== undefined) return holds === Boolean(after.isNegated);
  return isText(before) && isText(after) && isOp(after.expected, "template", "+");
}

function compareStrengths(before: Claim, after: Claim): Fit {
  const isNegated = Boolean(before.isNegated);
  if (before.relation === after.relation) {
    if (isNegated === Boolean(after.isNegated))
      return isNegated ? compareDenials(before, after) : compareAlike(before, after);
    if (keyOf(before.expected) === keyOf(after.expected) || before.relation === "throws") return "different";
  }
  if (before.relation === "called" && isNegated && after.relation === "called-with" && !after.isNegated)
    return "different";
  // The wrong answer has a type too.
  if (
    before.relation === "truthy" &&
    after.relation === "type" &&
    (isNegated || keyOf(after.expected).toLowerCase().includes("bool"))
  )
    return "weaker";
  // What a value is, or what else it holds, says nothing of what it must not hold.
  if (
    isNegated &&
    (before.relation === "contains" || before.relation === "matches") &&
    !after.isNegated &&
    (after.relation === "type" || after.relation === "contains")
  )
    return "weaker";
  if (before.relation === "throws" || after.relation === "throws") {
    if (before.relation === "throws" && isNegated) return after.relation === "throws" ? "different" : "covers";
    return rankOf(after) <= 2 && before.relation !== "throws" ? "weaker" : "different";
  }
  if (after.relation === "equal" && !after.isNegated && after.expected) {
    if (isLoose(after.expected)) return rankOf(before) > 3 ? "weaker" : "covers";
    return holdsFor(before, after.expected) === isNegated ? "different" : "covers";
  }
  if (before.relation === "equal" && !isNegated) return fromEquality(before, after);
  if (isBound(before) && isBound(after)) return compareBounds(before, after);
  if (isBound(before) && after.relation === "close" && !isNegligible(after)) {
    const edges = [-1, 1].map((sign) => (numberOf(after.expected) ?? Number.NaN) + sign * (after.tolerance ?? 0));
    const fails = (edge: number): boolean => holdsFor(before, lit(Number(edge.toPrecision(12)))) === false;
    return edges.some((edge) => !Number.isNaN(edge) && fails(edge)) ? "weaker" : "covers";
  }
  if (before.relation === "other" || after.relation === "other")
    return rankOf(after) <= 2 && rankOf(before) > 2 ? "weaker" : "covers";
  const [was, now] = [rankOf(before), rankOf(after)];
  if (was !== now) return now > was ? "covers" : "weaker";
  if (after.relation === "matches" && was === 5) return compareWithPattern(before.expected, after.expected);
  return before.relation === "contains"
    ? compareTexts(before.expected, after.expected)
    : now === 5 && after.relation === "contains"
      ? "weaker"
      : "different";
}

/** Whether `after` surely says all that `before` does. Only then does a check that was there already make another needless. */
export function implies(after: Claim, before: Claim): boolean {
  if (compareClaims(before, after) !== "covers") return false;
  if (before.relation === after.relation && Boolean(before.isNegated) === Boolean(after.isNegated))
    return before.name === after.name;
  if (isPresence(before)) return !after.isNegated && after.relation !== "other";
  if (after.relation !== "equal" || after.isNegated || !after.expected) return isBound(before) && isBound(after);
  return holdsFor(before, after.expected) === !before.isNegated;
}

/** It only says that there is a value. */
export function isPresence({ relation, isNegated, expected }: Claim): boolean {
  return relation === "truthy"
    ? !isNegated
    : isNegated === true && (relation === "throws" || keyOf(expected) === "nil");
}

function isLoose(expected: Expr): boolean {
  return fitOf(lit(0), expected) === "weaker" && expected.kind !== "dict" && expected.kind !== "list";
}

const SOUNDS_LOOSE =
  /any|subset|least|most|ignor|greater|less|similar|approx|close|sequence|contain|include|start|end_?with|satisf|respond|type|size|length|^all$/i;

function fromEquality(before: Claim, after: Claim): Fit {
  const isSameValue = keyOf(before.expected) === keyOf(after.expected);
  // A callback's error is null or an object.
  if (
    after.relation === "truthy" &&
    after.isNegated &&
    keyOf(before.expected) === "nil" &&
    isOp(before.subject, "argument")
  )
    return "covers";
  // RSpec's `be_open` is the usual way to ask a predicate for its answer.
  if (after.relation === "truthy" && after.strictness && keyOf(before.expected) === String(!after.isNegated))
    return "covers";
  if (after.isNegated) return "weaker";
  // Go's `errors.Is` is the usual way to compare with a sentinel error.
  if (
    after.relation === "type" &&
    isSameValue &&
    (before.expected?.kind === "name" || before.expected?.kind === "member")
  )
    return "covers";
  // There was to be nothing, such as no error, and now there must be something.
  if (
    keyOf(before.expected) === "nil" &&
    after.relation === "type" &&
    !/None|Nil|Object|object/.test(keyOf(after.expected))
  )
    return "different";
  if (after.relation === "close")
    return isSameValue && isNegligible(after) ? "covers" : isNegligible(after) ? "different" : "weaker";
  // A thrown error's message is matched by its text in most libraries.
  if (
    after.relation === "contains" &&
    isOp(before.subject, "message") &&
    isSameValue &&
    isOp(before.subject.args[0], "error")
  )
    return "covers";
  // A matcher that the tables lack is taken at its word, if it is given the value that was expected.
  if (after.relation === "other" && !SOUNDS_LOOSE.test(after.name ?? "")) {
    const inputs = new Set(keysWithin(before.subject));
    const given = new Set([
      ...keysWithin(after.expected),
      ...keysWithin(after.subject).filter((key) => !inputs.has(key)),
    ]);
    const values = within(before.expected).filter(({ kind }) => kind === "lit");
    const isGiven =
      given.has(keyOf(before.expected)) || (values.length > 0 && values.every((value) => given.has(keyOf(value))));
    return isGiven ? "covers" : "weaker";
  }
  const isSingle = after.relation === "same-items" && isSameValue && literalsIn(before.expected).length <= 1;
  return isSingle ? "covers" : "weaker";
}

/** A tolerance that only allows for the rounding of floats. */
function isNegligible({ tolerance = Number.NaN, expected }: Claim): boolean {
  return tolerance <= 1.000001e-6 * Math.max(1, Math.abs(numberOf(expected) ?? 1));
}

function compareAlike(before: Claim, after: Claim): Fit {
  const [was, now] = [before.expected, after.expected];
  switch (before.relation) {
    case "equal": {
      const fit = fitOf(was, now);
      return fit === "covers" && isLessStrict(before, after) ? "weaker" : fit;
    }
    case "close": {
      const [old = 0, given = 0] = [before.tolerance, after.tolerance];
      if (given > old * 1.01 && !isNegligible(after)) return "weaker";
      const shift = Math.abs((realOf(was) ?? Number.NaN) - (realOf(now) ?? Number.NaN));
      return shift + given <= old ? "covers" : fitOf(was, now);
    }
    case "snapshot":
      return (after.tolerance ?? 0) > (before.tolerance ?? 0) ? "weaker" : "covers";
    case "throws":
    case "type":
      return compareTypes(was, now);
    case "contains":
    case "starts":
    case "ends":
      return compareTexts(was, now);
    case "matches":
      return comparePatterns(was, now);
    case "one-of":
      return isAmong(now, was) ? "covers" : isAmong(was, now) ? "weaker" : "different";
    case "same-items":
      return isAmong(now, was) && isAmong(was, now) && literalsIn(was).length === literalsIn(now).length
        ? "covers"
        : fitOf(was, now);
    case "subset":
      return fitOf(was, now, true);
    case "other":
      return before.name === after.name || literalsIn(was).length > 0 ? compareArguments(was, now) : "different";
    default:
      return isBound(before) ? compareBounds(before, after) : fitOf(was, now);
  }
}

/** An unknown matcher given fewer arguments checks less. */
function compareArguments(was: Expr | undefined, now: Expr | undefined): Fit {
  if (was?.kind !== "list" || now?.kind !== "list" || was.items.length === now.items.length) return fitOf(was, now);
  return isAmong(was, now) ? "covers" : isAmong(now, was) ? "weaker" : "different";
}

/** Denying less is weaker, so the order of their expected values is reversed. */
function compareDenials(before: Claim, after: Claim): Fit {
  // An empty Optional is not null either.
  if (before.expected === ABSENT && after.expected !== ABSENT) return "weaker";
  if (keyOf(before.expected) === keyOf(after.expected)) return "covers";
  if (before.relation === "equal" || before.relation === "other") return fitOf(before.expected, after.expected);
  return compareAlike(after, before);
}

function isLessStrict(
  { strictness: was = STRICTNESS.usual, expected }: Claim,
  { strictness: now = STRICTNESS.usual }: Claim,
): boolean {
  if (was - now < 1 || !expected) return false;
  if (now === STRICTNESS.loose) return true;
  // For a plain value, being the same and being equal are one; a value that is written out is never the same.
  return was === STRICTNESS.identity ? !isConstant(expected) && expected.kind === "call" : expected.kind !== "lit";
}

const BROAD_TYPES = [
  "Object object Any any Throwable BaseException",
  "Exception",
  "Error StandardError RuntimeException error Warning",
];

function compareTypes(was: Expr | undefined, now: Expr | undefined): Fit {
  const breadth = (type: Expr | undefined): number => {
    const at = BROAD_TYPES.findIndex((names) => names.split(" ").includes(lastName(type) || (stringOf(type) ?? "")));
    return !type ? 1 : at === -1 ? 0 : BROAD_TYPES.length - at;
  };
  const names = (type: Expr | undefined): string[] =>
    // `typeof` and chai name a type in lower case.
    (type?.kind === "list" ? type.items : [type]).map((item) =>
      (lastName(item) || (stringOf(item) ?? keyOf(item))).toLowerCase(),
    );
  const [old, given] = [names(was), names(now)];
  if (given.every((name) => old.includes(name))) return "covers";
  if (old.every((name) => given.includes(name)) || (breadth(now) > breadth(was) && was)) return "weaker";
  return breadth(was) > 0 ? "covers" : "different";
}

function compareTexts(was: Expr | undefined, now: Expr | undefined): Fit {
  const [old, given] = [stringOf(was), stringOf(now)];
  if (old === undefined || given === undefined) return fitOf(was, now);
  return given.includes(old) ? "covers" : old.includes(given) ? "weaker" : "different";
}

/** A text that had to be there, and the pattern that stands in its place. */
function compareWithPattern(was: Expr | undefined, now: Expr | undefined): Fit {
  const [pattern, flags] = literalsIn(now).map(String);
  const text = stringOf(was);
  if (text === undefined || pattern === undefined) return fitOf(was, now);
  const isKept = pattern.replace(/\\(\W)/g, "$1").includes(text) && !/(?<!\\)\|/.test(pattern) && !flags?.includes("i");
  return isKept ? "covers" : "weaker";
}

function comparePatterns(was: Expr | undefined, now: Expr | undefined): Fit {
  if (isOp(now, "template", "+")) return fitOf(was, now);
  const [old, given] = [was, now].map((value) => literalsIn(value).join("/").replace(/\/$/, ""));
  if (old === undefined || given === undefined || old === given) return "covers";
  const wildcards = (pattern: string): number =>
    pattern.replace(/\\\W/g, "").match(/[.*+?|]|\\[wsSdD]|\/\w*i/g)?.length ?? 0;
  if (given.includes(old) && !/\|/.test(given.replace(old, "")) && !given.endsWith("/i")) return "covers";
  return old.includes(given) || wildcards(given) > wildcards(old) ? "weaker" : "different";
}

function isAmong(some: Expr | undefined, all: Expr | undefined): boolean {
  if (some?.kind !== "list" || all?.kind !== "list") return keyOf(some) === keyOf(all);
  const known = new Set(all.items.map(keyOf));
  return some.items.every((item) => known.has(keyOf(item)));
}

const BOUNDS: Partial<Record<Relation, { sign: number; isOpen: boolean }>> = {
  greater: { sign: 1, isOpen: true },
  "at-least": { sign: 1, isOpen: false },
  less: { sign: -1, isOpen: true },
  "at-most": { sign: -1, isOpen: false },
};

function isBound({ relation }: Claim): boolean {
  return relation in BOUNDS;
}

function compareBounds(before: Claim, after: Claim): Fit {
  const [was, now] = [BOUNDS[before.relation], BOUNDS[after.relation]];
  if (!was || !now || was.sign !== now.sign) return "different";
  const [old, given] = [numberOf(before.expected), numberOf(after.expected)];
  const gain =
    old !== undefined && given !== undefined
      ? (given - old) * was.sign
      : fitOf(before.expected, after.expected) === "covers"
        ? 0
        : undefined;
  if (gain === undefined) return "different";
  // For whole numbers, `>= 1` is `> 0`.
  if (gain === -1 && now.isOpen && !was.isOpen && Number.isInteger(old)) return "covers";
  return gain > 0 || (gain === 0 && (now.isOpen || !was.isOpen)) ? "covers" : "weaker";
}

/** What languages call the type of a value that is written out. */
function typeNamesOf(value: Expr): RegExp | undefined {
  if (value.kind === "list") return /^(?:array|list)$/i;
  if (value.kind === "dict") return /^(?:object|dict|hash)$/i;
  if (stringOf(value) !== undefined) return /^str(?:ing)?$/i;
  if (numberOf(value) !== undefined) return /^(?:number|numeric)$/i;
  return truthOf(value) === undefined || keyOf(value) === "nil" ? undefined : /^bool(?:ean)?$/i;
}

/** Whether a claim, leaving its negation aside, is true of a known value. Undefined where that cannot be told. */
function holdsFor(claim: Claim, value: Expr): boolean | undefined {
  const { relation, expected } = claim;
  if (!isConstant(value)) return undefined;
  const [number, limit, text, part] = [numberOf(value), numberOf(expected), stringOf(value), stringOf(expected)];
  if (relation === "truthy") return truthOf(value);
  if (relation === "equal") return keyOf(value) === keyOf(expected);
  const types = relation === "type" ? typeNamesOf(value) : undefined;
  if (types) return types.test(lastName(expected) || (part ?? "")) || undefined;
  // Nothing has no type, parts or size.
  if (keyOf(value) === "nil" && /^(?:type|contains|starts|ends|matches|less|greater|at-least|at-most)$/.test(relation))
    return /None|Nil/.test(keyOf(expected));
  if (relation === "subset") return value.kind === "dict" ? fitOf(expected, value, true) === "covers" : undefined;
  if (relation === "same-items") return isAmong(expected, value) && isAmong(value, expected);
  if (relation === "contains" && value.kind === "list" && expected && isConstant(expected))
    return value.items.some((item) => keyOf(item) === keyOf(expected));
  if (text !== undefined && part !== undefined && /^(?:contains|starts|ends)$/.test(relation))
    return text.includes(part);
  if (number === undefined || limit === undefined) return undefined;
  if (relation === "close") return !(Math.abs(number - limit) > (claim.tolerance ?? 0));
  const bound = BOUNDS[relation];
  return bound && ((number - limit) * bound.sign > 0 || (number === limit && !bound.isOpen));
}
