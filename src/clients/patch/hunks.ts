import type { Hunk, HunkLine } from "./parser.ts";

interface Line {
  readonly text: string;
  readonly end: string;
}

/** Codex takes the first hit of the strictest of these that has one. */
const PASSES: readonly ((text: string) => string)[] = [
  (text): string => text,
  (text): string => text.trimEnd(),
  trim,
  (text): string =>
    trim(text)
      .replace(/[\u2010-\u2015\u2212]/g, "-")
      .replace(/[\u2018-\u201B]/g, "'")
      .replace(/[\u201C-\u201F]/g, '"')
      .replace(/[\u00A0\u2002-\u200A\u202F\u205F\u3000]/g, " "),
];

/** A file's text after the hunks of one update. Undefined when one of them does not match. */
export function applyHunks(text: string, hunks: readonly Hunk[]): string | undefined {
  const newEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
  const lines = [...text.matchAll(/([^\r\n]*)(\r\n|\r|\n)|([^\r\n]+)$/g)].map(
    ([, whole, end, last]): Line => ({ text: whole ?? last ?? "", end: end ?? newEnd }),
  );
  const [result, appended]: [Line[], Line[]] = [[], []];
  let [cursor, copied] = [0, 0];

  for (const hunk of hunks) {
    if (hunk.anchor !== undefined) {
      const anchor = seek(lines, [hunk.anchor], cursor, false);
      if (anchor === undefined) return undefined;
      cursor = anchor + 1;
    }
    // A hunk that only adds goes to the end of the file, whatever its anchor.
    if (hunk.lines.every(({ sign }) => sign === "+")) {
      for (const line of hunk.lines) appended.push({ text: line.text, end: newEnd });
      continue;
    }
    const match = locate(lines, hunk, cursor);
    if (!match) return undefined;
    for (const line of lines.slice(copied, match.start)) result.push(line);
    cursor = match.start;
    for (const { sign, text: added } of match.steps) {
      if (sign === "+") result.push({ text: added, end: newEnd });
      else if (sign === " ") result.push(lines[cursor++] as Line);
      else cursor++;
    }
    copied = cursor;
  }
  return [...result, ...lines.slice(copied), ...appended].map((line) => line.text + line.end).join("");
}

function locate(
  lines: readonly Line[],
  hunk: Hunk,
  cursor: number,
): { start: number; steps: readonly HunkLine[] } | undefined {
  for (const steps of [hunk.lines, withoutFinalBlank(hunk.lines)]) {
    const pattern = steps.filter(({ sign }) => sign !== "+").map(({ text }) => text);
    const start = seek(lines, pattern, cursor, hunk.isAtEnd);
    if (start !== undefined) return { start, steps };
  }
  return undefined;
}

/** The hunk without the empty line that ends its old side, and then without that of its new side. */
function withoutFinalBlank(steps: readonly HunkLine[]): readonly HunkLine[] {
  const [lastOld, lastNew] = ["+", "-"].map((other) => steps.findLastIndex(({ sign }) => sign !== other));
  if (steps[lastOld ?? -1]?.text !== "") return steps;
  return steps.flatMap((step, index): HunkLine[] => {
    const [leavesOld, leavesNew] = [index === lastOld, index === lastNew && step.text === ""];
    if (step.sign !== " " || leavesOld === leavesNew) return leavesOld || leavesNew ? [] : [step];
    return [{ sign: leavesOld ? "+" : "-", text: step.text }];
  });
}

function seek(lines: readonly Line[], pattern: readonly string[], from: number, isAtEnd: boolean): number | undefined {
  const last = lines.length - pattern.length;
  for (const loosen of PASSES) {
    const wanted = pattern.map(loosen);
    for (let start = isAtEnd ? Math.max(from, last) : from; start <= last; start++) {
      if (wanted.every((text, offset) => loosen(lines[start + offset]?.text ?? "") === text)) return start;
    }
  }
  return undefined;
}

/** Unlike JavaScript's own, Codex's trim leaves a BOM. */
function trim(text: string): string {
  return text.startsWith("\uFEFF") ? text.trimEnd() : text.trim();
}
