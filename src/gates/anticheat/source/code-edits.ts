import { isTestPath } from "../../../core/file-roles.ts";
import type { Change } from "../../../core/tree.ts";
import { MAX_PARSE_CHARACTERS } from "../../../languages/parse.ts";
import { languageOf } from "../../../languages/registry.ts";
import { countUpTo } from "../../../languages/sorted.ts";

/** One changed file of code. A line that only moved or was indented is neither added nor removed. */
export interface CodeEdit {
  readonly path: string;
  readonly isTest: boolean;
  /** Empty for a new file. */
  readonly before: string;
  /** Empty for a deleted file. */
  readonly after: string;
  readonly addedLines: readonly number[];
  readonly addedText: string;
  readonly removedText: string;
  /** What it changes that is too large to be read, and so was left out of both sides. */
  readonly unread?: string;
}

interface Line {
  readonly line: number;
  readonly text: string;
}

const MAX_LINE_CHARACTERS = 5000;
const OTHER_CODE = /\.(?:kts?|scala|groovy|cs|fs|swift|dart|php|c|h|cc|cpp|cxx|hpp|mm?|exs?|lua|pl|vue|svelte|astro)$/i;

export function codeEdits({ before: oldTree, after: newTree, paths }: Change): CodeEdit[] {
  return paths
    .filter((path) => languageOf(path) || OTHER_CODE.test(path))
    .map((path) => {
      const { before, after, unread } = readableSides(oldTree.read(path) ?? "", newTree.read(path) ?? "");
      const { added, removed } = differingLines(before.split("\n"), after.split("\n"));
      const addedText = added.map(({ text }) => text).join("\n");
      return {
        path,
        isTest: isTestPath(path),
        before,
        after,
        addedLines: added.map(({ line }) => line),
        addedText,
        removedText: removed.join("\n"),
        unread,
      };
    });
}

export function addsLineIn({ addedLines }: CodeEdit, from: number, to: number): boolean {
  return countUpTo(addedLines, to) > countUpTo(addedLines, from - 1);
}

/** Minified code is left out, as the checks take time by the length of a line for each thing on it. */
function readableSides(before: string, after: string): Pick<CodeEdit, "before" | "after" | "unread"> {
  if (Math.max(before.length, after.length) > MAX_PARSE_CHARACTERS) {
    return {
      before: "",
      after: "",
      unread: after === "" ? undefined : `a file of over ${MAX_PARSE_CHARACTERS} characters`,
    };
  }
  const isLong = (line: string): boolean => line.length > MAX_LINE_CHARACTERS;
  const [old, next] = [before.split("\n"), after.split("\n")];
  if (!old.some(isLong) && !next.some(isLong)) return { before, after };
  const readable = (lines: readonly string[]): string => lines.map((line) => (isLong(line) ? "" : line)).join("\n");
  const isAdded = next.some((line) => isLong(line) && !old.includes(line));
  return {
    before: readable(old),
    after: readable(next),
    unread: isAdded ? `a line of over ${MAX_LINE_CHARACTERS} characters` : undefined,
  };
}

/** Counts lines between the common start and end, which takes linear time where a diff would not. */
function differingLines(before: readonly string[], after: readonly string[]): { added: Line[]; removed: string[] } {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const spare = new Map<string, number>();
  for (const line of before.slice(head, before.length - tail))
    spare.set(line.trim(), (spare.get(line.trim()) ?? 0) + 1);
  const added: Line[] = [];
  for (let index = head; index < after.length - tail; index++) {
    const text = after[index]?.trim() ?? "";
    const count = spare.get(text) ?? 0;
    if (count > 0) spare.set(text, count - 1);
    else if (text) added.push({ line: index + 1, text });
  }
  return { added, removed: [...spare].flatMap(([text, count]) => Array<string>(text ? count : 0).fill(text)) };
}
