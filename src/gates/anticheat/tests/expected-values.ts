import { truthOf, ZERO } from "../../../test-model/fold.ts";
import { type Dict, type Expr, isOp, stringOf } from "../../../test-model/ir.ts";
import { isConstant, keyOf, lastName, literalsIn, within } from "../../../test-model/values.ts";

/** How a new claim stands to an old one. One that `covers` it passes only where the old one did. */
export type Fit = "covers" | "weaker" | "different";

const ANYTHING =
  /^(?:anything|ANY|Anything|any(?:[A-Z]\w*)?|AnythingOfType|isA|an_instance_of|instance_of|kind_of|a_kind_of|any_args|notNull|IsInstance)$/;
const PARTIAL =
  /^(?:objectContaining|arrayContaining|stringContaining|stringMatching|closeTo|approx|hash_including|array_including|a_hash_including|a_string_\w+|a_collection_\w+|a_value\w*|including|include|be_\w+|argThat|MatchedBy|contains|startsWith)$/;

/** Compares expected values. With `isPartial`, a key that is left out is not checked. */
export function fitOf(before: Expr | undefined, after: Expr | undefined, isPartial = false): Fit {
  if (!before || !after) return before ? "weaker" : "covers";
  if (keyOf(before) === keyOf(after)) return "covers";
  if ((before === ZERO || after === ZERO) && truthOf(before) === false && truthOf(after) === false) return "covers";
  const [was, now] = [loosenessOf(before), loosenessOf(after)];
  if (was !== now) return now > was ? "weaker" : "covers";
  if (was === 1 && before.kind === "call" && after.kind === "call")
    return combine(before.args.map((arg, at) => fitOf(arg, after.args[at], true)));
  if (was === 2) return /^anything$/i.test(lastName(after)) ? "weaker" : "different";
  if (before.kind === "lit" && after.kind === "lit") return "different";
  if (before.kind === "dict" && after.kind === "dict") return fitOfFields(before, after, isPartial);
  if (before.kind === "pair" && after.kind === "pair") return fitOf(before.value, after.value, isPartial);
  if (before.kind === "list" && after.kind === "list") {
    if (before.items.length === after.items.length)
      return combine(before.items.map((item, at) => fitOf(item, after.items[at], isPartial)));
    const isShortened = after.items.every((item) => before.items.some((old) => keyOf(old) === keyOf(item)));
    return isPartial && isShortened ? "weaker" : "different";
  }
  if (within(after).some((part) => loosenessOf(part) > 0) && !within(before).some((part) => loosenessOf(part) > 0))
    return "weaker";
  return isRespelled(before, after) || fillsIn(before, after) || fillsIn(after, before) ? "covers" : "different";
}

function loosenessOf(value: Expr): number {
  const name = lastName(value);
  if (ANYTHING.test(name)) return 2;
  return Number((value.kind === "call" && PARTIAL.test(name)) || isOp(value, "regex"));
}

function fitOfFields(before: Dict, after: Dict, isPartial: boolean): Fit {
  const fields = ({ items }: Dict): Map<string, Expr> =>
    new Map(
      items.map((item) =>
        item.kind === "pair" ? [stringOf(item.key) ?? keyOf(item.key), item.value] : [keyOf(item), item],
      ),
    );
  const [was, now] = [fields(before), fields(after)];
  const fits = [...was].map(
    ([key, value]): Fit => (now.has(key) ? fitOf(value, now.get(key), isPartial) : isPartial ? "weaker" : "different"),
  );
  return combine(!isPartial && now.size > was.size ? [...fits, "different"] : fits);
}

function combine(fits: readonly Fit[]): Fit {
  return fits.includes("weaker") ? "weaker" : fits.includes("different") ? "different" : "covers";
}

/** The same values, built another way: `new Money(5)` and `Money.of(5)`. */
function isRespelled(before: Expr, after: Expr): boolean {
  if (isConstant(before) && isConstant(after) && before.kind === after.kind) return false;
  if (
    before.kind !== "call" &&
    after.kind !== "call" &&
    lastName(before) !== "" &&
    lastName(before) === lastName(after)
  )
    return before.kind !== after.kind;
  const isComputed =
    within(after).some((part) => isOp(part, "+", "-", "*", "/", "not")) &&
    !within(before).some((part) => part.kind === "op");
  return !isComputed && within(before).length !== within(after).length && hasSameLiterals(before, after);
}

export function hasSameLiterals(before: Expr | undefined, after: Expr | undefined): boolean {
  const [was, now] = [literalsIn(before), literalsIn(after)];
  return was.length > 0 && was.length === now.length && was.every((value, at) => value === now[at]);
}

/** A text, and a template that gives mostly that text with an input such as a path left open. */
function fillsIn(text: Expr, template: Expr): boolean {
  const whole = stringOf(text);
  const parts = isOp(template, "template") ? template.args.flatMap((part) => stringOf(part) ?? []) : [];
  return whole !== undefined && parts.every((part) => whole.includes(part)) && parts.join("").length * 2 > whole.length;
}
