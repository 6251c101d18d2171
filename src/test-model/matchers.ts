import { builtin, spread } from "./builtins.ts";
import { containsEach, equal, STRICTNESS } from "./conditions.ts";
import { ABSENT, lengthOf, memberOf } from "./fold.ts";
import { call, type Expr, isOp, list, lit, member, NOTHING, name, numberOf, op, stringOf } from "./ir.ts";
import type { Claim, Relation } from "./types.ts";
import { lastName, option, positional } from "./values.ts";

/** Says what a matcher claims of its subject. */
export type Matcher = (subject: Expr, args: readonly Expr[]) => Claim[];

const related =
  (relation: Relation): Matcher =>
  (subject, args): Claim[] => [{ subject, relation, expected: operand(args) }];
const equalTo =
  (strictness: number): Matcher =>
  (subject, args): Claim[] => [equal(subject, operand(args), strictness)];
const fixed =
  (value: Expr, isNegated = false): Matcher =>
  (subject): Claim[] => [{ ...equal(subject, value), isNegated }];
const ofAll =
  (relation: Relation): Matcher =>
  (subject, args): Claim[] => [
    { subject, relation, expected: args.length === 1 && args[0]?.kind === "list" ? args[0] : list([...args]) },
  ];
const through =
  (part: (subject: Expr) => Expr, matcher: Matcher): Matcher =>
  (subject, args): Claim[] =>
    matcher(part(subject), args);
const closeTo =
  (tolerance: (args: readonly Expr[], expected: number) => number | undefined): Matcher =>
  (subject, args): Claim[] => [
    {
      subject,
      relation: "close",
      expected: operand(args),
      tolerance: tolerance(args, numberOf(args[0]) ?? 1) ?? Number.NaN,
    },
  ];
const message = (subject: Expr): Expr => op("message", subject);
const same = equalTo(STRICTNESS.usual);
const contains = related("contains");
/** Browser matchers take a text, a pattern or a predicate. */
const sameOrMatching: Matcher = (subject, args) => {
  const expected = operand(args);
  if (isOp(expected, "fn")) return [{ subject, relation: "other", name: "predicate", expected: list([expected]) }];
  return (isOp(expected, "regex") ? related("matches") : same)(subject, args);
};
const byDigits = (digits: Expr | undefined, usual: number): number =>
  10 ** -(digits ? (numberOf(digits) ?? Number.NaN) : usual) / 2;

/** The first argument; or all keywords, which Ruby takes for one hash. */
function operand(args: readonly Expr[]): Expr {
  return args[0]?.kind === "pair" ? { kind: "dict", items: [...args] } : (args[0] ?? NOTHING);
}

