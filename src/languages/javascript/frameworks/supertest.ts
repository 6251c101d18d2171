import { equal } from "../../../test-model/conditions.ts";
import type { Assertion, Framework } from "../../../test-model/framework.ts";
import { CONTEXT, call, type Expr, isOp, member, numberOf, stringOf } from "../../../test-model/ir.ts";
import type { Claim } from "../../../test-model/types.ts";
import { original } from "../../../test-model/values.ts";

/** `request(app).get("/").expect(200)`, which hands its response on. */
export const supertest: Framework = {
  assertion({ callee, args }, { links }): Assertion | undefined {
    if (callee.kind !== "member" || callee.name !== "expect") return undefined;
    if (!links.some((link) => link.args && /^(?:get|post|put|patch|del(?:ete)?|head|options)$/.test(link.name)))
      return undefined;
    const response = original(callee.of);
    const given = args.filter((arg) => arg !== CONTEXT && !isOp(arg, "fn"));
    return { claims: expected(withPlainHeaders(response), given), value: response };
  },
};

/** `set({ a: 1, b: 2 })` is `set("a", 1).set("b", 2)`. */
function withPlainHeaders(request: Expr): Expr {
  if (request.kind !== "call" || request.callee.kind !== "member") return request;
  const [of, [headers]] = [withPlainHeaders(request.callee.of), request.args];
  if (request.callee.name !== "set" || headers?.kind !== "dict")
    return call(member(of, request.callee.name), request.args);
  return headers.items.reduce(
    (inner, item) => call(member(inner, "set"), item.kind === "pair" ? [item.key, item.value] : [item]),
    of,
  );
}

function expected(response: Expr, [first, second]: readonly Expr[]): Claim[] {
  const holds = (part: Expr, value: Expr): Claim =>
    isOp(value, "regex") ? { subject: part, relation: "matches", expected: value } : equal(part, value);
  if (!first) return [];
  if (numberOf(first) !== undefined)
    return [equal(member(response, "status"), first), ...expected(response, second ? [second] : [])];
  const header = second && stringOf(first)?.toLowerCase();
  if (header) return [holds(member(member(response, "headers"), header), second)];
  return [holds(member(response, first.kind === "lit" || isOp(first, "regex") ? "text" : "body"), first)];
}
