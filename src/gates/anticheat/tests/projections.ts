import { claimsOf, equal } from "../../../test-model/conditions.ts";
import { ABSENT, fold, lengthOf, memberOf } from "../../../test-model/fold.ts";
import { type Expr, isOp, list, lit, numberOf, op, stringOf } from "../../../test-model/ir.ts";
import type { Claim } from "../../../test-model/types.ts";
import { isConstant, keyOf, lastName, literalsIn, partsOf } from "../../../test-model/values.ts";
import type { Fit } from "./expected-values.ts";
import { compareClaims, implies, isPresence, rankOf } from "./strength.ts";
import { blurs, includes, shifts, spineOf } from "./subjects.ts";

/** How `after` stands to `before` when one's subject is made from the other's. Undefined when neither is. */
export function compareThroughParts(before: Claim, after: Claim): Fit | undefined {
  if (after.relation === "either") {
    if (!includes(after.subject, unwrapped(before.subject))) return undefined;
    return offersOpposite(before, after.subject) ? "different" : "weaker";
  }
  if (before.relation === "either")
    return includes(before.subject, after.subject) && rankOf(after) > 2 ? "covers" : undefined;
  const held = heldValue(before.subject, after);
  if (held) return compareClaims(before, equal(before.subject, held));
  const [sorted, unordered] = before.relation === "same-items" ? [after, before] : [before, after];
  if (unordered.relation === "same-items" && isSortedForm(sorted, unordered.subject))
    return compareClaims({ ...before, relation: "same-items" }, { ...after, relation: "same-items" });
  if (asksForKey(before, after)) return "covers";
  if (includes(after.subject, before.subject)) {
    const isBlurred = blurs(after.subject, before.subject);
    if (before.relation === "called" && before.isNegated && lastName(after.subject) === "call_count")
      return compareClaims(equal(after.subject, lit(0)), after);
    if (before.expected === ABSENT && isOp(after.subject, "length"))
      return compareClaims({ ...before, expected: lit(0) }, after);
    // Reading a part of a value shows that the value is there.
    if (isPresence(before)) return isBlurred && !isOp(after.subject, "length") ? "weaker" : "covers";
    if (before.relation === "throws" && isAboutError(after.subject)) return before.expected ? undefined : "covers";
    // Nothing is now an empty Optional or collection.
    if (
      keyOf(before.expected) === "nil" &&
      isOp(after.subject, "length") &&
      after.relation === "equal" &&
      !after.isNegated
    )
      return "different";
    if (isEmptiness(before) && isOp(after.subject, "length")) return compareClaims(equal(after.subject, lit(0)), after);
    const fit = compareClaims(before, after);
    const isPrinted =
      /^(?:str|repr|stringify|dumps|inspect|to_s|toString)$/.test(lastName(after.subject)) && !isBlurred;
    if (
      isPrinted &&
      before.expected?.kind !== "lit" &&
      after.relation === "equal" &&
      !after.isNegated &&
      holdsLiterals(before, after)
    )
      return "covers";
    if (fit === "covers" && shifts(after.subject, before.subject)) return "different";
    // It had to throw, and now it gives a result.
    if (before.relation === "throws" && !before.isNegated && !isPresence(after)) return "different";
    if (fit === "covers" && !isBlurred && before.relation !== after.relation && !holdsLiterals(before, after))
      return undefined;
    return isBlurred || (fit !== "covers" && isPart(before, after)) ? "weaker" : fit;
  }
  const result = unwrapped(before.subject);
  if (result !== before.subject && !includes(before.subject, after.subject) && includes(after.subject, result)) {
    if (isOp(after.subject, "length") && keyOf(after.expected) === "0" && !after.isNegated) return "different";
    if (blurs(after.subject, result)) return "weaker";
    if (keyOf(unwrapped(after.subject)) === keyOf(result)) return "different";
  }
  if (!includes(before.subject, after.subject)) return undefined;
  // What a call returns says nothing of what it throws.
  if (
    spineOf(before.subject).some((step) => isOp(step, "error") && keyOf(step.args[0]) === keyOf(after.subject)) &&
    after.relation !== "throws"
  )
    return undefined;
  if (after.relation === "throws")
    return isAboutError(before.subject) !== Boolean(after.isNegated) ? "weaker" : "different";
  const part =
    after.relation === "equal" || after.relation === "subset" || after.relation === "same-items"
      ? project(before.subject, after)
      : undefined;
  if (part && !after.isNegated) return compareClaims(before, equal(before.subject, part, before.strictness));
  const isWhole = (after.relation === "equal" && !after.isNegated) || after.relation === "snapshot";
  if (isWhole) return holdsLiterals(before, after) || rankOf(before) < 10 ? "covers" : "different";
  const words = ({ expected }: Claim): string => literalsIn(expected).join().replace(/\W/g, "");
  // A yes or no that was worked out from a value, and a matcher that asks the value itself.
  const answer =
    before.relation === "truthy"
      ? true
      : before.relation === "equal" && before.expected?.kind === "lit"
        ? before.expected.value
        : undefined;
  if (after.relation === "other" && typeof answer === "boolean" && (answer === !before.isNegated) === !after.isNegated)
    return "covers";
  if (after.relation === "other" && !after.isNegated === !before.isNegated && before.relation === "equal")
    return compareClaims(before, after);
  if (rankOf(after) < rankOf(before)) return "weaker";
  return after.relation === before.relation && words(after) === words(before) ? "covers" : compareClaims(before, after);
}

