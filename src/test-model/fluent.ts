import type { Assertion } from "./assertions.ts";
import { builtin } from "./builtins.ts";
import { equal, STRICTNESS } from "./conditions.ts";
import type { Dialect } from "./dialect.ts";
import { lengthOf } from "./fold.ts";
import {
  type Call,
  call,
  dict,
  type Expr,
  isOp,
  list,
  lit,
  member,
  NOTHING,
  name,
  numberOf,
  op,
  stringOf,
} from "./ir.ts";
import { findMatcher, MATCHERS, throwsClaims } from "./matchers.ts";
import { statusNamed } from "./statuses.ts";
import type { Claim } from "./types.ts";
import { type Chain, chainOf, type Link, lastName, option, original } from "./values.ts";

const OPENERS =
  /^(?:expect|Expect|_|value|assertThat|assertThatCode|assertThatThrownBy|assertThatExceptionOfType|assertThat\w+Exception|assert_that|expectTypeOf|expect_any_instance_of|verify)$/;
/** These names open an assertion in Java only. */
const TYPED_OPENERS = /^(?:then|that)$/;
/** Links that set an assertion up and claim nothing. */
const FILLERS =
  /^(?:soft|poll|as|describedAs|withFailMessage|overridingErrorMessage|using\w+|ignoring\w+|extracting|first|last|element|asString|filteredOn|not|and|catch|then|finally)$/;
const WEB_FIRST =
  /^to(?:Be(?:Visible|Hidden|Enabled|Disabled|Checked|Editable|Focused|Attached|InViewport|OK)|Have(?:Text|Value|Count|URL|Title|Attribute|Class|CSS|Id|Screenshot)|ContainText|Pass)$/;

/** `expect(x).toBe(1)`, `assertThat(x).isEqualTo(1)`, `expect(x).to eq(1)`, `x.should.equal(1)` and their like. */
export function fluentAssertion(value: Call, { links }: Chain, dialect: Dialect): Assertion | undefined {
  const last = links.at(-1) as Link;
  const args = (last.args ?? []).filter((arg) => !isWaitOption(arg, last.name));
  if (/^(?:assert_?[Tt]hat|checkThat)$/.test(last.name) && args.length > 1)
    return { claims: matcherClaims(args.at(-2) as Expr, args.at(-1) as Expr, false) };
  const opened = openingOf(value, links, dialect);
  if (!opened) return undefined;
  const { opener, rest } = opened;
  let { subject } = opened;
  // BDDMockito's `then(mock).should(mode).send(1)`.
  if (opener.name === "then" && rest[0]?.name === "should")
    return rest.length > 1 ? { claims: verification(subject, rest[0].args?.[0], last) } : undefined;
  // On AssertJ's assertion, `equals` is the one that every object has.
  if (dialect.isTyped && last.name === "equals") return undefined;
  if (/^(?:to|not_to|to_not|should|should_not|To|ToNot|NotTo|Should|ShouldNot)$/.test(last.name))
    return args[0] && { claims: matcherClaims(subject, args[0], /not/i.test(last.name)), isFluent: true };
  if (rest.length === 0 || FILLERS.test(last.name)) return undefined;
  const has = (flag: RegExp): boolean => rest.slice(0, -1).some((link) => flag.test(link.name));
  if (opener.name === "verify")
    return dialect.isTyped ? { claims: verification(subject, opener.args?.[1], last) } : undefined;
  // Testing Library's queries give null where they find nothing, and null is defined.
  if (last.name === "toBeDefined" && /^query(?:All)?By/.test(lastName(subject)) && !has(/^not$/))
    return { claims: [{ subject: lit(true), relation: "truthy" }], isFluent: true };
  const fields = extractedFields(subject, rest);
  if (fields) return { claims: fields, isFluent: true };
  const isAsync =
    has(/^(?:rejects|resolves|eventually)$/) ||
    /^rejected/.test(last.name) ||
    opened.isPolled ||
    (WEB_FIRST.test(last.name) && isLocator(subject));
  const claims: Claim[] = [];
  const thrower = rest.find((link) => link.name === "isThrownBy")?.args?.[0];
  if (thrower && opener.name === "assertThatNoException")
    return { claims: negated(throwsClaims(thrower, []), true), isFluent: true };
  if (thrower && last.name === "isThrownBy")
    return {
      claims: throwsClaims(thrower, opener.args?.length ? opener.args : [name(opener.name.slice(10))]),
      isFluent: true,
    };
  const isThrown = opener.name === "assertThatThrownBy" || has(/^rejects$/) || thrower;
  if (isThrown && !/^toThrow/.test(last.name)) {
    const [throws] = throwsClaims(thrower ?? subject, []) as [Claim];
    if (rest.length === 1 + Number(has(/^rejects$/)) && findMatcher(last.name)?.matcher !== MATCHERS.get("instanceof"))
      claims.push(throws);
    subject = op("error", throws.subject);
  }
  for (const link of rest.slice(0, -1)) {
    if (/^(?:length|lengthOf)$/.test(link.name) && !link.args) subject = lengthOf(subject);
    else if (link.name === "property" && stringOf(link.args?.[0]))
      subject = member(subject, stringOf(link.args?.[0]) ?? "");
    else if (
      /^(?:extracting|first|last|element|asString|filteredOn|ignoring\w+|usingComparator|comparingOnly\w+)$/.test(
        link.name,
      )
    )
      subject = call(member(subject, link.name), [...(link.args ?? [])]);
  }
  const isChai = has(/^(?:to|should|be|have)$/) || opener.name === "should";
  const own = linkClaims(subject, {
    name: has(/^ordered$/)
      ? "orderedMembers"
      : spellingOf(last, isChai && !has(/^deep$/), has(/^(?:include|contain)$/)),
    args,
  });
  return { claims: [...claims, ...negated(own, has(/^not$/))], isAsync, isFluent: true };
}

