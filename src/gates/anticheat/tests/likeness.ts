import { type Expr, isOp, stringOf } from "../../../test-model/ir.ts";
import type { Check, Test } from "../../../test-model/types.ts";
import { callsIn, isConstant, keyOf, lastName, namesIn, shapeOf, within } from "../../../test-model/values.ts";
import type { CodeChanges } from "./code-changes.ts";
import { hasSameLiterals } from "./expected-values.ts";
import type { Made, Match } from "./match.ts";
import { compareClaims } from "./strength.ts";
import { blurs, headOf, historyOf, includes, inputsOf, keepsInputs, shifts, spineOf } from "./subjects.ts";

/**
 * How surely two checks are about one thing. 4: the same function on the same inputs. 3: the same inputs to changed
 * code. 2: the same function on other inputs. 1: the test still calls that function. 0: nothing says so.
 */
export type Likeness = 0 | 1 | 2 | 3 | 4;

/** Compares two checks whose subjects may be spelled differently, after a rename or a new signature. */
export function compareLoosely(
  { check, test }: Match,
  made: Made,
  code: CodeChanges,
): { likeness: Likeness; result: Match["result"] } {
  const [was, now] = [check.subject, made.check.subject];
  const isChanged = (): boolean => code.hasChangedFor(test, check);
  // The result is compared with itself.
  if (
    made.check.relation === "equal" &&
    keyOf(now) === keyOf(made.check.expected) &&
    !made.check.isNegated &&
    keyOf(was) !== keyOf(check.expected)
  )
    return { likeness: keyOf(was) === keyOf(now) ? 4 : 0, result: "circular" };
  const plain = compareClaims(check, made.check);
  // A text that the source no longer has was reworded there, even if the new one is a part of it.
  const isReworded =
    plain === "weaker" &&
    check.relation === made.check.relation &&
    code.hasReworded(stringOf(check.expected), stringOf(made.check.expected));
  const fit = isReworded ? "different" : plain;
  const isRenamed =
    fit === "different" && check.relation === made.check.relation && isRenaming(check, made.check, code);
  const result = isRenamed || (fit === "different" && isRebuilt(check, made.check)) ? "covers" : fit;
  if (keyOf(was) === keyOf(now)) return { likeness: 4, result };
  if ((isConstant(now) && !isConstant(was)) || shifts(now, was) || (includes(now, was) && blurs(now, was)))
    return { likeness: 0, result };
  const head = headOf(was);
  const isSameHead = head === headOf(now) && partRead(check) === partRead(made.check);
  const isReordered = shapeOf(was) === shapeOf(now) && String(inputsOf(was)) !== String(inputsOf(now));
  if (keepsInputs(was, now) && !(isReordered && !isChanged())) {
    if (isSameHead || code.isRenamedHelper(head)) return { likeness: 4, result };
    if (isChanged() || isRenamedAhead(was, now, test, code)) return { likeness: 3, result };
  } else if (isSameHead) {
    // Set-up may be rebuilt in many ways, but the same call with other values is another case.
    const isOtherCase =
      shapeOf(was) === shapeOf(now) || (!isChanged() && (losesArgument(check, made.check) || losesStep(was, now)));
    return { likeness: 2, result: result === "covers" && isOtherCase ? "other-input" : result };
  }
  const callsOf = (caller: Test): number => callsByName(caller).get(head)?.size ?? 0;
  const isStillCalled = namesIn(now).includes(head) || callsOf(made.test) >= Math.max(1, callsOf(test));
  const isOwn = (): boolean =>
    code.isProjectName(test, head) && code.isProjectName(test, lastName(spineOf(was).at(-1)), true);
  return { likeness: isStillCalled || isChanged() || readsSameKey(check, made.check) || !isOwn() ? 1 : 0, result };
}

/** The same call under a name that the code does not have yet. It fails until the code is renamed too. */
function isRenamedAhead(before: Expr, after: Expr, test: Test, code: CodeChanges): boolean {
  const calleeOf = (subject: Expr): Expr | undefined =>
    spineOf(subject).find((step) => step.kind !== "call" && lastName(step) === headOf(subject));
  const [was, now] = [calleeOf(before), calleeOf(after)];
  const isBeside =
    was?.kind === "member"
      ? now?.kind === "member" && shapeOf(was.of) === shapeOf(now.of)
      : was?.kind === "name" && now?.kind === "name" && was.module === now.module;
  return isBeside && code.lacksBeside(test, lastName(now), lastName(was));
}

