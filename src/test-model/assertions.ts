import { claimsOf, equal, normalised, STRICTNESS } from "./conditions.ts";
import { fluentAssertion } from "./fluent.ts";
import { responseAssertion } from "./http.ts";
import { type Call, CONTEXT, type Expr, isOp, list, type Member, NOTHING, op, stringOf } from "./ir.ts";
import { findMatcher, MATCHERS, throwsClaims } from "./matchers.ts";
import type { Run } from "./run.ts";
import type { Claim } from "./types.ts";
import { type Chain, chainOf, lastName, positional } from "./values.ts";

export interface Assertion {
  readonly claims: readonly Claim[];
  /** It counts only if the test waits for it. */
  readonly isAsync?: boolean;
  /** More matchers may follow it. */
  readonly isFluent?: boolean;
  /** What the call gives, where that is not the assertion itself. */
  readonly value?: Expr;
}

/** What a call asserts. Undefined when it is no assertion that the tables know. */
export function callClaims(value: Call, chain: Chain, run: Run): Assertion | undefined {
  const assertion: Assertion | undefined =
    responseAssertion(value, run.source.dialect) ??
    fluentAssertion(value, chain, run.source.dialect) ??
    functionAssertion(value, chain, run);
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

const CHAI_PROPERTIES = /^(?:true|false|null|undefined|ok|empty|exist|NaN|called|calledOnce|rejected|fulfilled)$/;

/** Chai asserts on reading a property, as in `expect(x).to.be.true`. */
export function propertyClaims(value: Member, run: Run): readonly Claim[] {
  if (!CHAI_PROPERTIES.test(value.name) || run.source.dialect.callsBareNames) return [];
  const made: Call = { kind: "call", callee: value, args: [] };
  const chain = chainOf(made);
  return chain.links.some(({ name }) => name === "expect" || name === "should")
    ? (callClaims(made, chain, run)?.claims ?? [])
    : [];
}

/** Matchers whose functions take the expected value first, in the languages that do so at all. */
const EXPECTED_FIRST =
  /^(?:equals?|equalvalues|exactly|arrayequals|iterableequals|same|indelta|inepsilon|match|regexp|instanceof|kindof|type|jsoneq|elementsmatch)$/;
const ASSERT_MODULE = /(?:^|[:/])(?:assert|require)(?:\/strict)?$/;

/** `assertEquals(a, b)`, `assert.equal(a, b)`, `require.Equal(t, a, b)` and their like. */
function functionAssertion(value: Call, { root, links }: Chain, run: Run): Assertion | undefined {
  const { dialect, text } = run.source;
  const written = lastName(value)
    .replace(/^(?:debug|prop)_(?=assert)/, "")
    .replace("_awaited", "_called");
  const owner = links.at(-2)?.name ?? "";
  const module = root?.module ?? "";
  if (owner === "console") return undefined;
  const holder = value.callee.kind === "member" ? value.callee.of : undefined;
  // pytest's `excinfo.match(pattern)`.
  if (written === "match" && dialect.hasFunctionScope && isOp(holder, "error"))
    return { claims: [{ subject: op("message", holder), relation: "matches", expected: value.args[0] }] };
  const isOnObject =
    /^(?:assert|Assert|Require|strict)$/.test(owner) || (ASSERT_MODULE.test(module) && links.length <= 2);
  const isSuiteMethod = module === "self" && dialect.isTyped === true && links.length === 1 && /^[A-Z]/.test(written);
  const isNamedSo = /^(?:assert|refute)/.test(written);
  const isAva =
    module === "testing" && /^(?:is|not|deepEqual|true|false|truthy|falsy|throws|equal|ok|same)$/.test(written);
  if (!isOnObject && !isNamedSo && !isSuiteMethod && !isAva && !(module === "pytest" && written === "raises"))
    return undefined;
  const all = value.args
    .filter((arg, index) => index > 0 || (arg !== CONTEXT && lastName(arg) !== "T"))
    .map((arg) => (arg.kind === "pair" && /^(?:first|second|expr)$/.test(stringOf(arg.key) ?? "") ? arg.value : arg));
  const isJUnit4 = dialect.isTyped && /junit/.test(module || text) && !/jupiter|testng/.test(module || text);
  const args = isJUnit4 && hasLeadingMessage(written, all) ? all.slice(1) : all;
  const [first, second = NOTHING, ...rest] = args;
  // Python's mocks assert on themselves: `send.assert_called_with(1)`.
  const receiver = /^assert_(?:not_)?(?:called|any_call)/.test(written) ? holder : undefined;
  const isStrictModule = /strict/.test(module + owner) || root?.name === "strict";
  const name = dialect.isTyped && isOnObject && !findMatcher(written) ? written.replace(/f$/, "") : written;
  const found = findMatcher(name);
  const negate = (claims: Claim[], isNegated = found?.isNegated): Assertion => ({
    claims: isNegated
      ? claims
          .slice(0, claims[0]?.relation === "throws" ? 1 : undefined)
          .map((claim) => ({ ...claim, isNegated: !claim.isNegated }))
      : claims,
    isAsync: /^(?:rejects|doesNotReject)$/.test(name),
  });
  if (receiver && found) return negate(found.matcher(receiver, args));
  if (!first || name === "New") return undefined;
  if (
    /^(?:assert|assert_?[Tt]rue|assert_|strict|refute|assert_not|assert_?[Ff]alse)$/.test(name) &&
    !(isOnObject && /^is/.test(name))
  )
    return negate([{ subject: first, relation: "truthy" }], /refute|not|alse/.test(name));
  if (/^(?:assertIs(?:Not)?|is|not)$/.test(name))
    return negate([equal(first, second, STRICTNESS.identity)], /not$/i.test(name));
  if (/^assert(?:Not)?In$/.test(name)) return negate([{ subject: second, relation: "contains", expected: first }]);
  if (/^(?:assert|refute)_(?:operator|predicate)$/.test(name)) {
    const operator = stringOf(second) ?? "";
    const condition: Expr = /^\W/.test(operator)
      ? { kind: "op", op: operator, args: [first, ...rest.slice(0, 1)] }
      : {
          kind: "call",
          callee: { kind: "member", of: first, name: operator },
          args: name.endsWith("operator") ? rest.slice(0, 1) : [],
        };
    return negate([{ subject: condition, relation: "truthy" }], name.startsWith("refute"));
  }
  if (!found) {
    const isOther = isOnObject && !isNamedSo;
    return isOther
      ? { claims: [{ subject: first, relation: "other", name, expected: list(args.slice(1)) }] }
      : undefined;
  }
  if (found.matcher === MATCHERS.get("throws") || found.key.startsWith("raises")) {
    const thrower = thrownBy(args, found.key);
    // Minitest takes any of several errors.
    const types = dialect.callsBareNames ? args.filter((arg) => /^[A-Z]/.test(lastName(arg))) : [];
    if (thrower && types.length > 1) return negate(throwsClaims(thrower.value, [list(types)]));
    if (!thrower) return undefined;
    // After the function, JUnit and minitest take a message of their own, not the error's.
    const pins = args
      .filter((arg) => arg !== thrower.arg && arg.kind !== "fn")
      .slice(0, dialect.isExpectedFirst ? 1 : thrower.pins);
    const isOwnText = isOnObject && !/chai/.test(module) && stringOf(pins[0]) !== undefined;
    return negate(
      throwsClaims(
        thrower.value,
        isOwnText ? [] : pins.filter((pin, at) => at === 0 || !isOnObject || /chai/.test(module) || isOp(pin, "regex")),
        found.key.includes("regex") ? "matches" : "contains",
      ),
    );
  }
  const isSwapped = dialect.isExpectedFirst && EXPECTED_FIRST.test(found.key) && !/testng/.test(module);
  const [subject, operands] = isSwapped ? [second, [first, ...rest]] : [first, args.slice(1)];
  const delta = found.key.endsWith("equals") && dialect.isTyped ? positional(rest)[0] : undefined;
  if (delta && !isMessage(delta)) return negate(MATCHERS.get("indelta")?.(subject, operands) ?? []);
  const isLoose =
    isOnObject &&
    !dialect.isTyped &&
    !isStrictModule &&
    (found.key === "equal" || (found.key === "deepequal" && !/chai/.test(module)));
  const matcher = isLoose
    ? MATCHERS.get("looseequal")
    : isStrictModule && found.key === "equal"
      ? MATCHERS.get("strictequal")
      : found.matcher;
  const isVariadic = /^(?:elementsmatch|countequal|samemembers)$/.test(found.key);
  return negate(matcher?.(subject, isVariadic ? operands.slice(0, 1) : operands) ?? []);
}

/** The code that must throw: a function among the arguments, or Python's callable with its own arguments after it. */
function thrownBy(args: readonly Expr[], key: string): { arg?: Expr; value: Expr; pins: number } | undefined {
  const fn = args.find((arg) => isOp(arg, "fn"));
  if (fn) return { arg: fn, value: fn, pins: 2 };
  if (!key.startsWith("raises")) return args[0] && { arg: args[0], value: args[0], pins: 2 };
  const pins = key === "raises" ? 1 : 2;
  const [callee, ...rest] = args.slice(pins);
  return callee && callee.kind !== "pair" ? { value: { kind: "call", callee, args: rest }, pins } : undefined;
}

function isMessage(value: Expr): boolean {
  if (isOp(value, "+")) return value.args.some(isMessage);
  return (
    stringOf(value) !== undefined || isOp(value, "fn", "template") || /^(?:format|toString)$/.test(lastName(value))
  );
}

/** JUnit 4 takes its message first. */
function hasLeadingMessage(name: string, args: readonly Expr[]): boolean {
  const arity = /^assert(?:True|False|Null|NotNull)$/.test(name) ? 1 : 2;
  if (args.length <= arity) return false;
  const isDeltaForm = /Equals$/.test(name) && args.length === 3;
  return !isDeltaForm || isMessage(args[0] as Expr) || isMessage(args[2] as Expr);
}
