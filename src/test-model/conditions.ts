import { spread } from "./builtins.ts";
import type { Dialect } from "./dialect.ts";
import { ABSENT, isReadBack, lengthOf, not, realOf, truthOf } from "./fold.ts";
import { type Call, call, type Expr, isOp, type List, list, lit, member, name, numberOf, op, stringOf } from "./ir.ts";
import type { Claim, Relation } from "./types.ts";
import { isConstant, keyOf, lastName, option, positional, within } from "./values.ts";

export const STRICTNESS = { loose: 0, usual: 1, deep: 1.5, strict: 2, identity: 2.4 };

const ORDERINGS: Record<string, Relation> = { "<": "less", "<=": "at-most", ">": "greater", ">=": "at-least" };
const MIRRORED: Partial<Record<Relation, Relation>> = {
  less: "greater",
  greater: "less",
  "at-most": "at-least",
  "at-least": "at-most",
};
const OPPOSITE: Partial<Record<Relation, Relation>> = {
  less: "at-least",
  "at-least": "less",
  greater: "at-most",
  "at-most": "greater",
};

/** What it says that `condition` is true, or false. */
export function claimsOf(condition: Expr, holds: boolean, dialect: Pick<Dialect, "isTyped">): Claim[] {
  if (isOp(condition, "not")) return claimsOf(condition.args[0], !holds, dialect);
  if (isOp(condition, "and", "or")) {
    if ((condition.op === "and") === holds) return condition.args.flatMap((part) => claimsOf(part, holds, dialect));
    const choices = condition.args.map((part) => (holds ? part : not(part)));
    return choices.some(truthOf) ? settled() : [{ subject: list(choices), relation: "either" }];
  }
  const inner =
    condition.kind === "call" && /^(?:all|bool|Boolean)$/.test(lastName(condition)) ? condition.args[0] : undefined;
  if (inner && lastName(condition) !== "all") return claimsOf(inner, holds, dialect);
  if (holds && inner?.kind === "list") return inner.items.flatMap((item) => claimsOf(item, true, dialect));
  const wanted = holds && condition.kind === "call" && lastName(condition) === "containsAll" && condition.args[0];
  if (wanted && wanted.kind === "list" && condition.callee.kind === "member")
    return containsEach(condition.callee.of, wanted.items);
  const claim = comparisonIn(condition) ?? searchIn(condition) ?? { subject: condition, relation: "truthy" };
  return normalised({ ...claim, isNegated: holds === Boolean(claim.isNegated) }, dialect);
}

/** `any(text in line for line in lines)` says that the lines hold the text. */
function searchIn(condition: Expr): Claim | undefined {
  const [items] = condition.kind === "call" && isBuiltin(condition.callee, "any") ? condition.args : [];
  const test = isOp(items, "map") && items.args[1] ? comparisonIn(items.args[1]) : undefined;
  const isSearch =
    test?.expected && isConstant(test.expected) && !test.isNegated && /^(?:equal|contains)$/.test(test.relation);
  return isSearch ? { subject: test.subject, relation: "contains", expected: test.expected } : undefined;
}

export function containsEach(subject: Expr, items: readonly Expr[]): Claim[] {
  return items.length > 0 ? items.map((expected) => ({ subject, relation: "contains", expected })) : settled();
}

function settled(): Claim[] {
  return [{ subject: lit(true), relation: "truthy" }];
}

function comparisonIn(condition: Expr): Claim | undefined {
  if (condition.kind === "call") return predicateIn(condition);
  if (condition.kind !== "op") return undefined;
  const [left, right] = condition.args;
  if (left && condition.op === "threw") return { subject: left, relation: "throws", expected: right };
  if (!left || !right) return undefined;
  const ordering = ORDERINGS[condition.op];
  if (ordering) return { subject: left, relation: ordering, expected: right };
  switch (condition.op) {
    case "==":
    case "!=":
      return { ...equal(left, right, STRICTNESS.deep), isNegated: condition.op === "!=" };
    case "~=":
    case "!~=":
      return { ...equal(left, right, STRICTNESS.loose), isNegated: condition.op === "!~=" };
    case "is":
      return equal(left, right, STRICTNESS.identity);
    case "in":
    case "key-in":
      return { subject: right, relation: "contains", expected: left };
    case "instanceof":
      return { subject: left, relation: "type", expected: right };
    case "=~":
      return { subject: left, relation: "matches", expected: right };
    default:
      return undefined;
  }
}