const knownCalls = new WeakMap<Test, Map<string, Set<string>>>();

/** The distinct calls that a test makes to each function. */
function callsByName(test: Test): Map<string, Set<string>> {
  const known = knownCalls.get(test);
  if (known) return known;
  const calls = new Map<string, Set<string>>();
  for (const call of test.outcome().calls)
    calls.set(lastName(call), (calls.get(lastName(call)) ?? new Set<string>()).add(keyOf(call)));
  knownCalls.set(test, calls);
  return calls;
}

/** The field or position that a check reads from the result. */
function partRead({ subject }: Check): string {
  if (subject.kind === "op")
    return subject.op === "index" ? keyOf(subject.args[1]) : subject.op === "then" ? "" : subject.op;
  return subject.kind === "member" ? subject.name : "";
}

function losesArgument(before: Check, after: Check): boolean {
  const [was, now] = [before, after].map(({ subject }) => spineOf(subject).find((step) => step.kind === "call"));
  return (
    was?.kind === "call" &&
    now?.kind === "call" &&
    was.args.every(isConstant) &&
    now.args.every(isConstant) &&
    !was.args.every((arg) => keepsInputs(arg, now))
  );
}

/** The same object is built by the same methods, and some of their inputs are gone. */
function losesStep(before: Expr, after: Expr): boolean {
  const [was, now] = [historyOf(before), historyOf(after)];
  const isPlain = (step: Expr): boolean => step.kind === "call" && step.args.every(isConstant);
  const makerOf = (subject: Expr): string => keyOf(spineOf(subject).findLast((step) => step.kind === "call"));
  return (
    now.length > 0 &&
    makerOf(before) === makerOf(after) &&
    [...was, ...now].every(isPlain) &&
    now.every((step) => was.some((old) => lastName(old) === lastName(step)))
  );
}

/** The expected values differ only in names that the change took out of the source. */
function isRenaming(before: Check, after: Check, code: CodeChanges): boolean {
  if (Boolean(before.isNegated) !== Boolean(after.isNegated)) return false;
  const words = ({ expected }: Check): string[] =>
    within(expected).flatMap((part) =>
      part.kind === "pair" ? keyOf(part.key).replaceAll('"', "") : lastName(part) || [],
    );
  const kept = new Set(words(after));
  const lost = words(before).filter((word) => !kept.has(word));
  const isPlain = inputsOf(before.expected ?? before.subject).length === 0;
  return (
    lost.length > 0 &&
    lost.every((word) => code.hasLostWord(word) || code.isRenamedHelper(word)) &&
    (isPlain || hasSameLiterals(before.expected, after.expected))
  );
}

/** Two ways to look up one key, such as `get("name")` and `query("/name")`. */
function readsSameKey(before: Check, after: Check): boolean {
  const [was, now] = [before, after].map(({ subject }) => {
    const [key] = subject.kind === "call" && subject.callee.kind === "member" ? subject.args : [];
    return stringOf(key)?.replace(/\W/g, "");
  });
  return Boolean(was) && was === now;
}

/** The assertion reads as it did, and both of its sides are computed from a set-up that was rebuilt. */
function isRebuilt(before: Check, after: Check): boolean {
  const [was, now] = [before.expected, after.expected];
  if (!was || !now || before.relation !== after.relation || keyOf(before.subject) === keyOf(after.subject))
    return false;
  const isUnread = (value: Expr): boolean => within(value).some((part) => isOp(part, "each"));
  if (isUnread(was))
    return (
      before.origin?.node.text() === after.origin?.node.text() &&
      !within(was).some((part) => isOp(part, "each") && includes(now, part.args[0]))
    );
  return (
    /^[a-z]|^[A-Z_]+$/.test(headOf(was)) &&
    callsIn(was).length > 0 &&
    headOf(was) === headOf(now) &&
    shapeOf(was) !== shapeOf(now)
  );
}
