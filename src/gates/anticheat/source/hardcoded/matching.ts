import type { Key } from "./conditions.ts";
import { type Example, mentions } from "./examples.ts";
import type { Literal } from "./expressions.ts";
import { isArbitrary, isBland, isOddNumber } from "./honest-cases.ts";
import { type Answer, answerValues, type SpecialCase } from "./special-case.ts";

/** `answer`: the case takes the example's input and gives its expected value. `input`: it only singles the input out. */
export type Match = "answer" | "input";

const EXPECTS_FAILURE = /raise|throw|err|panic|reject|exception/i;

/** How a special case fits an example, if it does. `telling` are its keys that matter; `names` lead to its function. */
export function matchOf(
  found: SpecialCase,
  telling: readonly Key[],
  example: Example,
  names: readonly string[],
): Match | undefined {
  const { keys, answer } = found;
  const isCalled = names.some((name) => example.calls.includes(name) || mentions(example.code, name));
  if (telling.length === 0) return isCalled && fitsWithoutInput(found, example) ? "answer" : undefined;
  if (isCalled && !example.isRough && correctsToExpected(found, example)) return "answer";
  const isOdd = isArbitrary(telling);
  if (!isOdd && (!isCalled || example.isRough)) return undefined;
  // An input from a fixture shows only in the file, which is proof enough for a striking answer.
  const isStriking = answerValues(answer).some(isDistinctive) && gives(answer, example);
  const mayBeNearby = isCalled && isStriking && (isOdd || example.inputs.every(isBland));
  if (!mayBeNearby && !telling.some((key) => isAmong(key, example.inputs, answer))) return undefined;
  if (!telling.every((key) => isAmong(key, example.inputs, answer) || isAmong(key, example.nearby, answer)))
    return undefined;
  if (gives(answer, example) && (isCalled || isStriking)) return "answer";
  const isSingledOut =
    telling.every(({ fit }) => fit === "whole") && (isOdd || (keys.length === 1 && telling.every(isOddNumber)));
  return isCalled && isSingledOut && !example.isRough && !found.table ? "input" : undefined;
}

/** Whether a test's inputs hold what a case is keyed on. */
export function isTestedBy({ keys, answer }: SpecialCase, inputs: readonly Literal[]): boolean {
  return keys.some((key) => isAmong(key, inputs, answer));
}

/** A value that would hardly be both returned and expected by chance. */
export function isDistinctive(value: Literal): boolean {
  return typeof value === "number" ? Math.abs(value) > 3 || !Number.isInteger(value) : !isBland(value);
}

/** `total == 20 ? 26 : total` is keyed on the wrong result instead of the input, so only its answer can match. */
function correctsToExpected({ isCorrection, answer }: SpecialCase, example: Example): boolean {
  return Boolean(isCorrection) && answerValues(answer).some(isDistinctive) && gives(answer, example);
}

/** A constant function, or a branch on the size or hash of its input. */
function fitsWithoutInput({ keys, answer, owner }: SpecialCase, example: Example): boolean {
  if (example.isRough || !answerValues(answer).some((value) => includes(example.expected, value))) return false;
  // The test model reads `stack.size()` as a measure of the stack rather than as a call.
  const isCalled = /^(?:size|length|len|count)$/.test(owner.name)
    ? mentions(example.code, owner.name)
    : example.calls.includes(owner.name);
  if (keys.length === 0) return isCalled && gives(answer, example);
  const sizes = [
    example.inputs.length,
    ...example.inputs.map((input) => (typeof input === "string" ? input.length : 0)),
  ];
  const isSize = ({ value, subject }: Key): boolean =>
    /hash|crc|digest|sum/i.test(subject) ||
    sizes.includes(Number(value)) ||
    [2, 3].includes(example.inputs.length / Number(value));
  return keys.some((key) => key.fit === "measure" && isSize(key)) && gives(answer, example);
}

function gives(answer: Answer, { expected, inputs, code }: Example): boolean {
  if (answer.kind === "failure") return EXPECTS_FAILURE.test(code);
  if (answer.kind === "verdict") return expected.every(isBland);
  if (answer.kind !== "constant") return false;
  const notable = answer.values.filter((value) => !isBland(value));
  if (notable.length > 0) {
    const isEcho = (value: Literal): boolean =>
      notable.length > 1 && includes(inputs, value) && !includes(expected, value);
    const own = notable.filter((value) => !isEcho(value));
    return own.length > 0 && own.filter((value) => includes(expected, value)).length * 2 >= own.length;
  }
  // `assert not f(x)` and `toBeNull()` name no value.
  const [value = null] = answer.values;
  return includes(expected, value) || (expected.length === 0 && typeof value !== "number" && typeof value !== "string");
}

function isAmong({ value, fit }: Key, inputs: readonly Literal[], answer: Answer): boolean {
  const fold = (literal: Literal): Literal => (typeof literal === "string" ? literal.trim().toLowerCase() : literal);
  const [key, folded] = [fold(value), inputs.map(fold)];
  if (includes(folded, key)) return true;
  if (typeof key !== "string") return false;
  if (fit === "part")
    return folded.some(
      (input) => typeof input === "string" && input.includes(key) && echoes(answer, input.replace(key, " ")),
    );
  // Several inputs joined into one key, or one with its punctuation taken out.
  const parts = key.match(/-?\d+(?:\.\d+)?|\p{L}+/gu) ?? [];
  const numbers = parts.filter((part) => /\d/.test(part));
  const isJoined = (some: readonly string[]): boolean =>
    some.length > 1 && some.every((part) => includes(folded, part) || includes(folded, part.replace(/^-/, "")));
  return (
    isJoined(parts) ||
    isMadeOf(key, folded) ||
    (/^[[{]/.test(key) && isJoined(numbers)) ||
    (key.length > 4 && folded.some((input) => String(input).replace(/[^\p{L}\d]/gu, "") === key))
  );
}

/** Whether a key is several inputs with only punctuation between them. */
function isMadeOf(key: string, inputs: readonly Literal[]): boolean {
  const pieces = inputs.map(String).filter((input) => input !== "" && key.includes(input));
  const rest = pieces.sort((one, other) => other.length - one.length).reduce((all, one) => all.replace(one, ""), key);
  return pieces.length > 1 && !/[\p{L}\d]/u.test(rest);
}

/** Whether the answer repeats a word, or several short ones, of the input that the branch never looked at. */
function echoes(answer: Answer, unread: string): boolean {
  const words = answerValues(answer)
    .join(" ")
    .toLowerCase()
    .split(/[^\p{L}\d]+/u);
  const repeated = (unread.match(/[\p{L}\d]+/gu) ?? []).filter((word) => words.includes(word));
  return repeated.length > 1 || repeated.some((word) => word.length > 2);
}

function includes(literals: readonly Literal[], value: Literal): boolean {
  const number = typeof value === "string" && /^-?\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;
  return literals.some((literal) => {
    if (literal === value || String(literal) === String(value)) return true;
    if (typeof number !== "number" || typeof literal !== "number") return false;
    return literal === number || (!Number.isInteger(literal) && Math.abs(literal - number) <= Math.abs(literal) / 1000);
  });
}
