import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { UserError } from "./errors.ts";

/** Decodes a file into the one form that all readers expect: no BOM, LF line ends. Undefined for a binary file. */
export function decodeText(bytes: Buffer): string | undefined {
  const text = decodeExact(bytes);
  return text === undefined ? undefined : normalizeText(text);
}

/** Decodes a file as its BOM says, else as UTF-8, and keeps its BOM and line ends. Undefined for a binary file. */
export function decodeExact(bytes: Buffer): string | undefined {
  const text = legacyHookDecode(bytes);
  // Git's own test: a NUL near the start.
  if (text.slice(0, 8000).includes("\0")) return undefined;
  return getBOMEncoding(bytes) ? `\uFEFF${text}` : text;
}

/** The exact text of a file that will be written back as UTF-8. Throws if that would lose any of it. */
export function editableText(path: string, bytes: Buffer): string {
  const text = decodeExact(bytes);
  if (text !== undefined && (!text.includes("\uFFFD") || isUtf8(bytes))) return text;
  throw new UserError(`${path} is not UTF-8 text, so it was left alone. Save it as UTF-8.`);
}

export function normalizeText(text: string): string {
  const bare = text.startsWith("\uFEFF") ? text.slice(1) : text;
  return bare.includes("\r") ? bare.replace(/\r\n?/g, "\n") : bare;
}

/** The 1-based line that holds `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** The stretch from the first line that differs to the last, on each side, and the number of lines above it. */
export function differingLines(before: string, after: string): { start: number; was: string; now: string } {
  const [old, next] = [before.split("\n"), after.split("\n")];
  const shared = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shared && old[start] === next[start]) start++;
  while (end < shared - start && old.at(-1 - end) === next.at(-1 - end)) end++;
  const stretch = (lines: string[]): string => lines.slice(start, lines.length - end).join("\n");
  return { start, was: stretch(old), now: stretch(next) };
}

/** Removes terminal escapes, control characters and bidi overrides, so that foreign text stays text. */
export function printable(text: string): string {
  return (
    text
      // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
      .replace(/\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b\n]*(?:\u0007|\u001b\\))/g, "")
      // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
      .replace(/[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, "")
  );
}

/** One printable line of at most `width` characters. */
export function oneLine(text: string, width = 140): string {
  const line = printable(text.slice(0, width * 20))
    .replace(/\s+/g, " ")
    .trim();
  return line.length > width ? `${line.slice(0, width - 1)}…` : line;
}

/** `plural(2, "test")` is "2 tests". */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** Quotes one word for a POSIX shell, where it needs it. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** An identifier in any language. Ranges stand for `\p{L}`, which takes a millisecond to compile. */
export const WORD = /[A-Za-z_$\u00aa-\u1fff\u3040-\ud7ff][\w$\u00aa-\u1fff\u3040-\ud7ff]*/g;