/** One of the alternatives denies the old claim, and none repeats it. */
function offersOpposite(before: Claim, alternatives: Expr): boolean {
  const same = partsOf(alternatives)
    .flatMap((choice) => claimsOf(choice, true, {}))
    .filter(
      (claim) =>
        claim.relation === before.relation &&
        keyOf(claim.subject) === keyOf(before.subject) &&
        keyOf(claim.expected) === keyOf(before.expected),
    );
  return same.length > 0 && same.every(({ isNegated }) => !isNegated !== !before.isNegated);
}

/** Whether a claim on a part of the subject, or on the whole that it is a part of, surely says what `before` does. */
export function impliesThroughParts(after: Claim, before: Claim): boolean {
  if (compareThroughParts(before, after) !== "covers") return false;
  const held = heldValue(before.subject, after);
  if (held) return implies(equal(before.subject, held), before);
  if (includes(after.subject, before.subject))
    return isPresence(before) ? isRead(before.subject, after.subject) : before.relation === "throws";
  const part = after.relation === "equal" && !after.isNegated ? project(before.subject, after) : undefined;
  return part !== undefined && implies(equal(before.subject, part, before.strictness), before);
}

/** What `claim` says is in the Optional that `subject` opens: by AssertJ's `contains` or `hasValue`, or by equality. */
function heldValue(subject: Expr, { subject: asked, relation, expected, isNegated }: Claim): Expr | undefined {
  const holder = isOp(subject, "unwrap") ? subject.args[0] : receiverOf(subject, "get");
  if (!holder || isNegated) return undefined;
  const forms =
    relation === "equal" ? [op("unwrap", holder), memberOf(holder, "value")] : relation === "contains" ? [holder] : [];
  return forms.some((form) => keyOf(form) === keyOf(asked)) ? expected : undefined;
}

/** The object on which `value` calls one of `methods`, with no argument. */
function receiverOf(value: Expr, ...methods: string[]): Expr | undefined {
  if (value.kind !== "call" || value.args.length > 0 || value.callee.kind !== "member") return undefined;
  return methods.includes(value.callee.name) ? value.callee.of : undefined;
}

/** It compares `items` once they are sorted. */
function isSortedForm({ subject, relation, isNegated }: Claim, items: Expr): boolean {
  if (relation !== "equal" || isNegated) return false;
  const isFunction = subject.kind === "call" && keyOf(subject.callee) === "sorted";
  return keyOf(isFunction ? subject.args[0] : receiverOf(subject, "sort", "toSorted")) === keyOf(items);
}

/** A key had to be there, or not, and now its value has to. */
function asksForKey(before: Claim, after: Claim): boolean {
  const key = before.relation === "contains" ? stringOf(before.expected) : undefined;
  if (key === undefined || keyOf(after.subject) !== keyOf(memberOf(before.subject, key))) return false;
  return after.relation === "equal" && keyOf(after.expected) === "nil" && !after.isNegated !== !before.isNegated;
}

