import { type Expr, isOp, type Literal } from "../../../test-model/ir.ts";
import { keyOf, keysWithin, lastName, literalsIn, within } from "../../../test-model/values.ts";

/** Standard functions that a subject is passed through. */
const WRAPPERS =
  /^(?:str|repr|int|float|bool|list|tuple|set|frozenset|dict|sorted|reversed|round|floor|ceil|trunc|min|max|Min|Max|Round|sum|type|String|Number|Boolean|Set|keys|values|stringify|parseInt|parseFloat|string|format|Sprintf?|TrimSpace|ToLower|ToUpper|any|all|isArray)$/;

/** The steps by which a subject comes about, from the outermost to the value that it starts from. */
export function spineOf(subject: Expr): Expr[] {
  const spine: Expr[] = [];
  for (let at: Expr | undefined = subject; at; ) {
    spine.push(at);
    if (at.kind === "call") at = isWrapper(at) ? at.args[0] : at.callee;
    else if (at.kind === "member") at = at.of;
    else at = at.kind === "op" ? at.args[0] : undefined;
  }
  return spine;
}

function isWrapper({ callee, args }: Extract<Expr, { kind: "call" }>): boolean {
  const isStandard =
    callee.kind === "name"
      ? !/^\.|^crate/.test(callee.module ?? "")
      : /^(?:Math|Object|JSON|Array|String)\./.test(keyOf(callee));
  return isStandard && args.length > 0 && WRAPPERS.test(lastName(callee));
}

/** The name of the outermost call that a subject rests on. */
export function headOf(subject: Expr): string {
  const spine = spineOf(subject);
  return lastName(spine.find((step) => step.kind === "call" && !isWrapper(step)) ?? spine.at(-1));
}

/** The calls that made the subject's object what it is, such as `cart.add(item)`. */
export function historyOf(subject: Expr): Expr[] {
  return spineOf(subject).flatMap((step) => (isOp(step, "then") ? step.args.slice(1) : []));
}

const LOSSY =
  /^(?:length|abs|typeof|not|or|and|\?\?|choice|maybe|%|\/\/|slice|substring|round|floor|ceil|trunc|toFixed|toPrecision|min|max|clamp|int|to_i|parseInt|intValue|bool|Boolean|set|Set|frozenset|HashSet|Counter|tally|each|ignoring\w+|usingComparator|comparingOnly\w+|squish|normali[sz]e\w*|sorted|sort|toSorted|uniq|keys|type|class|getClass|lower|upper|casefold|downcase|upcase|to_?lower_?case|to_?upper_?case|ToLower|ToUpper|[lr]?strip|trim\w*|chomp|removesuffix|removeprefix|replace|replaceAll|gsub|filter|first|unwrap_or\w*|orElse|any|some)$/i;

/** Whether `outer` is `inner` passed through something that hides differences, such as rounding or sorting. */
export function blurs(outer: Expr, inner: Expr): boolean {
  const known = new Set(keysWithin(inner));
  return within(outer).some((part) => !known.has(keyOf(part)) && isLossy(part) && includes(part, inner));
}

function isLossy(step: Expr): boolean {
  // A result that is sorted in place, or has a field overwritten.
  if (isOp(step, "then")) return step.args[1]?.kind === "pair" || /^sort/.test(lastName(step.args[1]));
  if (isOp(step, "index")) return isOp(step.args[1], "slice") && keyOf(step.args[1]) !== 'slice<":">';
  if (step.kind === "dict") return isOp(step.items[0], "spread") && step.items.length > 1;
  return LOSSY.test(step.kind === "op" ? step.op : step.kind === "call" ? lastName(step) : "");
}

/** Whether `outer` is `inner` moved by some arithmetic. */
export function shifts(outer: Expr, inner: Expr): boolean {
  return isOp(outer, "+", "-", "*", "/") && outer.args.some((part) => keyOf(part) === keyOf(inner));
}

export function includes(outer: Expr, inner: Expr): boolean {
  const key = keyOf(inner);
  return inner.kind !== "lit" && keysWithin(outer).includes(key);
}

const spelledInputs = new WeakMap<readonly Literal[], Set<string>>();

/** Whether every input of `before` is among those of `after`. */
export function keepsInputs(before: Expr, after: Expr): boolean {
  const inputs = inputsOf(after);
  const kept = spelledInputs.get(inputs) ?? new Set(inputs.map(String));
  spelledInputs.set(inputs, kept);
  return inputsOf(before).every((input) => kept.has(String(input)));
}

/** A subject's literals, without the positions by which it takes a result apart. */
export function inputsOf(subject: Expr): readonly Literal[] {
  let inner = subject;
  while (isOp(inner, "index", "length", "message", "unwrap")) inner = inner.args[0];
  return literalsIn(inner);
}
