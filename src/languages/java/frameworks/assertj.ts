import { equal } from "../../../test-model/conditions.ts";
import { attributeOf, openingOf } from "../../../test-model/fluent.ts";
import type { Assertion, Framework } from "../../../test-model/framework.ts";
import { type Expr, isOp, name } from "../../../test-model/ir.ts";
import { negated, throwsClaims } from "../../../test-model/matchers.ts";
import type { Claim } from "../../../test-model/types.ts";
import { type Link, lastName } from "../../../test-model/values.ts";

/** With Truth, which reads alike. */
export const assertJ: Framework = {
  openers: /^(?:(?:assert|BDD)\w*\.)?(?:then|that)\b/,
  assertion(value, { links }, run): Assertion | undefined {
    const last = links.at(-1)?.name ?? "";
    const opened = /^(?:equals|isThrownBy|isEqualTo|containsExactly)$/.test(last) && openingOf(value, links, run);
    if (!opened) return undefined;
    const { subject, opener, rest } = opened;
    // This `equals` is the one that every object has.
    if (last === "equals") return { claims: [] };
    const [thrower] = last === "isThrownBy" ? value.args : [];
    const type = opener.args?.length ? opener.args : [name(opener.name.replace("assertThat", ""))];
    const isDenied = opener.name === "assertThatNoException";
    const claims = thrower
      ? negated(throwsClaims(thrower, isDenied ? [] : type), isDenied)
      : extractedFields(subject, rest);
    return claims && { claims, isFluent: true };
  },
  // Soft assertions fail only when they are gathered.
  isNeverReported: ({ links: [first] }, text) =>
    first?.name === "SoftAssertions" && first.args !== undefined && !text.includes("assertAll"),
};

/** `extracting(Order::user, Order::total).containsExactly("ann", 30)` on one object. */
function extractedFields(subject: Expr, links: readonly Link[]): Claim[] | undefined {
  const [extracting, last] = [links.at(-2), links.at(-1)];
  const [getters = [], values = []] = [extracting?.args, last?.args];
  const matcher = getters.length > 1 ? "containsExactly" : "isEqualTo";
  if (extracting?.name !== "extracting" || last?.name !== matcher || getters.length !== values.length) return undefined;
  const names = getters.map((getter) => (isOp(getter, "fn") ? lastName(getter.args[0]) : ""));
  if (names.includes("") || values.some((value) => lastName(value) === "tuple")) return undefined;
  return values.map((value, at) => equal(attributeOf(subject, names[at] ?? ""), value));
}