/** By the matcher's name in lower case, without underscores and without a prefix such as `to`, `is` or `assert`. */
export const MATCHERS = spread<Matcher>({
  "eq equal equals equalto == arrayequals iterableequals arrayequal listequal dictequal tupleequal setequal sequenceequal multilineequal eqls jsoneq":
    same,
  "deepequal deepstrictequal strictequal exactly": equalTo(STRICTNESS.deep),
  eql: equalTo(STRICTNESS.deep),
  "equalvalues looseequal": equalTo(STRICTNESS.loose),
  "same sameas sameinstance": equalTo(STRICTNESS.identity),
  ne: (subject, args) => [{ ...equal(subject, operand(args)), isNegated: true }],
  "equaltoignoringcase equaltoignoringwhitespace": through((subject) => call(member(subject, "lower"), []), same),
  "null nil none nullvalue undefined": fixed(lit(null)),
  "defined exist exists error": fixed(lit(null), true),
  present: fixed(ABSENT, true),
  nan: (subject) => [equal(subject, name("NaN"))],
  "noerror iferror": fixed(lit(null)),
  true: fixed(lit(true)),
  false: fixed(lit(false)),
  zero: fixed(lit(0)),
  one: fixed(lit(1)),
  "truthy ok": (subject) => [{ subject, relation: "truthy" }],
  "falsy falsey": (subject) => [{ subject, relation: "truthy", isNegated: true }],
  "empty blank": through(lengthOf, fixed(lit(0))),
  "length lengthof len size count": through(lengthOf, same),
  "greater greaterthan gt above >": related("greater"),
  "greaterequal greaterorequal greaterthanorequal greaterthanorequalto gte least atleast >=": related("at-least"),
  "less lessthan lt below <": related("less"),
  "lessequal lessorequal lessthanorequal lessthanorequalto lte most atmost <=": related("at-most"),
  positive: (subject) => [{ subject, relation: "greater", expected: lit(0) }],
  negative: (subject) => [{ subject, relation: "less", expected: lit(0) }],
  "between within": (subject, [low = NOTHING, high = NOTHING]) => [
    { subject, relation: "at-least", expected: low },
    { subject, relation: "at-most", expected: high },
  ],
  closetodigits: closeTo(([, digits]) => byDigits(digits, 2)),
  "almostequal almostequals": closeTo((args) => {
    const delta = option(args, "delta");
    return delta ? numberOf(delta) : byDigits(option(args, "places") ?? positional(args)[1], 7);
  }),
  "closeto approximately indelta": closeTo(([, delta], expected) => {
    const amount = numberOf(delta?.kind === "call" ? delta.args[0] : (delta ?? lit(0.001)));
    return amount !== undefined && /Percent/.test(lastName(delta)) ? Math.abs(amount * expected) / 100 : amount;
  }),
  inepsilon: closeTo(([, share = lit(0.001)], expected) => Math.abs((numberOf(share) ?? Number.NaN) * expected)),
  "contain contains include includes containequal containsstring item key containskey string substring": contains,
  items: containsEach,
  containsall: (subject, args) => containsEach(subject, args[0]?.kind === "list" ? args[0].items : args),
  "entry containsentry": (subject, [key = NOTHING, value = NOTHING]) => {
    const entry = call(member(subject, "get"), [key]);
    return [equal(builtin(entry) ?? entry, value)];
  },
  "match matches regex regexp regexpmatches matchespattern =~": (subject, args) => {
    const expected = operand(args);
    return [
      { subject, relation: expected.kind === "dict" || expected.kind === "list" ? "equal" : "matches", expected },
    ];
  },
  "startwith startswith": related("starts"),
  "endwith endswith": related("ends"),
  "matchobject subset attributes partialdeepstrictequal containsubset": related("subset"),
  "containsexactly containsexactlyelementsof orderedmembers": ofAll("equal"),
  "containexactly matcharray members elementsmatch countequal containsexactlyinanyorder containsinanyorder containsonly samemembers containsexactlyinanyorderelementsof sameelementsas":
    ofAll("same-items"),
  "in oneof": ofAll("one-of"),
  "instanceof instance kindof typeof type a an aninstanceof akindof exactlyinstanceof erroris erroras": related("type"),
  property: (subject, [key = NOTHING, value]) => {
    const part = (stringOf(key) ?? "").split(".").reduce(memberOf, subject);
    return [value ? equal(part, value) : { ...equal(part, lit(null)), isNegated: true }];
  },
  "message equalerror withmessage": through(message, same),
  "messagecontaining errorcontains withmessagecontaining": through(message, contains),
  "text textcontent": through((subject) => member(subject, "textContent"), sameOrMatching),
  containtext: through((subject) => member(subject, "textContent"), contains),
  "matchtypeof extend matchobjecttype": (subject) => [{ subject, relation: "other", name: "extends" }],
  inthedocument: fixed(lit(null), true),
  attached: through(lengthOf, fixed(lit(0), true)),
  url: through((page) => call(member(page, "url"), []), sameOrMatching),
  title: through((page) => call(member(page, "title"), []), sameOrMatching),
  attribute: (subject, [key = NOTHING, value]) => {
    const attribute = call(member(subject, "getAttribute"), [key]);
    return value && value.kind !== "dict" ? sameOrMatching(attribute, [value]) : fixed(lit(null), true)(attribute, []);
  },
  value: through((subject) => member(subject, "value"), same),
  "throw throws throwerror throwexception raise raises raiseerror raiseexception rejects rejected rejectedwith panics throwsexactly":
    (subject, args) => throwsClaims(subject, args),
  "raisesregex raisesregexp": (subject, args) => throwsClaims(subject, args, "matches"),
  "called beencalled": (subject) => [{ subject, relation: "called" }],
  "calledtimes beencalledtimes callcount": through((subject) => member(subject, "call_count"), same),
  "calledonce beencalledonce": through((subject) => member(subject, "call_count"), fixed(lit(1))),
  "calledwith beencalledwith anycall lastcalledwith beenlastcalledwith": (subject, args) => [
    { subject, relation: "called-with", expected: list([...args]) },
  ],
  "calledoncewith calledoncewithexactly beencalledexactlyoncewith": (subject, args) => [
    { subject, relation: "called-with", expected: list([...args]) },
    equal(member(subject, "call_count"), lit(1)),
  ],
  "matchsnapshot matchfilesnapshot screenshot throwerrormatchingsnapshot snapshot": (subject, args) => [
    {
      subject,
      relation: "snapshot",
      tolerance: numberOf(option(args, "maxDiffPixels", "maxDiffPixelRatio", "threshold")),
    },
  ],
  "matchinlinesnapshot throwerrormatchinginlinesnapshot": (subject, args) => {
    const text = stringOf(args.at(-1))?.trim().replace(/\s+/g, " ");
    if (text === undefined) return [{ subject, relation: "snapshot" }];
    return [
      equal(
        subject,
        /^-?[\d.]+$|^(?:true|false|null)$/.test(text) && !/^\.|\.$|\..*\.|^-?0\d/.test(text)
          ? lit(JSON.parse(text))
          : lit(text.replace(/^"(.*)"$/, "$1")),
      ),
    ];
  },
});

