import { equal, STRICTNESS } from "../../../test-model/conditions.ts";
import { attributeOf, linkClaims } from "../../../test-model/fluent.ts";
import type { Framework } from "../../../test-model/framework.ts";
import { call, type Expr, list, lit, member, NOTHING, name, numberOf, stringOf } from "../../../test-model/ir.ts";
import { findMatcher, throwsClaims } from "../../../test-model/matchers.ts";
import { dotted, on } from "../../../test-model/mocks.ts";
import { subtest } from "../../../test-model/runner-calls.ts";
import { statusNamed } from "../../../test-model/statuses.ts";
import type { Claim, Mock } from "../../../test-model/types.ts";
import { chainOf, type Link } from "../../../test-model/values.ts";

export const rspec: Framework = {
  declarers: {
    "it specify example scenario its": "test",
    "describe context feature": "suite",
    "shared_examples shared_examples_for shared_context": "shared-suite",
    "it_behaves_like it_should_behave_like include_examples": "shared-use",
    "before around background": "set-up",
    after: "tear-down",
    "let let! subject subject!": "let",
    configure: "configure",
  },
  holders: ["RSpec"],
  declarerOf: ({ links }) =>
    links.length === 1 && /^(?:skip|pending|focus)$/.test(links[0]?.name ?? "") ? "it" : undefined,
  controls: [[/:aggregate_failures$/, subtest]],
  matcher: matcherClaims,
  mocks({ method, args: [first] }, { links: [opener] }): Mock[] | undefined {
    if (method === "stub_const") return dotted(stringOf(first) ?? "");
    const isStub = method === "to" && first && /^(?:allow|expect)/.test(opener?.name ?? "");
    return isStub ? stubbed(opener?.args?.[0], chainOf(first).links) : undefined;
  },
};

function matcherClaims(subject: Expr, head: Link, rest: readonly Link[], isNegated: boolean): Claim[] | undefined {
  const args = head.args ?? [];
  const [first] = args;
  const modifier = (...names: string[]): readonly Expr[] | undefined =>
    rest.find((link) => names.includes(link.name))?.args;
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
  if (/^raise_/.test(head.name)) return throwsClaims(subject, [...args, ...(modifier("with_message") ?? [])], "equal");
  if (head.name === "have_attributes")
    return (first?.kind === "dict" ? first.items : args).flatMap((item) =>
      item.kind === "pair" ? equal(attributeOf(subject, stringOf(item.key) ?? ""), item.value) : [],
    );
  if (findMatcher(head.name)) return undefined;
  const predicate = /^be_(?:an?_)?(\w+)$/.exec(head.name)?.[1];
  if (predicate)
    return [
      {
        subject: call(member(subject, `${predicate}?`), [...args]),
        relation: "truthy",
        strictness: STRICTNESS.strict,
      },
    ];
  const status = head.name === "have_http_status" ? (numberOf(first) ?? statusNamed(stringOf(first) ?? "")) : undefined;
  if (status) return [equal(attributeOf(subject, "status"), lit(status))];
  return undefined;
}

/** `receive(:send).with(1).twice`. */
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

/** `receive(:total)` and `receive_messages(total: 1)`. */
function stubbed(owner: Expr | undefined, links: readonly Link[]): Mock[] {
  if (!links[0]?.name.startsWith("receive") || links.some((link) => /^and_(?:call|wrap)_original$/.test(link.name)))
    return [];
  return (links[0].args ?? []).flatMap((arg) => on(owner, arg.kind === "pair" ? arg.key : arg));
}
