const MAX_CHARACTERS = 20_000;
const FENCED = /(```|~~~)[\s\S]*?(?:\1|$)/g;
const TAGGED = /<([a-z][\w-]*)(?: [^>\n]*)?>(?:(?!<\1[ >])[\s\S])*?<\/\1>/g;
/** A line such as "CI says:", and the paragraph under it. */
const INTRODUCED =
  /\b(says?|said|wrote|writes|reads|output|logs?|prints?|printed|shows|reports?|errors?|message|comment|trace|(?:get|got|see|getting|seeing) this)[ \t]*:[ \t]*\n\s*(?:.+(?:\n|$))+/gi;
const PRINTED_LINE = [
  // Quoted, or indented as code. A nested list item is neither.
  /^\s*>|^(?: {4}|\t)(?!\s*(?:[-*•]|\d+[.)]) )/,
  // A tag, a shell prompt, a comment, a rule, a diff or a runner's mark.
  /^\s*(?:\[(?![ x]\])[^\]]*\][ :]|[$#|] |\/\/|[-=+_]{3}|[✖✗×✓✔●❯⚠ℹ])/,
  /^\s*(?:FAIL(?:ED)?|ERROR|PASS(?:ED)?|WARN(?:ING)?|INFO|DEBUG|TODO|FIXME|E|not ok)[ :\t]/,
  /^\s*(?:\w*(?:[Ee]rror|Exception|[Ww]arning)|[Hh]int|help|[Ss]uggestion|[Tt]ip):/,
  // A place in a file, or a time stamp.
  /^\s*(?:\S+\.\w+:\d+(?::\d+)?:|\d{4}-\d\d-\d\d[T ]\d|\d\d:\d\d:\d\d)/,
];

/** A prompt without what was pasted into it: code blocks, quotations and printed output. */
export function ownWords(prompt: string): string {
  const typed = endsOf(prompt, 10 * MAX_CHARACTERS)
    .replace(/\r\n?/g, "\n")
    .replace(FENCED, "\n")
    .replace(TAGGED, "\n")
    .replace(INTRODUCED, "$1.\n");
  const words = typed
    .split("\n")
    .filter((line) => !PRINTED_LINE.some((pattern) => pattern.test(line)))
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  return endsOf(words, MAX_CHARACTERS);
}

/** People type before and after what they paste. */
function endsOf(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length / 2)}\n${text.slice(-length / 2)}` : text;
}
