import { type StructuredPatchHunk, structuredPatch } from "diff";
import type { Finding } from "../core/finding.ts";
import { oneLine, printable } from "../core/text.ts";

const MAX_HUNK_LINES = 30;
const MAX_LINE_WIDTH = 200;
const MAX_EDIT_LENGTH = 2000;

export const MAY_BE_USERS =
  "The user may have edited this file too. Undo only what you wrote; if you did not make this change, leave it and tell them.";

/**
 * How to undo a finding: the one hunk that it lies in, so that honest work in the same file stays.
 * `restore` is a command that brings back the whole file, for where a hunk will not do.
 */
export function undoLines(
  finding: Finding,
  before: string | undefined,
  after: string | undefined,
  restore: string | undefined,
): string[] {
  const command = restore && printable(restore);
  if (before === undefined && after !== undefined)
    return command ? [`The file is new. To undo all of it: ${command}`] : [];
  if (before === undefined || after === undefined) return command ? [`To restore it: ${command}`] : [];

  const hunks =
    structuredPatch("", "", after, before, "", "", { context: 1, maxEditLength: MAX_EDIT_LENGTH })?.hunks ?? [];
  const hunk = hunks.toSorted((one, other) => distance(one, finding) - distance(other, finding))[0];
  const isShowable =
    hunk && hunk.lines.length <= MAX_HUNK_LINES && hunk.lines.every((line) => line.length <= MAX_LINE_WIDTH);
  if (!isShowable)
    return command ? [`To restore the whole file, which also undoes your other changes in it: ${command}`] : [];
  return [
    `To undo just this, at line ${hunk.oldStart} take out the - lines and put back the + lines:`,
    ...hunk.lines.filter((line) => !line.startsWith("\\")).map((line) => `  ${printable(line)}`),
    ...(hunks.length === 1 && command ? [`Or restore the file: ${command}`] : []),
  ];
}

/** The patch runs from the new text to the old, so its `old` side is the file as it is now. */
function distance(hunk: StructuredPatchHunk, { kind, line, was }: Finding): number {
  const lost = oneLine(hunk.lines.flatMap((text) => (text.startsWith("+") ? [text.slice(1)] : [])).join(" "), 5000);
  const gap = (start: number, length: number): number => Math.max(0, start - line, line - (start + length - 1));
  const nearness = kind.endsWith("-removed") ? gap(hunk.newStart, hunk.newLines) : gap(hunk.oldStart, hunk.oldLines);
  return was && lost.includes(oneLine(was, 5000).slice(0, 60)) ? nearness / 1e6 - 1 : nearness;
}