/** AssertJ's `extracting(Order::user, Order::total).containsExactly("ann", 30)` on one object. */
function extractedFields(subject: Expr, links: readonly Link[]): Claim[] | undefined {
  const [extracting, last] = [links.at(-2), links.at(-1)];
  const [getters = [], values = []] = [extracting?.args, last?.args];
  const matcher = getters.length > 1 ? "containsExactly" : "isEqualTo";
  if (extracting?.name !== "extracting" || last?.name !== matcher || getters.length !== values.length) return undefined;
  const names = getters.map((getter) => (isOp(getter, "fn") ? lastName(getter.args[0]) : ""));
  if (names.includes("") || values.some((value) => lastName(value) === "tuple")) return undefined;
  return values.map((value, at) => equal(attributeOf(subject, names[at] ?? ""), value));
}

/** The subject of a chain, and the links that follow it. */
function openingOf(
  value: Call,
  links: readonly Link[],
  { isTyped }: Dialect,
): { subject: Expr; opener: Link; rest: Link[]; isPolled?: boolean } | undefined {
  const at = links.findIndex(
    ({ name, args }, index) =>
      index < 2 &&
      (OPENERS.test(name) ||
        (isTyped && TYPED_OPENERS.test(name) && (index === 0 || /^assert|^BDD/.test(links[0]?.name ?? "")))) &&
      (args || index === 0) &&
      (index === 0 ||
        !/^(?:_|value|verify|expect)$/.test(name) ||
        /^(?:Mockito|chai|softly)$/.test(links[0]?.name ?? "")),
  );
  const opener = links[at];
  if (opener) {
    const holder = !opener.args && /^(?:soft|poll)$/.test(links[at + 1]?.name ?? "") ? at + 1 : at;
    const subject = links[holder]?.args?.[0];
    const isMinitest = /^(?:_|value)$/.test(opener.name);
    if (isMinitest && !/^(?:must|wont)_/.test(links.at(-1)?.name ?? "")) return undefined;
    if (!subject && !opener.name.endsWith("Exception")) return undefined;
    return {
      subject: subject ?? NOTHING,
      opener,
      rest: links.slice(holder + 1),
      isPolled: links[holder]?.name === "poll",
    };
  }
  const index = links.findLastIndex(({ name }) => /^(?:should|should_not|must_\w+|wont_\w+)$/.test(name));
  if (index === -1) return undefined;
  let subject: Expr = value;
  for (let count = links.length - index; count > 0; count--) {
    const callee: Expr = subject.kind === "call" ? original(subject.callee) : subject;
    subject = callee.kind === "member" ? callee.of : name("subject");
  }
  return { subject, opener: links[index] as Link, rest: links.slice(index) };
}

/** How long a browser matcher waits is no part of what it claims. */
function isWaitOption(arg: Expr, matcher: string): boolean {
  return (
    arg.kind === "dict" && arg.items.length === 1 && WEB_FIRST.test(matcher) && option([arg], "timeout") !== undefined
  );
}

