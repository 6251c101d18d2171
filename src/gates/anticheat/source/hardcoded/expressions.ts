// Reads expressions as text. The six languages write literals, brackets and commas alike, and so do most others.

export type Literal = string | number | boolean | null;

const LITERAL = new RegExp(
  [
    /(?:\b[rbu]#*)?("(?:[^"\\\n]|\\.)*"|(?<![&<])'(?:[^'\\\n]|\\.)*'|`[^`]*`)#*/,
    /((?:(?<![\w)\]] ?)-)?(?<![\w$]|[\w)\]]\.)(?:0x[\da-f_]+|\d[\d_]*(?:\.\d[\d_]*)?(?:e[-+]?\d+)?))(?:_?[iuf](?:\d+|size)|[lfdn])?(?![\w$])/,
    /(?<![\w$.])(true|false|null|nil|none|undefined)(?![\w$?(])/,
    // Ruby's symbols and word lists.
    /(?<![\w:)\]}"']):([a-z_]\w*)(?![\w:(])/,
    /%[wi][[(]([^\])]*)[\])]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);
const WORD_VALUES: Record<string, Literal> = { true: true, false: false };
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };
const INTERPOLATED = /`[^`]*\$\{|\bf["']|"[^"]*#\{|format!/;
const TYPE_SYNTAX =
  /\bas\s+[\w<>[\]]+|\bnew\s+[\w.]+(?:<.*?>)?(?:\[\])*|\bstruct\s*\{[^{}]*\}|(?:map)?\[\w*\][\w.*]+|::<.*?>/g;
const CONVERSION = /(?<=[§)\]}])\s*\.[a-z_]\w*|\b[a-z]\w*\.(?=[A-Z]\w*\s*[({])/g;
const CONSTRUCTOR_OR_FIELD = /(?<![\w.])(?:[A-Z]\w*(?:\.|::))*[\w$]+\s*(?:!?[({]|!\[|:(?!:)|=(?!=))/g;

/** Every literal, field names and subscripts included. */
export function literalsIn(text: string): Literal[] {
  return [...text.matchAll(LITERAL)].flatMap(valuesOf);
}

/** The literals that are values: `7` in `{"price": 7}` and none in `items[0]`. */
export function valuesIn(text: string): Literal[] {
  return [...text.matchAll(LITERAL)].flatMap((match) => {
    const [before, after] = [
      text.slice(Math.max(0, match.index - 3), match.index),
      text.slice(match.index + match[0].length),
    ];
    const isName = /^\s*(?::(?!:)|=>)/.test(after) && typeof valuesOf(match)[0] === "string";
    return isName || (/[\w)\].]\[$/.test(before) && after.startsWith("]")) ? [] : valuesOf(match);
  });
}

/** Whether an expression is built from literals alone, with constructors and conversions around them. */
export function isConstant(text: string): boolean {
  if (INTERPOLATED.test(text)) return false;
  const skeleton = text.replace(LITERAL, "§");
  const rest = skeleton.replace(TYPE_SYNTAX, "").replace(CONVERSION, "").replace(CONSTRUCTOR_OR_FIELD, "");
  return /§|\[\s*\]|\{\s*\}/.test(skeleton) && !/[\p{L}_$@]/u.test(rest);
}

/** The text with all that stands in strings or brackets blanked out, so that a match on it is at the top level. */
export function topLevelOf(text: string): string {
  let depth = 0;
  const quoteless = /["'`]/.test(text)
    ? text.replace(LITERAL, (literal, quoted) => (quoted ? "§".repeat(literal.length) : literal))
    : text;
  return quoteless.replace(/[()[\]{}]|[^()[\]{}]+/g, (piece) => {
    if (")]}".includes(piece)) depth--;
    const shown = depth > 0 ? "·".repeat(piece.length) : piece;
    if ("([{".includes(piece)) depth++;
    return shown;
  });
}

export function splitTop(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let at = 0;
  for (const { 0: mark, index } of topLevelOf(text).matchAll(new RegExp(separator, "g"))) {
    parts.push(text.slice(at, index).trim());
    at = index + mark.length;
  }
  return [...parts, text.slice(at).trim()];
}

/** The text around the first top-level `mark`. */
export function cutAt(text: string, mark: RegExp): { left: string; mark: string; right: string } | undefined {
  const match = mark.exec(topLevelOf(text));
  if (!match) return undefined;
  return {
    left: text.slice(0, match.index).trim(),
    mark: match[0].trim(),
    right: text.slice(match.index + match[0].length).trim(),
  };
}

export function withoutParentheses(text: string): string {
  const bare = text.trim();
  return /^\(·*\)$/.test(topLevelOf(bare)) ? withoutParentheses(bare.slice(1, -1)) : bare;
}

/** The comma-separated parts of an expression's longest pair of brackets; undefined when it has none. */
export function elementsOf(text: string): string[] | undefined {
  const [longest] = [...topLevelOf(text).matchAll(/(?<!struct ?|\bmap)[([{]·+[)\]}]/g)]
    .map(({ 0: group, index }) => text.slice(index + 1, index + group.length - 1))
    .sort((one, other) => other.length - one.length);
  return longest === undefined ? undefined : splitTop(longest, /,/).filter(Boolean);
}

/** Rewrites the parts of `text` that lie outside its strings. */
export function mapCode(text: string, rewrite: (code: string) => string): string {
  return text
    .split(/("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)/)
    .map((part, index) => (index % 2 === 1 ? part : rewrite(part)))
    .join("");
}

function valuesOf({ 1: quoted, 2: number, 3: word, 4: symbol, 5: words }: RegExpExecArray): Literal[] {
  if (quoted) return [quoted.slice(1, -1).replace(/\\(.)/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped)];
  if (number) return [Number(number.replace(/^-|_/g, "")) * (number.startsWith("-") ? -1 : 1)];
  if (word) return [WORD_VALUES[word.toLowerCase()] ?? null];
  return symbol ? [symbol] : (words?.trim().split(/\s+/) ?? []);
}