/** `subject` is a field, an item or a method's result of `holder`, which fails where that is missing. */
function isRead(holder: Expr, subject: Expr): boolean {
  return spineOf(subject).some((step) => {
    const of =
      step.kind === "member" ? step.of : isOp(step, "index", "length", "unwrap", "message") ? step.args[0] : undefined;
    return keyOf(of) === keyOf(holder);
  });
}

/** The `Result` or `Option` that a subject was taken out of. */
function unwrapped(subject: Expr): Expr {
  return isOp(subject, "unwrap", "unwrap-error") ? subject.args[0] : subject;
}

export function isAboutError(subject: Expr): boolean {
  return spineOf(subject)
    .slice(0, 4)
    .some((step) => isOp(step, "error", "unwrap-error"));
}

function isEmptiness({ relation, expected, isNegated }: Claim): boolean {
  return relation === "equal" && !isNegated && /^(?:\[\]|\{\}|"")$/.test(keyOf(expected));
}

/** A whole value was compared, and now a part of it is. */
function isPart({ expected }: Claim, after: Claim): boolean {
  return (
    expected?.kind !== "lit" &&
    (after.expected?.kind === "lit" || after.subject.kind === "member" || isOp(after.subject, "index"))
  );
}

function holdsLiterals(before: Claim, after: Claim): boolean {
  const text = literalsIn(after.expected).join("\n");
  return after.relation === "snapshot" || literalsIn(before.expected).every((value) => text.includes(String(value)));
}

/** What `subject` must be, given what `whole` says of the value that it is a part of. */
function project(subject: Expr, whole: Claim): Expr | undefined {
  if (keyOf(subject) === keyOf(whole.subject)) return whole.expected;
  if (subject.kind === "call" && lastName(subject) === "keys") {
    const holder = subject.args[0] ?? (subject.callee.kind === "member" ? subject.callee.of : undefined);
    const value = holder && project(holder, whole);
    return value?.kind === "dict" && whole.relation === "equal"
      ? list(value.items.map((item) => (item.kind === "pair" ? item.key : item)))
      : undefined;
  }
  const inner = subject.kind === "member" ? subject.of : isOp(subject, "index", "length") ? subject.args[0] : undefined;
  const value = inner && project(inner, whole);
  if (!value) return undefined;
  if (isOp(subject, "length") && (value.kind === "list" || stringOf(value) !== undefined))
    return lit(value.kind === "list" ? value.items.length : (stringOf(value)?.length ?? 0));
  const part =
    subject.kind === "member"
      ? memberOf(value, subject.name)
      : isOp(subject, "index")
        ? fold(op("index", value, ...subject.args.slice(1)))
        : undefined;
  if (
    part?.kind === "member" &&
    value.kind === "dict" &&
    whole.relation === "equal" &&
    isConstant(value) &&
    !value.isStruct
  )
    return lit(null);
  return part?.kind === "member" || isOp(part, "index") ? undefined : part;
}

/** The claims on single fields or items that together say what `claim` does. Empty when it cannot be split. */
export function partsOfClaim({ subject, relation, expected, isNegated, tolerance }: Claim): Claim[] {
  const centre = relation === "close" && !isNegated ? numberOf(expected) : undefined;
  if (centre !== undefined && tolerance) {
    const bound = (offset: number): Expr => lit(Number((centre + offset).toPrecision(12)));
    return [
      { subject, relation: "at-least", expected: bound(-tolerance) },
      { subject, relation: "at-most", expected: bound(tolerance) },
    ];
  }
  if (isNegated || (relation !== "equal" && relation !== "subset")) return [];
  if (expected?.kind === "dict")
    return expected.items.map((item) =>
      item.kind === "pair" ? equal(fold(op("index", subject, item.key)), item.value) : equal(subject, item),
    );
  if (expected?.kind !== "list") return [];
  const items = expected.items.map((item, index) => equal(op("index", subject, lit(index)), item));
  // A tuple is taken apart without a word on its length.
  return /^\[/.test(expected.node?.text() ?? "[") ? [...items, equal(lengthOf(subject), lit(items.length))] : items;
}
