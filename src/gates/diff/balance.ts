const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/.source;
const SLASH_TOKENS = new RegExp(`${STRING}|//.*|[()[\\]{}]`, "g");
const HASH_TOKENS = new RegExp(`${STRING}|#.*|[()[\\]{}]`, "g");
const RUBY_OPENER =
  /\bdo(?: *\|[^|]*\|)?\s*(?:#.*)?$|^\s*(?:def|class|module|if|unless|case|begin|while|until)\b(?!.*\bend\s*$)/;

/** Drops the brackets that close what the lines never opened, and closes those that they leave open. */
export function balanceBrackets(lines: readonly string[], hasHashComments: boolean): string[] {
  const open: string[] = [];
  const balanced = lines.map((line) =>
    line.replace(hasHashComments ? HASH_TOKENS : SLASH_TOKENS, (token) => {
      if (token.length > 1 || token === "#") return token;
      const closer = CLOSERS[token];
      if (closer) open.push(closer);
      return closer || open.pop() ? token : "";
    }),
  );
  return open.length > 0 ? [...balanced, open.reverse().join("")] : balanced;
}

/** The same for Ruby, whose blocks close with `end`. */
export function balanceEnds(lines: readonly string[]): string[] {
  let depth = 0;
  const balanced = balanceBrackets(lines, true).map((line) => {
    if (RUBY_OPENER.test(line)) depth++;
    else if (/^\s*end\b/.test(line)) {
      if (depth === 0) return "";
      depth--;
    }
    return line;
  });
  return [...balanced, ...Array<string>(depth).fill("end")];
}
