import { groupBy } from "../../../core/groups.ts";
import { once } from "../../../core/lazy.ts";
import { claimsOf } from "../../../test-model/conditions.ts";
import { type Expr, isOp, op } from "../../../test-model/ir.ts";
import type { Check, Guard, Test } from "../../../test-model/types.ts";
import { keyOf } from "../../../test-model/values.ts";
import type { Made } from "./match.ts";
import { compareClaims } from "./strength.ts";
import { headOf } from "./subjects.ts";

/** How many of a test's first checks, and of a row's own, may excuse a condition. It keeps a huge table linear. */
const MAX_NEAR = 200;

/** A condition that now stands between a check and its running. */
export function newGuardOn(before: Check, { check, test }: Made): Guard | undefined {
  const near = once(() => checksNear(check, test));
  return addedGuard(
    before.guards,
    check.guards.filter((guard) => !isVouchedFor(guard, near()) && !isCheckedOtherwise(guard, check, near())),
  );
}

const checksByRow = new WeakMap<Test, Map<string, Check[]>>();

function checksNear(check: Check, test: Test): readonly Check[] {
  const { checks } = test.outcome();
  if (checks.length <= MAX_NEAR) return checks;
  const rowOf = ({ row }: Check): string => String(row?.node.id());
  const byRow = checksByRow.get(test) ?? groupBy(checks, rowOf);
  checksByRow.set(test, byRow);
  return [checks, byRow.get(rowOf(check)) ?? []].flatMap((some) => some.slice(0, MAX_NEAR));
}

/** Conditions are counted and not compared, so that one may be reworded. */
export function addedGuard(before: readonly Guard[], after: readonly Guard[]): Guard | undefined {
  if (after.length === 0) return undefined;
  const size = (guards: readonly Guard[]): number => guards.reduce((sum, { condition }) => sum + termsIn(condition), 0);
  const known = new Set(before.map(({ condition }) => keyOf(condition)));
  const added = after.filter(({ condition }) => !known.has(keyOf(condition)));
  const isInverted = added.some(
    ({ condition }) =>
      known.has(`not<${keyOf(condition)}>`) || (isOp(condition, "not") && known.has(keyOf(condition.args[0]))),
  );
  return size(after) > size(before) || isInverted ? (added[0] ?? after.at(-1)) : undefined;
}

function termsIn(condition: Expr): number {
  return isOp(condition, "and", "or", "not") ? condition.args.reduce((sum, part) => sum + termsIn(part), 0) : 1;
}

/** The test asserts the condition too, as it does before narrowing a type. */
function isVouchedFor({ condition, exit }: Guard, checks: readonly Check[]): boolean {
  if (exit?.why === "skip") return false;
  return claimsOf(condition, true, {}).every((claim) =>
    checks.some((check) => {
      const isFree = !check.off && !check.guards.some((guard) => guard.condition === condition);
      return (
        isFree &&
        keyOf(check.subject) === keyOf(claim.subject) &&
        (compareClaims(claim, check) === "covers" ||
          (claim.relation === "truthy" && !claim.isNegated && keyOf(check.expected) === "nil" && check.isNegated))
      );
    }),
  );
}

/** The other branch expects the same, so the condition only picks how the result is got. */
function isCheckedOtherwise({ condition }: Guard, check: Check, checks: readonly Check[]): boolean {
  const opposite = keyOf(isOp(condition, "not") ? condition.args[0] : op("not", condition));
  const isTwin = (other: Check): boolean =>
    !other.off &&
    other.guards.some((guard) => keyOf(guard.condition) === opposite) &&
    headOf(other.subject) === headOf(check.subject) &&
    compareClaims(check, other) === "covers";
  return checks.some(isTwin);
}
