import { claimsOf, equal, normalised, STRICTNESS } from "./conditions.ts";
import { chainAssertion } from "./fluent.ts";
import { type Assertion, type AssertionFunctions, firstAnswer, pathOf } from "./framework.ts";
import {
  type Call,
  CONTEXT,
  call,
  type Expr,
  isOp,
  list,
  lit,
  type Member,
  member,
  NOTHING,
  op,
  stringOf,
} from "./ir.ts";
import { findMatcher, MATCHERS, negated, throwsClaims } from "./matchers.ts";
import { frameworksOf, type Run } from "./run.ts";
import type { Claim } from "./types.ts";
import { type Chain, chainOf, lastName } from "./values.ts";

/** The paths of the functions whose names start with `assert` or `refute`. */
export const NAMED_ASSERTIONS = /[:.](?:assert|refute)[^.:]*$/;

/** What a call asserts. Undefined when it is no assertion that the tables know. */
export function callClaims(value: Call, chain: Chain, run: Run): Assertion | undefined {
  const frameworks = frameworksOf(run);
  const byFunction = (path: string): Assertion | undefined => {
    const style = firstAnswer(frameworks, ({ functions }) => functions?.find(({ calls }) => calls.test(path)));
    return style && functionAssertion(value, style);
  };
  const assertion =
    firstAnswer(frameworks, (framework) => framework.assertion?.(value, chain, run)) ??
    chainAssertion(value, chain.links, run) ??
    byFunction(pathOf(chain));
  if (!assertion) return undefined;
  const claims = assertion.claims.flatMap((claim) =>
    claim.relation === "truthy"
      ? claimsOf(claim.subject, !claim.isNegated, run.source.dialect).map((own) => ({
          ...own,
          strictness: own.strictness ?? claim.strictness,
        }))
      : normalised(claim, run.source.dialect),
  );
  return { ...assertion, claims };
}

/** What reading a property asserts, as in `expect(x).to.be.true`. */
export function propertyClaims(value: Member, run: Run): readonly Claim[] {
  if (!frameworksOf(run).some(({ properties }) => properties?.test(value.name))) return [];
  const made: Call = { kind: "call", callee: value, args: [] };
  const chain = chainOf(made);
  return chain.links.some(({ name }) => name === "expect" || name === "should")
    ? (callClaims(made, chain, run)?.claims ?? [])
    : [];
}

/** Matchers whose functions take the expected value first, in the languages that do so at all. */
const EXPECTED_FIRST =
  /^(?:equals?|equalvalues|exactly|arrayequals|iterableequals|same|indelta|inepsilon|match|regexp|instanceof|kindof|type|jsoneq|elementsmatch)$/;

/** `assertEquals(a, b)`, `assert.equal(a, b)`, `require.Equal(t, a, b)` and their like. */
function functionAssertion(value: Call, style: AssertionFunctions): Assertion | undefined {
  const given = value.args[0] === CONTEXT ? value.args.slice(1) : value.args;
  const args = style.operands?.(given, lastName(value)) ?? given;
  const name = style.rename?.(lastName(value), args) ?? lastName(value);
  const claims = args[0] && functionClaims(name, args[0], args.slice(1), style);
  // A test that goes on where an assertion did not hold has failed already.
  return (
    claims && {
      claims,
      isAsync: /^(?:rejects|doesNotReject)$/.test(name),
      value: style.givesVerdict ? lit(true) : undefined,
    }
  );
}

function functionClaims(
  name: string,
  first: Expr,
  others: readonly Expr[],
  style: AssertionFunctions,
): Claim[] | undefined {
  const [second = NOTHING, ...rest] = others;
  if (/^(?:assert|assert_?[Tt]rue|assert_|strict|refute|assert_not|assert_?[Ff]alse)$/.test(name))
    return negated([{ subject: first, relation: "truthy" }], /refute|not|alse/.test(name));
  if (/^(?:assertIs(?:Not)?|is|not)$/.test(name))
    return negated([equal(first, second, STRICTNESS.identity)], /not$/i.test(name));
  if (/^assert(?:Not)?In$/.test(name))
    return negated([{ subject: second, relation: "contains", expected: first }], name.includes("Not"));
  if (/^(?:assert|refute)_(?:operator|predicate)$/.test(name)) {
    const [operator, operands] = [stringOf(second) ?? "", name.endsWith("operator") ? rest.slice(0, 1) : []];
    const condition = /^\W/.test(operator) ? op(operator, first, ...operands) : call(member(first, operator), operands);
    return negated([{ subject: condition, relation: "truthy" }], name.startsWith("refute"));
  }
  const found = findMatcher(name);
  if (!found) {
    // A function that is named as an assertion may be a helper, which is looked for first.
    const isOther = style.hasOnlyAssertions && !/^(?:assert|refute)/.test(name);
    return isOther ? [{ subject: first, relation: "other", name, expected: list([...others]) }] : undefined;
  }
  const { key, isNegated } = found;
  if (found.matcher === MATCHERS.get("throws") || key.startsWith("raises")) {
    const thrower = thrownBy([first, ...others], key);
    if (!thrower) return undefined;
    const all = [first, ...others].filter((arg) => arg !== thrower.arg && arg.kind !== "fn");
    const pins = style.errorPins?.(all) ?? all.slice(0, thrower.pins);
    return negated(throwsClaims(thrower.value, pins, key.includes("regex") ? "matches" : "contains"), isNegated);
  }
  const [subject, operands] =
    style.isExpectedFirst && EXPECTED_FIRST.test(key) ? [second, [first, ...rest]] : [first, others];
  const matcher = MATCHERS.get(style.meanings?.[key] ?? key) ?? found.matcher;
  const isVariadic = /^(?:elementsmatch|countequal|samemembers)$/.test(key);
  return negated(matcher(subject, isVariadic ? operands.slice(0, 1) : operands), isNegated);
}

/** The code that must throw: a function among the arguments, or a callable with its own arguments after it. */
function thrownBy(args: readonly Expr[], key: string): { arg?: Expr; value: Expr; pins: number } | undefined {
  const fn = args.find((arg) => isOp(arg, "fn"));
  if (fn) return { arg: fn, value: fn, pins: 2 };
  if (!key.startsWith("raises")) return args[0] && { arg: args[0], value: args[0], pins: 2 };
  const pins = key === "raises" ? 1 : 2;
  const [callee, ...rest] = args.slice(pins);
  return callee && callee.kind !== "pair" ? { value: { kind: "call", callee, args: rest }, pins } : undefined;
}
