import { equal } from "../../../test-model/conditions.ts";
import type { Assertion, Framework } from "../../../test-model/framework.ts";
import { call, type Expr, list, lit, member } from "../../../test-model/ir.ts";
import { statusNamed } from "../../../test-model/statuses.ts";
import type { Claim } from "../../../test-model/types.ts";
import { chainOf, original } from "../../../test-model/values.ts";

/** Spring's `andExpect`, which hands its response on. */
export const mockMvc: Framework = {
  assertion({ callee, args }): Assertion | undefined {
    if (callee.kind !== "member" || !/^andExpect(?:All)?$/.test(callee.name)) return undefined;
    const response = original(callee.of);
    return { claims: args.map((matcher) => matched(response, matcher)), value: response };
  },
};

/** `status().isOk()`, or `jsonPath("$.total").value(30)`. */
function matched(response: Expr, matcher: Expr): Claim {
  const { links } = chainOf(matcher);
  const [part, test] = [links.at(-2), links.at(-1)];
  const subject = call(member(response, part?.name ?? ""), [...(part?.args ?? [])]);
  const [method, args] = [test?.name ?? "", test?.args ?? []];
  const status = part?.name === "status" ? statusNamed(method.slice(2)) : undefined;
  if (status) return equal(subject, lit(status));
  const [value] = args;
  if (value && args.length === 1 && /^(?:value|string|is|name|json)$/.test(method)) return equal(subject, value);
  return { subject, relation: "other", name: method, expected: list([...args]) };
}
