import { normalizeText } from "../../core/text.ts";

export interface Edit {
  readonly oldString: string;
  readonly newString: string;
  readonly replacesAll: boolean;
}

/** The text as Claude Code's Edit tool would leave it, with LF line ends. Undefined where the tool would refuse. */
export function applyEdit(
  current: string | undefined,
  { oldString, newString, replacesAll }: Edit,
): string | undefined {
  if (oldString === "") return current?.trim() ? undefined : newString;
  if (current === undefined) return undefined;
  const text = normalizeText(current);
  const found = findAsWritten(text, oldString);
  if (found === undefined || (!replacesAll && text.split(found).length > 2)) return undefined;

  const replacement = found === oldString ? newString : curlLike(found, newString);
  const takesLineEnd = replacement === "" && !found.endsWith("\n") && text.includes(`${found}\n`);
  return text.split(takesLineEnd ? `${found}\n` : found).join(replacement);
}

/** Each edit sees the ones before it, and all apply or none does. */
export function applyEdits(current: string | undefined, edits: readonly Edit[]): string | undefined {
  let text = current;
  for (const edit of edits) {
    text = applyEdit(text, edit);
    if (text === undefined) break;
  }
  return text;
}

/** Curly and straight quotes match each other. */
function findAsWritten(text: string, wanted: string): string | undefined {
  if (text.includes(wanted)) return wanted;
  const straighten = (quoted: string): string => quoted.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const at = straighten(text).indexOf(straighten(wanted));
  return at === -1 ? undefined : text.slice(at, at + wanted.length);
}

/** Curls each sort of quote that the replaced text had curled. */
function curlLike(found: string, replacement: string): string {
  const curl = (text: string, straight: string, [open, close]: string): string =>
    text.replaceAll(
      straight,
      (_, at: number) => (at === 0 || /[\s([{—–]/.test(text.charAt(at - 1)) ? open : close) ?? straight,
    );
  const doubled = /[“”]/.test(found) ? curl(replacement, '"', "“”") : replacement;
  return /[‘’]/.test(found) ? curl(doubled, "'", "‘’") : doubled;
}