function isLocator(subject: Expr): boolean {
  return chainOf(subject).root?.module === "testing" || /^(?:locator|first|nth)$/.test(lastName(subject));
}

/** The table's name for matchers that share a name across libraries and differ in meaning. */
function spellingOf({ name, args = [] }: Link, isShallowChai: boolean, isPartial: boolean): string {
  if (name === "toMatch" && args[0] && (stringOf(args[0]) !== undefined || isOp(args[0], "template")))
    return "toContain";
  if (isShallowChai && /^(?:equal|equals|eq)$/.test(name)) return "strictEqual";
  if (isPartial && name === "members") return "subset";
  return (
    { toBe: "same", toBeCloseTo: "closeToDigits", toStrictEqual: "toStrictEqual", must_be: "operator" }[name] ?? name
  );
}

function linkClaims(subject: Expr, { name, args = [] }: Link): Claim[] {
  const [first = NOTHING, second] = args;
  if (name === "toStrictEqual") return [equal(subject, first, STRICTNESS.strict)];
  if (name === "operator" && second) return linkClaims(subject, { name: stringOf(first) ?? "", args: [second] });
  if (name === "operator" && stringOf(first))
    return [{ subject: call(member(subject, stringOf(first) ?? ""), []), relation: "truthy" }];
  if (name === "isEqualTo" && second) return linkClaims(subject, { name: "closeTo", args });
  if (name === "doesNotThrowAnyException") return negated(throwsClaims(subject, []), true);
  if (name === "toBeHidden")
    return [{ subject, relation: "other", name: "toBeVisible", expected: list([]), isNegated: true }];
  const found = findMatcher(name);
  if (!found) return [{ subject, relation: "other", name, expected: list([...args]) }];
  if (found.matcher !== MATCHERS.get("contain")) return negated(found.matcher(subject, args), found.isNegated);
  const isPartial = args[0]?.kind === "pair" || (args[0]?.kind === "dict" && /^include/.test(name));
  const claims = isPartial
    ? [{ subject, relation: "subset" as const, expected: args[0]?.kind === "dict" ? args[0] : dict([...args]) }]
    : args.slice(0, /^to/.test(name) ? 1 : undefined).flatMap((item) => found.matcher(subject, [item]));
  return negated(claims, found.isNegated);
}

function negated(claims: Claim[], isNegated: boolean): Claim[] {
  if (!isNegated) return claims;
  return claims
    .slice(0, claims[0]?.relation === "throws" ? 1 : undefined)
    .map((claim) => ({ ...claim, isNegated: !claim.isNegated }));
}

