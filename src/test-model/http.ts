import { equal } from "./conditions.ts";
import type { Dialect } from "./dialect.ts";
import { type Call, CONTEXT, call, type Expr, isOp, list, lit, member, numberOf, stringOf } from "./ir.ts";
import { statusNamed } from "./statuses.ts";
import type { Claim } from "./types.ts";
import { chainOf, original } from "./values.ts";

/** Supertest's `request(app).get("/").expect(200)` and MockMvc's `andExpect`. Both hand their response on. */
export function responseAssertion(
  { callee, args }: Call,
  { isTyped }: Dialect,
): { claims: Claim[]; value: Expr } | undefined {
  if (callee.kind !== "member" || !/^(?:expect|andExpect(?:All)?)$/.test(callee.name)) return undefined;
  const response = original(callee.of);
  if (callee.name !== "expect") return { claims: args.map((matcher) => matched(response, matcher)), value: response };
  const isRequest = chainOf(response).links.some(
    ({ name, args }) => args && /^(?:get|post|put|patch|del(?:ete)?|head|options)$/.test(name),
  );
  const given = args.filter((arg) => arg !== CONTEXT && !isOp(arg, "fn"));
  return isRequest && !isTyped ? { claims: expected(response, given), value: response } : undefined;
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

/** `status().isOk()`, or `jsonPath("$.total").value(30)`. */
function matched(response: Expr, matcher: Expr): Claim {
  const { links } = chainOf(matcher);
  const [part, test] = [links.at(-2), links.at(-1)];
  const subject = call(member(response, part?.name ?? ""), [...(part?.args ?? [])]);
  const [name, args] = [test?.name ?? "", test?.args ?? []];
  const status = part?.name === "status" ? statusNamed(name.slice(2)) : undefined;
  if (status) return equal(subject, lit(status));
  const [value] = args;
  if (value && args.length === 1 && /^(?:value|string|is|name|json)$/.test(name)) return equal(subject, value);
  return { subject, relation: "other", name, expected: list([...args]) };
}