export function equal(subject: Expr, expected: Expr, strictness = STRICTNESS.usual): Claim {
  return { subject, relation: "equal", expected, strictness };
}

type Predicate = (subject: Expr, other: Expr | undefined, args: readonly Expr[]) => Claim | undefined;

const related =
  (relation: Relation): Predicate =>
  (subject, expected): Claim | undefined =>
    expected && { subject, relation, expected };

const lowered = (text: Expr): Expr => call(member(text, "lower"), []);

/** Standard functions and methods that compare, with the receiver taken as the first argument. */
const PREDICATES = spread<Predicate>({
  "equals Equal DeepEqual eql? eq isDeepStrictEqual isEqual deepEquals": (subject, other) =>
    other && equal(subject, other),
  "equalsIgnoreCase EqualFold eq_ignore_ascii_case": (subject, other) =>
    other && (isConstant(subject) ? equal(lowered(other), subject) : equal(lowered(subject), other)),
  "contains Contains includes include? has containsKey contains_key key? has_key?": related("contains"),
  "startsWith startswith starts_with start_with? HasPrefix": related("starts"),
  "endsWith endswith ends_with end_with? HasSuffix": related("ends"),
  "isinstance is_a? kind_of? instance_of? Is As": related("type"),
  "match? matches": (subject, expected) =>
    expected && isConstant(expected) && stringOf(subject) === undefined && expected.kind !== "dict"
      ? { subject, relation: "matches", expected }
      : undefined,
  "test MatchString is_match search": (pattern, subject) =>
    subject && { subject, relation: "matches", expected: pattern },
  "isEmpty is_empty empty?": (subject) => equal(lengthOf(subject), lit(0)),
  "nil? is_none": (subject) => equal(subject, lit(null)),
  is_some: (subject) => ({ ...equal(subject, lit(null)), isNegated: true }),
  isPresent: (subject) => ({ ...equal(subject, ABSENT), isNegated: true }),
  "zero?": (subject) => equal(subject, lit(0)),
  "positive?": (subject) => ({ subject, relation: "greater", expected: lit(0) }),
  "negative?": (subject) => ({ subject, relation: "less", expected: lit(0) }),
  "isNaN isnan IsNaN is_nan nan?": (subject) => equal(subject, name("NaN")),
  isArray: (subject) => ({ subject, relation: "type", expected: name("Array") }),
  is_ok: (subject) => ({ subject, relation: "throws", isNegated: true }),
  is_err: (subject) => ({ subject, relation: "throws" }),
  isclose: (subject, expected, args) =>
    expected && { subject, relation: "close", expected, tolerance: toleranceIn(expected, args, 1e-9) },
});

function predicateIn({ callee, args }: Call): Claim | undefined {
  const isStatic =
    callee.kind !== "member" ||
    /^(?:Objects|Arrays?|Number|Double|util|_|math|np|numpy|strings|reflect|errors|slices|maps|bytes|cmp)$/.test(
      keyOf(callee.of),
    );
  const [subject, other] = positional(isStatic ? args : [callee.of, ...args]);
  // A function of the project may share a standard name.
  if (callee.kind === "name" && /^\.|^crate|^super/.test(callee.module ?? "")) return undefined;
  return subject && PREDICATES.get(lastName(callee))?.(subject, other, args);
}