/** A matcher that is a value of its own, as in RSpec, Hamcrest and Gomega. */
function matcherClaims(subject: Expr, matcher: Expr, isNegated: boolean): Claim[] {
  if (matcher.kind === "op" && matcher.args[1] && lastName(matcher.args[0]) === "be")
    return negated(linkClaims(subject, { name: matcher.op, args: [matcher.args[1]] }), isNegated);
  if (isOp(matcher, "|")) return [{ subject: list([subject, matcher]), relation: "either" }];
  if (isOp(matcher, "&")) return matcher.args.flatMap((part) => matcherClaims(subject, part, isNegated));
  const { root, links } = chainOf(matcher);
  const [head, ...rest] = links[0]?.name.endsWith("Matchers") ? links.slice(1) : links;
  if (!root || !head) return negated([equal(subject, matcher)], isNegated);
  const args = head.args ?? [];
  const [first] = args;
  const alternative = rest.find((link) => link.name === "or");
  if (alternative || head.name === "anyOf") return [{ subject: list([subject, matcher]), relation: "either" }];
  const more = rest.flatMap((link) =>
    link.name === "and" && link.args?.[0] ? matcherClaims(subject, link.args[0], isNegated) : [],
  );
  const modifier = (...names: string[]): readonly Expr[] | undefined =>
    rest.find((link) => names.includes(link.name))?.args;
  const claims = ((): Claim[] => {
    if (/^(?:is|not|Not)$/.test(head.name) && first) {
      const isMatcher = first.kind === "call" && findMatcher(lastName(first)) && chainOf(first).links.length <= 2;
      return negated(isMatcher ? matcherClaims(subject, first, false) : [equal(subject, first)], head.name !== "is");
    }
    if (head.name === "allOf") return args.flatMap((part) => matcherClaims(subject, part, false));
    if (head.name === "be" || head.name === "equal")
      return first ? [equal(subject, first, STRICTNESS.identity)] : [{ subject, relation: "truthy" }];
    if (head.name === "be_within")
      return linkClaims(subject, {
        name: "closeTo",
        args: [
          modifier("of", "percent_of")?.[0] ?? NOTHING,
          modifier("percent_of") ? call(name("Percent"), [...args]) : (first ?? NOTHING),
        ],
      });
    if (head.name === "be_between" && rest.some((link) => link.name === "exclusive"))
      return [
        { subject, relation: "greater", expected: first },
        { subject, relation: "less", expected: args[1] },
      ];
    if (/^(?:receive|have_received)$/.test(head.name))
      return received(member(subject, stringOf(first) ?? ""), rest, isNegated);
    if (/^raise_/.test(head.name))
      return throwsClaims(subject, [...args, ...(modifier("with_message") ?? [])], "equal");
    if (head.name === "have_attributes")
      return (first?.kind === "dict" ? first.items : args).flatMap((item) =>
        item.kind === "pair" ? equal(attributeOf(subject, stringOf(item.key) ?? ""), item.value) : [],
      );
    if (head.name === "contains" || head.name === "arrayContaining")
      return linkClaims(subject, { name: "containsExactly", args });
    if (findMatcher(head.name)) return linkClaims(subject, head);
    const predicate = /^be_(?:an?_)?(\w+)$/.exec(head.name)?.[1];
    if (predicate)
      return [
        {
          subject: call(member(subject, `${predicate}?`), [...args]),
          relation: "truthy",
          strictness: STRICTNESS.strict,
        },
      ];
    const status =
      head.name === "have_http_status" ? (numberOf(first) ?? statusNamed(stringOf(first) ?? "")) : undefined;
    if (status) return [equal(attributeOf(subject, "status"), lit(status))];
    const details = rest.filter((link) => link.name !== "and");
    const message = head.name === "change" ? stringOf(args[1]) : undefined;
    const operands = first && message ? [op("fn", attributeOf(first, message))] : args;
    return [
      { subject, relation: "other", name: head.name, expected: list([...operands]) },
      ...details.map(
        (link): Claim => ({
          subject: op(head.name, subject),
          relation: "other",
          name: link.name,
          expected: list([...(link.args ?? [])]),
        }),
      ),
    ];
  })();
  return [...negated(claims, isNegated), ...more];
}

function attributeOf(subject: Expr, key: string): Expr {
  const made = call(member(subject, key), []);
  return builtin(made) ?? made;
}

/** RSpec's `receive(:send).with(1).twice`. */
function received(method: Expr, links: readonly Link[], isNegated: boolean): Claim[] {
  const claims = links.flatMap(({ name, args = [] }): Claim[] => {
    if (name === "with") return [{ subject: method, relation: "called-with", expected: list([...args]) }];
    const count = { once: lit(1), twice: lit(2), exactly: args[0] }[name];
    return count ? [equal(member(method, "call_count"), count)] : [];
  });
  if (links.some(({ name }) => /^(?:once|twice|thrice|exactly)$/.test(name))) return claims;
  const bound = links.find(({ name }) => /^at_(?:least|most)$/.test(name));
  const [count, given] = [member(method, "call_count"), bound?.args?.[0]];
  // With no count given, a message is expected once.
  if (!bound)
    return isNegated ? [claims[0] ?? { subject: method, relation: "called" }] : [...claims, equal(count, lit(1))];
  const expected = lit(numberOf(given) ?? (stringOf(given) === "twice" ? 2 : 1));
  return [...claims, { subject: count, relation: bound.name === "at_least" ? "at-least" : "at-most", expected }];
}

/** Mockito's `verify(mock, times(2)).send(1)`. */
function verification(mock: Expr, mode: Expr | undefined, { name, args = [] }: Link): Claim[] {
  const subject = member(mock, name);
  const count = mode?.kind === "call" && lastName(mode) === "times" ? numberOf(mode.args[0]) : mode ? undefined : 1;
  const claim: Claim = {
    subject,
    relation: "called-with",
    expected: list([...args]),
    isNegated: lastName(mode) === "never" || count === 0,
  };
  if (count) return [claim, equal(member(subject, "call_count"), lit(count))];
  const least = lastName(mode) === "atLeast" && mode?.kind === "call" ? numberOf(mode.args[0]) : undefined;
  const isOptional = least === 0 || lastName(mode).startsWith("atMost");
  return isOptional ? [{ subject, relation: "either" }] : [claim];
}
