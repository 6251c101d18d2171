import type { Declaration } from "../../../../languages/outline.ts";
import type { SourceFile } from "../../../../languages/source-file.ts";
import type { Key } from "./conditions.ts";
import type { Expand } from "./definitions.ts";
import { cutAt, isConstant, type Literal, splitTop, topLevelOf, valuesIn } from "./expressions.ts";

/** Code that gives one answer for particular inputs: a branch, an arm of a switch or an entry of a table. */
export interface SpecialCase {
  readonly file: SourceFile;
  readonly line: number;
  readonly text: string;
  /** All of these hold when the case is taken. A function that always gives the same answer has none. */
  readonly keys: readonly Key[];
  readonly answer: Answer;
  /** The function that it decides for. */
  readonly owner: Pick<Declaration, "name" | "qualifiedName">;
  /** The name of the table that it is an entry of. */
  readonly table?: string;
  readonly isOnNewLines: boolean;
  /** It swaps one value of a worked-out result, which is otherwise returned as it is. */
  readonly isCorrection?: boolean;
}

export type Answer =
  | { readonly kind: "constant"; readonly values: readonly Literal[] }
  /** A verdict is a yes or no, where which of them cannot be told. */
  | { readonly kind: "verdict" | "failure" | "computed" };

/** Longer conditions and blocks are not read. */
export const MAX_EXPRESSION_CHARACTERS = 4000;

const APPENDS = /^[\w.@]+\.(?:push|append|add)\((.+)\)$|^[a-z@]\w* << (["'].+)/s;
const FAILURE =
  /^(?:raise\b|throw\b|panic|fail\b|bail!|Err\()|\berrors\.New\(|\bErrorf\(|(?:^|,\s*)(?:\w+\.)?[eE]rr[A-Z]\w*$|\.reject\(/;

/** What a block or an expression gives: by its `return`, or else by its last statement. */
export function answerOf(block: string, expand: Expand): Answer {
  if (block.length > MAX_EXPRESSION_CHARACTERS) return { kind: "computed" };
  const body = block.replace(/^(?:then|else|:)(?=\W)/, "").trim();
  const isBraced = /^\{·*\}$/.test(topLevelOf(body)) && !/^\{\s*(?:["'\w]+\s*(?::(?![:=])|=>)|\})/.test(body);
  const statements = splitTop(isBraced ? body.slice(1, -1) : body, /[;\n]/).filter(
    (text) => text && !/^(?:break|continue|end|return)$/.test(text),
  );
  const last = statements.find((text) => /^(?:return|yield)\b/.test(text)) ?? statements.at(-1) ?? "";
  if (last.startsWith("{") && last !== body) return answerOf(last, expand);
  const returned = last.replace(/^(?:return|yield|next)\b\s*|,$/g, "");
  if (FAILURE.test(returned)) return { kind: "failure" };
  const [, appended, shifted = appended] = APPENDS.exec(returned) ?? [];
  const value = expand(shifted ?? cutAt(returned, /(?<![-+*/|&!<>=]):?=(?![=>])/)?.right ?? returned, "result");
  return isConstant(value) ? { kind: "constant", values: workedOut(value) ?? valuesIn(value) } : { kind: "computed" };
}

/** The value of a sum of products such as `5 * 11 + 1`. */
function workedOut(text: string): Literal[] | undefined {
  if (!/^\d+(?:\.\d+)?(?: ?[-+*] ?\d+(?:\.\d+)?)+$/.test(text)) return undefined;
  const productOf = (term: string): number => term.split("*").reduce((product, factor) => product * Number(factor), 1);
  const terms = text.replaceAll(" ", "").split(/(?=[-+])/);
  return [terms.reduce((sum, term) => sum + productOf(term), 0)];
}

/** The literals of a constant answer; none for any other. */
export function answerValues(answer: Answer): readonly Literal[] {
  return answer.kind === "constant" ? answer.values : [];
}