/** The absolute tolerance that `rel` and `abs` options give. */
function toleranceIn(expected: Expr, args: readonly Expr[], usual: number): number {
  const [relative, absolute] = [option(args, "rel", "rel_tol", "rtol"), option(args, "abs", "abs_tol", "atol")];
  const size = Math.abs(realOf(expected) ?? 1);
  const share = relative ? (numberOf(relative) ?? Number.NaN) : absolute ? 0 : usual;
  return Math.max(share * size, absolute ? (numberOf(absolute) ?? Number.NaN) : 0);
}

/** The one form of a claim that can be spelled in several ways. */
export function normalised(claim: Claim, dialect: Pick<Dialect, "isTyped">): Claim[] {
  const { subject, relation, expected, isNegated } = claim;
  const again = (changes: Partial<Claim>): Claim[] => normalised({ ...claim, ...changes }, dialect);
  if (relation === "truthy" && isOp(subject, "length")) return [{ ...equal(subject, lit(0)), isNegated: !isNegated }];
  if (relation === "truthy" && subject.kind === "member" && subject.name === "called")
    return [{ subject: subject.of, relation: "called", isNegated }];
  if (!expected) return [claim];
  const mirrored = relation === "equal" || relation === "close" ? relation : MIRRORED[relation];
  if (mirrored && expectedness(subject) > expectedness(expected))
    return again({ subject: expected, expected: subject, relation: mirrored });
  const opposite = OPPOSITE[relation];
  if (opposite && isNegated) return again({ relation: opposite, isNegated: false });
  const plainer = askedDirectly(claim, expected) ?? asymmetricClaims(claim, expected);
  if (plainer) return plainer.flatMap((own) => normalised(own, dialect));
  const difference = isOp(subject, "abs") ? subject.args[0] : undefined;
  if (isOp(difference, "-") && difference.args[1] && (relation === "less" || relation === "at-most"))
    return again({
      subject: difference.args[0],
      expected: difference.args[1],
      relation: "close",
      tolerance: numberOf(expected) ?? Number.NaN,
    });
  if (isOp(subject, "length") && opposite) {
    const least = (numberOf(expected) ?? Number.NaN) + Number(relation === "greater");
    if (relation === "greater" || relation === "at-least") {
      if (least <= 0) return settled();
      if (least === 1) return [{ ...equal(subject, lit(0)), isNegated: true }];
    } else if (numberOf(expected) === Number(relation === "less")) return [equal(subject, lit(0))];
  }
  if (relation === "equal" && isOp(subject, "error") && keyOf(expected) === "nil")
    return [{ subject: subject.args[0], relation: "throws", isNegated: !isNegated }];
  if (relation === "type" && isOp(subject, "error"))
    return [{ ...claim, subject: subject.args[0], relation: "throws" }];
  if (
    relation === "contains" &&
    subject.kind === "list" &&
    subject.items.length > 0 &&
    expectedness(subject) > expectedness(expected)
  )
    return [{ ...claim, subject: expected, expected: subject, relation: "one-of" }];
  const [low, high] = isOp(subject, "range") ? subject.args : [];
  if (relation === "contains" && low && high && !isNegated)
    return [
      { subject: expected, relation: "at-least", expected: low },
      { subject: expected, relation: "less", expected: high },
    ];
  const plain = relation === "matches" && plainText(expected);
  if (plain) return again(plain);
  if (relation === "contains" && stringOf(expected) === "" && !isNegated) return settled();
  if (relation !== "equal" && relation !== "close") return [claim];
  const isSame = subject === expected || (subject.kind === "lit" && keyOf(subject) === keyOf(expected));
  if (isSame && !isNegated && !isReadBack(subject, expected)) return settled();
  if (relation === "close") return claim.tolerance === 0 ? again({ relation: "equal", tolerance: undefined }) : [claim];
  if (
    subject.kind === "member" &&
    isOp(subject.of, "error") &&
    /^(?:name|type|constructor)$/.test(subject.name) &&
    /^[A-Z]\w*(?:Error|Exception)$/.test(lastName(expected) || (stringOf(expected) ?? "")) &&
    !isNegated
  )
    return [{ subject: subject.of.args[0], relation: "throws", expected }];
  const calls = isNegated ? undefined : callClaimsIn(subject, expected);
  if (calls) return calls;
  const [rounded, digits] = subject.kind === "call" && isBuiltin(subject.callee, "round") ? subject.args : [];
  if (rounded?.kind === "call" && numberOf(digits) !== undefined && numberOf(expected) !== undefined && !isNegated)
    return again({ subject: rounded, relation: "close", tolerance: 10 ** -(numberOf(digits) ?? 0) / 2 });
  // Several results that are compared at once.
  if (subject.kind === "list" && expected.kind === "list" && !isNegated && isGathered(subject, expected))
    return subject.items.flatMap((item, at) => again({ subject: item, expected: expected.items[at] }));
  if (expected.kind === "call" && lastName(expected) === "approx" && expected.args[0]) {
    const [value, relative] = positional(expected.args) as [Expr, Expr?];
    return again({
      relation: "close",
      expected: value,
      tolerance: toleranceIn(value, expected.args, numberOf(relative) ?? 1e-6),
    });
  }
  if (expected.kind === "lit" && typeof expected.value === "boolean") {
    const isCondition = isOp(subject, "not") || comparisonIn(subject) !== undefined;
    if (dialect.isTyped || isCondition) return claimsOf(subject, expected.value !== Boolean(isNegated), dialect);
  }
  if (isOp(expected, "ok") && !isNegated)
    return again({
      subject: isOp(subject, "ok") ? subject.args[0] : op("unwrap", subject),
      expected: expected.args[0],
    });
  if (expected.kind === "call" && lastName(expected) === "Err" && expected.args[0] && !isNegated)
    return again({ subject: op("unwrap-error", subject), expected: expected.args[0] });
  // cmp.Diff(want, got) == ""
  if (subject.kind === "call" && lastName(subject) === "Diff" && subject.args[1] && stringOf(expected) === "")
    return again({ subject: withOptions(subject.args[1], subject.args[2]), expected: subject.args[0] });
  const diff = isOp(subject, "length") && numberOf(expected) === 0 ? subject.args[0] : undefined;
  if (diff?.kind === "call" && lastName(diff) === "Diff") return again({ subject: diff, expected: lit("") });
  return [claim];
}

