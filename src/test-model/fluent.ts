import { builtin } from "./builtins.ts";
import { equal, STRICTNESS } from "./conditions.ts";
import { lengthOf } from "./fold.ts";
import { type Assertion, firstAnswer } from "./framework.ts";
import { type Call, call, dict, type Expr, isOp, list, member, NOTHING, name, op, stringOf } from "./ir.ts";
import { findMatcher, MATCHERS, negated, throwsClaims } from "./matchers.ts";
import { frameworksOf, type Run } from "./run.ts";
import type { Claim } from "./types.ts";
import { chainOf, type Link, lastName, original } from "./values.ts";

/** The names that open an assertion in many libraries, alone or on an object. */
const OPENERS =
  /^(?:(?:softly\.)?expect|(?:[^.]*\.)??(?:Expect|assertThat(?:Code|ThrownBy|ExceptionOfType|\w+Exception)?|assert_that|expectTypeOf|expect_any_instance_of))\b/;
/** Links that set an assertion up and claim nothing. */
const FILLERS =
  /^(?:soft|poll|as|describedAs|withFailMessage|overridingErrorMessage|using\w+|ignoring\w+|extracting|first|last|element|asString|filteredOn|not|and|catch|then|finally)$/;

/** `expect(x).toBe(1)`, `assertThat(x).isEqualTo(1)`, `expect(x).to eq(1)`, `x.should.equal(1)` and their like. */
export function chainAssertion(value: Call, links: readonly Link[], run: Run): Assertion | undefined {
  const last = links.at(-1) as Link;
  const args = last.args ?? [];
  if (/^(?:assert_?[Tt]hat|checkThat)$/.test(last.name) && args.length > 1)
    return { claims: matcherClaims(args.at(-2) as Expr, args.at(-1) as Expr, false, run) };
  const opened = openingOf(value, links, run);
  if (!opened) return undefined;
  const { opener, rest } = opened;
  let { subject } = opened;
  if (/^(?:to|not_to|to_not|should|should_not|To|ToNot|NotTo|Should|ShouldNot)$/.test(last.name))
    return args[0] && { claims: matcherClaims(subject, args[0], /not/i.test(last.name), run), isFluent: true };
  if (rest.length === 0 || FILLERS.test(last.name)) return undefined;
  const has = (flag: RegExp): boolean => rest.slice(0, -1).some((link) => flag.test(link.name));
  const isAsync = has(/^(?:rejects|resolves|eventually)$/) || /^rejected/.test(last.name) || opened.isPolled;
  const claims: Claim[] = [];
  const thrower = rest.find((link) => link.name === "isThrownBy")?.args?.[0];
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
  // In a chain of English words, `equal` compares by identity unless `deep` comes first.
  const isWordChain = has(/^(?:to|should|be|have)$/) || opener.name === "should";
  const own = linkClaims(subject, {
    name: has(/^ordered$/)
      ? "orderedMembers"
      : spellingOf(last, isWordChain && !has(/^deep$/), has(/^(?:include|contain)$/)),
    args,
  });
  return { claims: [...claims, ...negated(own, has(/^not$/))], isAsync, isFluent: true };
}

/** The subject of a chain, and the links that follow it. */
export function openingOf(
  value: Call,
  links: readonly Link[],
  run: Run,
): { subject: Expr; opener: Link; rest: Link[]; isPolled?: boolean } | undefined {
  if (links.length < 2 && !/^(?:should|must|wont)/.test(links[0]?.name ?? "")) return undefined;
  const names = links.map((link) => link.name).join(".");
  const [opening] =
    OPENERS.exec(names) ?? firstAnswer(frameworksOf(run), ({ openers }) => openers?.exec(names) ?? undefined) ?? [];
  const at = opening === undefined ? -1 : opening.split(".").length - 1;
  const opener = links[at];
  if (opener && (opener.args || at === 0)) {
    const holder = !opener.args && /^(?:soft|poll)$/.test(links[at + 1]?.name ?? "") ? at + 1 : at;
    const subject = links[holder]?.args?.[0];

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

/** The table's name for matchers that share a name across libraries and differ in meaning. */
function spellingOf({ name, args = [] }: Link, isShallow: boolean, isPartial: boolean): string {
  if (name === "toMatch" && args[0] && (stringOf(args[0]) !== undefined || isOp(args[0], "template")))
    return "toContain";
  if (isShallow && /^(?:equal|equals|eq)$/.test(name)) return "strictEqual";
  if (isPartial && name === "members") return "subset";
  return (
    { toBe: "same", toBeCloseTo: "closeToDigits", toStrictEqual: "toStrictEqual", must_be: "operator" }[name] ?? name
  );
}

/** What a matcher, given by its name and arguments, claims of a subject. */
export function linkClaims(subject: Expr, { name, args = [] }: Link): Claim[] {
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

/** A matcher that is a value of its own, as in RSpec, Hamcrest and Gomega. */
function matcherClaims(subject: Expr, matcher: Expr, isNegated: boolean, run: Run): Claim[] {
  if (matcher.kind === "op" && matcher.args[1] && lastName(matcher.args[0]) === "be")
    return negated(linkClaims(subject, { name: matcher.op, args: [matcher.args[1]] }), isNegated);
  if (isOp(matcher, "|")) return [{ subject: list([subject, matcher]), relation: "either" }];
  if (isOp(matcher, "&")) return matcher.args.flatMap((part) => matcherClaims(subject, part, isNegated, run));
  const { root, links } = chainOf(matcher);
  const [head, ...rest] = links[0]?.name.endsWith("Matchers") ? links.slice(1) : links;
  if (!root || !head) return negated([equal(subject, matcher)], isNegated);
  const args = head.args ?? [];
  const [first] = args;
  const alternative = rest.find((link) => link.name === "or");
  if (alternative || head.name === "anyOf") return [{ subject: list([subject, matcher]), relation: "either" }];
  const more = rest.flatMap((link) =>
    link.name === "and" && link.args?.[0] ? matcherClaims(subject, link.args[0], isNegated, run) : [],
  );
  const claims = ((): Claim[] => {
    if (/^(?:is|not|Not)$/.test(head.name) && first) {
      const isMatcher = first.kind === "call" && findMatcher(lastName(first)) && chainOf(first).links.length <= 2;
      return negated(
        isMatcher ? matcherClaims(subject, first, false, run) : [equal(subject, first)],
        head.name !== "is",
      );
    }
    if (head.name === "allOf") return args.flatMap((part) => matcherClaims(subject, part, false, run));
    const own = firstAnswer(frameworksOf(run), (framework) => framework.matcher?.(subject, head, rest, isNegated));
    if (own) return own;
    if (head.name === "contains" || head.name === "arrayContaining")
      return linkClaims(subject, { name: "containsExactly", args });
    if (findMatcher(head.name)) return linkClaims(subject, head);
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

export function attributeOf(subject: Expr, key: string): Expr {
  const made = call(member(subject, key), []);
  return builtin(made) ?? made;
}
