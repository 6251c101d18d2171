import { withLineFeeds } from "../protocol.ts";

export interface Replace {
  readonly oldString: string;
  readonly newString: string;
  readonly allowsMany: boolean;
}

/** One way to look for the old string: the pattern, and what takes the place of a match. */
type Search = readonly [pattern: RegExp, replacement: (match: string, indent: string) => string];

/**
 * A file as Gemini's `replace` tool would leave it. Undefined where the old string is ambiguous or not found.
 * Gemini then goes on to guess, by edit distance and with a model, so that edit is judged only once it has landed.
 */
export function applyReplace(current: string | undefined, replace: Replace): string | undefined {
  const [old, next] = [replace.oldString.replaceAll("\r\n", "\n"), replace.newString.replaceAll("\r\n", "\n")];
  if (current === undefined) return old === "" ? replace.newString : undefined;
  if (old === "") return undefined;
  return withLineFeeds(current, (text) => {
    const parts = text.split(old);
    const { count, edited } =
      parts.length > 1 ? { count: parts.length - 1, edited: parts.join(next) } : replaceLoosely(text, old, next);
    if (count === 0 || (count > 1 && !replace.allowsMany)) return undefined;
    // The file keeps its final newline, or its lack of one.
    return edited.replace(/\n$/, "") + (text.endsWith("\n") ? "\n" : "");
  });
}

function replaceLoosely(text: string, old: string, next: string): { count: number; edited: string } {
  // A pattern much longer than this does not compile.
  for (const search of old.length < 10_000 ? [byTrimmedLines, byTokens] : []) {
    const [pattern, replacement] = search(old, next);
    const count = text.match(pattern)?.length;
    if (count) return { count, edited: text.replace(pattern, replacement) };
  }
  return { count: 0, edited: text };
}

function byTrimmedLines(old: string, next: string): Search {
  const lines = old.split("\n").map((line) => `${literal(line.trim())}[ \\t]*`);
  const replacement = (match: string, indent: string): string => {
    const block = indented(next, indent);
    return next !== "" && match.endsWith("\n") && !block.endsWith("\n") ? `${block}\n` : block;
  };
  return [new RegExp(`^(?=[^])([ \\t]*)${lines.join("\\n(?=[^])[ \\t]*")}(?:\\n|$)`, "gm"), replacement];
}

function byTokens(old: string, next: string): Search {
  const tokens = old.match(/[()[\]{}:<>=]|[^\s()[\]{}:<>=]+/g)?.map(literal);
  const pattern = tokens ? `^([ \\t]*)${tokens.join("\\s*")}` : "(?!)";
  return [new RegExp(pattern, "gm"), (_: string, indent: string): string => indented(next, indent)];
}

/** Moves a block so that its first line starts at `indent`. */
function indented(block: string, indent: string): string {
  const own = /^[ \t]*/.exec(block)?.[0] ?? "";
  const moved = (line: string): string => indent + (line.startsWith(own) ? line.slice(own.length) : line.trimStart());
  return block
    .split("\n")
    .map((line) => (line.trim() === "" ? "" : moved(line)))
    .join("\n");
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