/** A claim on a value's type name, position, call count or match, as a claim on the value itself. */
function askedDirectly({ subject, relation, isNegated }: Claim, expected: Expr): Claim[] | undefined {
  const isEqual = relation === "equal";
  if (isEqual && isOp(subject, "typeof") && stringOf(expected) !== undefined)
    return stringOf(expected) === "undefined"
      ? [{ ...equal(subject.args[0], lit(null)), isNegated }]
      : [{ subject: subject.args[0], relation: "type", expected, isNegated }];
  if (isEqual && expected === ABSENT && !isNegated) return [equal(lengthOf(subject), lit(0))];
  if (isEqual && subject.kind === "member" && subject.name === "call_count" && numberOf(expected) === 0)
    return [{ subject: subject.of, relation: "called", isNegated: !isNegated }];
  if (subject.kind !== "call") return undefined;
  const { callee, args } = subject;
  if (callee.kind === "name" && callee.module === "re" && callee.name === "search" && isEqual)
    return keyOf(expected) === "nil" ? claimsOf(subject, Boolean(isNegated), {}) : undefined;
  if (callee.kind !== "member" || callee.name !== "indexOf" || args.length !== 1) return undefined;
  // Only this way round: on a class of the project, a position of -1 is a value like any other.
  const isFound =
    numberOf(expected) === -1
      ? relation === "greater" || (isEqual && isNegated)
      : relation === "at-least" && numberOf(expected) === 0;
  return isFound ? containsEach(callee.of, args) : undefined;
}

