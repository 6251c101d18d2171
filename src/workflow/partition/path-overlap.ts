import { matchesAny } from "../../core/globs.ts";

const WILDCARD = /[*?[{]/;

/**
 * Whether two paths or globs could name one file, even one that does not exist yet. A folder holds all that is in it.
 * Letter case is ignored, as on macOS and Windows.
 */
export function mayOverlap(one: string, other: string): boolean {
  const [left, right] = [segmentsOf(one), segmentsOf(other)];
  for (const [depth, mine] of left.entries()) {
    const theirs = right[depth];
    if (theirs === undefined) return true;
    // Past `**`, or a brace that spans folders, only the file names can tell the two apart.
    if (isOpenEnded(mine) || isOpenEnded(theirs)) return !areDistinctFiles(left.at(-1) ?? "", right.at(-1) ?? "");
    if (!mayBeSame(mine, theirs)) return false;
  }
  return true;
}

function segmentsOf(path: string): string[] {
  const segments = path
    .toLowerCase()
    .split("/")
    .filter((segment) => segment !== ".");
  // As in .gitignore, a glob with no slash matches in every folder.
  return segments.length === 1 && WILDCARD.test(path) ? ["**", ...segments] : segments;
}

function isOpenEnded(segment: string): boolean {
  return segment.includes("**") || /\{[^}]*$/.test(segment);
}

function areDistinctFiles(one: string, other: string): boolean {
  return [one, other].every((name) => /.\.\w+$/.test(name) && !/^[^{]*\}/.test(name)) && !mayBeSame(one, other);
}

function mayBeSame(one: string, other: string): boolean {
  if (!WILDCARD.test(one)) return matchesAny(one, [other]);
  if (!WILDCARD.test(other)) return matchesAny(other, [one]);
  const [[head = ""], [rivalHead = ""]] = [one.split(WILDCARD), other.split(WILDCARD)];
  const [tail = "", rivalTail = ""] = [one, other].map((name) => name.split(/[*?\]}]/).at(-1));
  return (
    (head.startsWith(rivalHead) || rivalHead.startsWith(head)) && (tail.endsWith(rivalTail) || rivalTail.endsWith(tail))
  );
}