/** That `subject` throws, and what of the error the arguments pin down: its type, its message or both. */
export function throwsClaims(thrower: Expr, args: readonly Expr[], textRelation: Relation = "contains"): Claim[] {
  const subject = isOp(thrower, "fn") ? thrower.args[0] : thrower;
  const plain = positional(args).filter((arg) => !isOp(arg, "fn"));
  const isText = (arg: Expr): boolean =>
    stringOf(arg) !== undefined || isOp(arg, "regex", "template", "+") || lastName(arg) === "escape";
  const given = plain.find((arg) => !isText(arg));
  const isInstance = given?.kind === "call" && /^[A-Z]/.test(lastName(given));
  const type = isInstance ? given.callee : given?.kind === "dict" ? option([given], "name") : given;
  const text = option(args, "match", "message") ?? plain.find(isText) ?? (isInstance ? given.args[0] : plain[1]);
  // A pattern is matched against the error as printed, which starts with its class.
  const [, printed] = /^\^?([A-Z]\w*Error):/.exec((isOp(text, "regex") && stringOf(text.args[0])) || "") ?? [];
  const claims: Claim[] = [{ subject, relation: "throws", expected: type ?? (printed ? name(printed) : undefined) }];
  for (const field of given?.kind === "dict" ? given.items : [])
    if (field.kind === "pair" && !/^(?:name|message)$/.test(stringOf(field.key) ?? ""))
      claims.push(equal(member(op("error", subject), stringOf(field.key) ?? ""), field.value));
  if (!text) return claims;
  const isEscaped = text.kind === "call" && lastName(text) === "escape";
  const relation = isEscaped ? "contains" : isOp(text, "regex") ? "matches" : textRelation;
  return [...claims, { subject: message(op("error", subject)), relation, expected: isEscaped ? text.args[0] : text }];
}

const PREFIX = /^(?:to|assert|must|is|has|have|be(?!tween|low|encalled)|should)/;
const NEGATION = /^(?:not|refute|wont|doesnot|isnot)/;

/** The matcher of that name in any library, and whether the name negates it. */
export function findMatcher(written: string): { matcher: Matcher; key: string; isNegated: boolean } | undefined {
  let key = written.toLowerCase().replaceAll("_", "");
  let isNegated = false;
  while (!MATCHERS.has(key)) {
    const negation = NEGATION.exec(key);
    const prefix = negation ?? PREFIX.exec(key);
    if (!prefix) return undefined;
    if (negation) isNegated = !isNegated;
    key = key.slice(prefix[0].length);
  }
  return { matcher: MATCHERS.get(key) as Matcher, key, isNegated };
}

/** Only an error's being thrown can be denied, and not its details too. */
export function negated(claims: Claim[], isNegated: boolean): Claim[] {
  if (!isNegated) return claims;
  return claims
    .slice(0, claims[0]?.relation === "throws" ? 1 : undefined)
    .map((claim) => ({ ...claim, isNegated: !claim.isNegated }));
}