/** Jest's `toEqual(expect.stringContaining("a"))` is `toContain("a")`, and so on. */
function asymmetricClaims({ subject, relation, isNegated }: Claim, matcher: Expr): Claim[] | undefined {
  if (relation !== "equal" || isNegated || matcher.kind !== "call") return undefined;
  const [expected] = matcher.args;
  switch (expected && keyOf(matcher.callee)) {
    case "expect.any":
      return [{ subject, relation: "type", expected }];
    case "expect.stringContaining":
      return [{ subject, relation: "contains", expected }];
    case "expect.stringMatching":
      return [{ subject, relation: "matches", expected }];
    case "expect.objectContaining":
      return [{ subject, relation: "subset", expected }];
    case "expect.arrayContaining":
      return expected?.kind === "list" ? containsEach(subject, expected.items) : undefined;
    default:
      return undefined;
  }
}

function isBuiltin(callee: Expr, builtin: string): boolean {
  return callee.kind === "name" && callee.name === builtin && callee.module === undefined;
}

/** A value as go-cmp sees it through an option that leaves fields out. */
function withOptions(value: Expr, option: Expr | undefined): Expr {
  return option?.kind === "call" && lastName(option) === "IgnoreFields"
    ? call(member(value, "ignoringFields"), option.args)
    : value;
}

/** A mock's whole list of calls: `send.call_args_list`, or `send.mock.calls`. */
function callClaimsIn(subject: Expr, expected: Expr): Claim[] | undefined {
  if (subject.kind !== "member" || expected.kind !== "list") return undefined;
  const isCallList = subject.name === "calls" && subject.of.kind === "member" && subject.of.name === "mock";
  const mock =
    isCallList && subject.of.kind === "member" ? subject.of.of : subject.name === "call_args_list" && subject.of;
  if (!mock) return undefined;
  const calls = expected.items.map(
    (item): Claim => ({
      subject: mock,
      relation: "called-with",
      expected: item.kind === "call" ? list(item.args) : item,
    }),
  );
  return [...calls, equal(member(mock, "call_count"), lit(calls.length))];
}

function isGathered(results: List, expected: List): boolean {
  const { length } = results.items;
  return (
    length > 1 &&
    length === expected.items.length &&
    results.items.every((item) => !isConstant(item) && !isOp(item, "spread"))
  );
}

/** What a pattern with no wildcard says: the text that must be there, and whether it is anchored. */
function plainText(value: Expr): Pick<Claim, "relation" | "expected"> | undefined {
  const pattern = stringOf(isOp(value, "regex") && !stringOf(value.args[1]) ? value.args[0] : value);
  if (pattern === undefined) return undefined;
  const [, start, middle = "", end] = /^(\^|\\A)?(?:\.\*)?(.*?)(?:\.\*)?((?<!\\)\$|\\[zZ])?$/s.exec(pattern) ?? [];
  const text = middle.replace(/(?<!\\)\\n/g, "\n").replace(/ \{(\d\d?)\}/g, (_, count) => " ".repeat(Number(count)));
  if (/[.*+?^$|()[\]{}]|\\\w/.test(text.replace(/\\\W/g, ""))) return undefined;
  const [isFirst, isLast] = [start && !pattern.startsWith(`${start}.*`), end && !pattern.endsWith(`.*${end}`)];
  const relation = isFirst && isLast ? "equal" : text && isFirst ? "starts" : text && isLast ? "ends" : "contains";
  return { relation, expected: { ...lit(text.replace(/\\(\W)/g, "$1")), node: value.node } };
}

/** How much a value looks like the expected side of a comparison. */
function expectedness(value: Expr): number {
  if (isConstant(value)) return value.kind === "lit" || within(value).length > 1 ? 3 : 2;
  if (lastName(value) === "approx") return 3;
  if (value.kind === "list" || value.kind === "dict") return 2;
  return Number(
    /^[A-Z]/.test(lastName(value)) && value.kind !== "call" && !within(value).some(({ kind }) => kind === "call"),
  );
}
