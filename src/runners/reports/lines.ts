import type { Counts, Report } from "../results.ts";

/** Reads one runner's usual output. */
export interface OutputReader {
  /** A line that only this runner prints. Without one, nothing in the output is taken for a result. */
  readonly signature: RegExp;
  /** Lines, trimmed, that name a failed test in an excerpt with no signature. The groups are `name` and `file`. */
  readonly failureLines?: readonly RegExp[];
  /** What stands between the suites and the title in such a name. */
  readonly separator?: string;
  read(lines: readonly string[]): Report;
}

const MAX_MESSAGE_LINES = 80;

/** Each line that matches `header`, with the text below it up to the next such line or one that matches `end`. */
export function sections(lines: readonly string[], header: RegExp, end: RegExp): { match: string[]; body: string }[] {
  const found: { match: string[]; lines: string[] }[] = [];
  let open: string[] | undefined;
  for (const line of lines) {
    const match = header.exec(line);
    if (match) {
      open = [];
      found.push({ match: [...match], lines: open });
    } else if (end.test(line)) open = undefined;
    else if (open) keepLine(open, line);
  }
  return found.map(({ match, lines: body }) => ({ match, body: body.join("\n").trim() }));
}

/** Adds a line to a failure's text. Of a long one, the start and the end are kept. */
export function keepLine(message: string[], line: string): void {
  if (message.push(line) > MAX_MESSAGE_LINES) message.splice(MAX_MESSAGE_LINES / 2, 1);
}

export function matches(lines: readonly string[], pattern: RegExp): string[][] {
  return lines.flatMap((line) => {
    const match = pattern.exec(line);
    return match ? [[...match]] : [];
  });
}

/** Sums phrases such as "2 failed" over all summary lines. */
export function countsIn(lines: readonly string[], summary: RegExp): Counts {
  const text = lines.filter((line) => summary.test(line)).join("\n");
  return {
    passed: sumOf(text, /(?<!\d)(\d+) (?:x?passed|passing|expected fail)/g),
    failed: sumOf(text, /(?<!\d)(\d+) (?:failed|failing|failures?|errors?)/g),
    skipped: sumOf(text, /(?<!\d)(\d+) (?:skipped|skips|pending|todo|ignored|xfailed)/g),
  };
}

/** For a runner that gives a total and leaves the passes to be worked out. */
export function countsFromTotal(total: number, { failed, skipped }: Omit<Counts, "passed">): Counts {
  return { passed: Math.max(0, total - failed - skipped), failed, skipped };
}

export function sumOf(text: string, pattern: RegExp): number {
  return [...text.matchAll(pattern)].reduce((sum, [, number]) => sum + Number(number), 0);
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
