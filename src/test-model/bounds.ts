import { type Expr, isOp, name, op, stringOf } from "./ir.ts";
import { digest, keyOf, original, partsOf } from "./values.ts";

/** Bounds the work on one test with all its rows, as helpers within loops multiply. */
export const MAX_STEPS = 400_000;
/** Loops stop repeating earlier, so that the code after them is still read. */
export const MAX_LOOP_STEPS = 300_000;
/** The parts of a value, counting a shared one each time that it occurs, and eight characters as one part. */
export const MAX_SIZE = 200_000;
const MAX_DEPTH = 300;
/** Most values are smaller, and measuring one again costs less than keeping its measure. */
const MIN_KEPT_SIZE = 8;

interface Measure {
  readonly size: number;
  readonly depth: number;
}

const LEAF: Measure = { size: 1, depth: 0 };
const measures = new WeakMap<Expr, Measure>();

/**
 * The value itself, or a digest of it where a loop has made it too large or too deep to walk.
 * Equal values get equal digests, so checks on them can still be compared. Measuring counts as steps.
 */
export function bounded(value: Expr, work: { steps: number }): Expr {
  const { size, depth } = measureOf(value, work);
  if (size <= MAX_SIZE && depth <= MAX_DEPTH) return value;
  const summary = op("large", name(digest(keyOf(value))));
  // An object stays the one that it was, whatever has been done to it.
  return isOp(value, "then") ? op("then", original(value), summary) : summary;
}

function measureOf(value: Expr, work: { steps: number }): Measure {
  if (value.kind === "lit") return { size: 1 + (stringOf(value)?.length ?? 0) / 8, depth: 0 };
  if (value.kind === "name" || value.kind === "fn") return LEAF;
  const known = measures.get(value);
  if (known) return known;
  const parts = partsOf(value);
  let [size, depth] = [1, 0];
  for (const part of parts) {
    const inner = measureOf(part, work);
    size += inner.size;
    depth = Math.max(depth, inner.depth + 1);
  }
  work.steps += parts.length >> 3;
  if (size >= MIN_KEPT_SIZE) measures.set(value, { size, depth });
  return { size, depth };
}
