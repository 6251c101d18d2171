import { equal } from "../../../test-model/conditions.ts";
import type { Assertion, Framework } from "../../../test-model/framework.ts";
import { type Expr, list, lit, member, numberOf } from "../../../test-model/ir.ts";
import { answered } from "../../../test-model/mocks.ts";
import type { Claim, Mock } from "../../../test-model/types.ts";
import { type Link, lastName } from "../../../test-model/values.ts";

export const mockito: Framework = {
  assertion(_, chain): Assertion | undefined {
    const links = /^(?:BDD)?Mockito$/.test(chain.links[0]?.name ?? "") ? chain.links.slice(1) : chain.links;
    const [first, second, third] = links;
    const [mock, mode] = first?.args ?? [];
    const last = links.at(-1);
    if (!mock || !second || !last) return undefined;
    if (first?.name === "verify") return { claims: verification(mock, mode, last) };
    // `then(mock).should(mode).send(1)`
    if (first?.name !== "then" || second.name !== "should") return undefined;
    return { claims: third ? verification(mock, second.args?.[0], last) : [] };
  },
  mocks({ method, holder, receiver }, { links }): Mock[] | undefined {
    // `doReturn(1).when(cart).total()`
    if (holder === "when" && links.some((link) => /^do(?:Return|Answer|Nothing|Throw)$/.test(link.name)))
      return [{ owner: links.at(-2)?.args?.[0], member: method }];
    return /^(?:then|will)(?:Return|Answer|Throw)$/.test(method) && receiver ? answered(receiver) : undefined;
  },
};

/** `verify(mock, times(2)).send(1)`. */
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
