import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from "diff";
import { messageOf, UserError } from "../../core/errors.ts";
import { normalizeText, oneLine } from "../../core/text.ts";

/** One file's part of a unified diff. Its names are as the diff gives them, prefixes included. */
export interface FilePatch {
  /** Undefined for a new file. */
  readonly oldName: string | undefined;
  /** Undefined for a deleted file. */
  readonly newName: string | undefined;
  /** Whether two different names mean two files. In a plain diff they are two copies of one. */
  readonly move: "rename" | "copy" | undefined;
  readonly isBinary: boolean;
  readonly hunks: readonly StructuredPatchHunk[];
}

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;
const CURE = 'Make it with "git diff" or "diff -u".';

/** Reads a git or plain unified diff. Throws a UserError on anything else; an empty text changes nothing. */
export function parseDiff(name: string, diff: string): FilePatch[] {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a diff made with --color=always
  const text = normalizeText(/^\u001b\[/m.test(diff) ? diff.replace(/\u001b\[[\d;]*m/g, "") : diff);
  if (/^(?:diff --(?:cc|combined) |@@@ )/m.test(text)) {
    throw new UserError(
      `${name} is the combined diff of a merge. Diff against one parent, as in "git diff HEAD^ HEAD".`,
    );
  }
  const patches = parseLeniently(name, text.replace(/^@@(?! )/gm, "@@ "));
  if (patches.some(({ oldFileName, hunks }) => hunks.length > 0 && !oldFileName)) {
    throw new UserError(`${name} has a hunk with no "---" and "+++" lines to name its file. ${CURE}`);
  }
  const bare = patches.find(({ oldHeader, hunks }) => oldHeader !== undefined && hunks.length === 0);
  if (bare)
    throw new UserError(`${name} has no "@@" line under the header of ${oneLine(bare.newFileName ?? "")}. ${CURE}`);
  const files = patches.filter((patch) => patch.oldFileName && (patch.isGit || patch.hunks.length > 0));
  if (files.length === 0 && text.trim() !== "" && !/^(?:Binary files|Only in) /m.test(text)) {
    throw new UserError(`${name} holds no unified diff. ${CURE}`);
  }
  return files.map(toFilePatch);
}

/** A diff that was typed or trimmed by hand often has wrong line counts, and nothing else amiss. */
function parseLeniently(name: string, text: string): StructuredPatch[] {
  try {
    const patches = parsePatch(text);
    if (patches.every(({ hunks }) => hunks.every(({ oldStart }) => oldStart >= 0))) return patches;
  } catch {
    // Counted anew below.
  }
  try {
    return parsePatch(recount(name, text));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`${name} is not a valid diff: ${oneLine(messageOf(error), 200)}. ${CURE}`);
  }
}

function recount(name: string, text: string): string {
  const lines = text.split("\n");
  const startsFile = (at: number): boolean => /^--- /.test(lines[at] ?? "") && /^\+\+\+ /.test(lines[at + 1] ?? "");
  const isInHunk = (at: number): boolean =>
    at < lines.length && /^(?:[ +\\-]|$)/.test(lines[at] ?? "") && !startsFile(at) && lines[at] !== "-- ";
  for (const [index, line] of lines.entries()) {
    if (!/^@@(?:\s|$)/.test(line)) continue;
    let end = index + 1;
    while (isInHunk(end)) end++;
    // Changed lines after a line of no kind would otherwise go unjudged.
    const next = lines.findIndex(
      (text, at) =>
        at >= end && (/^(?:@@|diff |-- $)/.test(text) || (isInHunk(at) && /^[+-]/.test(text)) || startsFile(at)),
    );
    if (next > end && isInHunk(next)) {
      throw new UserError(`${name}:${end + 1}: a line of a hunk must start with a space, "+" or "-". ${CURE}`);
    }
    while (end > index + 1 && lines[end - 1] === "") end--;
    const body = lines.slice(index + 1, end);
    const count = (other: string): number => body.filter((text) => text[0] !== other && text[0] !== "\\").length;
    const [, oldStart = "1", newStart = "1"] = HUNK_HEADER.exec(line) ?? [];
    lines[index] = `@@ -${oldStart},${count("+")} +${newStart},${count("-")} @@`;
  }
  return `${lines.join("\n")}\n`;
}

function toFilePatch(patch: StructuredPatch): FilePatch {
  const { oldFileName, newFileName, oldHeader, newHeader, isCreate, isDelete, hunks } = patch;
  // "diff -N" marks an absent file by the epoch.
  const isAbsent = (name: string | undefined, time: string | undefined, side: "oldLines" | "newLines"): boolean =>
    name === "/dev/null" || (/^19(?:70-01-01|69-12-31) /.test(time ?? "") && hunks.every((hunk) => hunk[side] === 0));
  return {
    oldName: isCreate || isAbsent(oldFileName, oldHeader, "oldLines") ? undefined : oldFileName,
    newName: isDelete || isAbsent(newFileName, newHeader, "newLines") ? undefined : newFileName,
    move: patch.isRename ? "rename" : patch.isCopy ? "copy" : undefined,
    isBinary: patch.isBinary === true,
    hunks: hunks.map((hunk) => ({
      ...hunk,
      lines: hunk.lines.filter((line) => !line.startsWith("\\")).map((line) => line || " "),
    })),
  };
}
