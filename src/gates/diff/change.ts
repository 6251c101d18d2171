import { applyPatch, reversePatch, type StructuredPatch } from "diff";
import { applyEdits, type Change, changeOver, type Tree } from "../../core/tree.ts";
import { excerptOf } from "./excerpt.ts";
import type { FilePatch } from "./parse.ts";

export interface DiffChange {
  readonly change: Change;
  /** Files of which only the diff's own lines could be judged. */
  readonly excerpts: readonly string[];
}

/** A file's content before and after. Null where it is absent. */
interface Sides {
  readonly before: string | Buffer | null;
  readonly after: string | Buffer | null;
}

/**
 * The change that the patches describe. Each file is taken from the first of `trees` that it fits, whether or not
 * it is applied there. The first tree also gives the files that the diff leaves alone.
 */
export function changeOfDiff(patches: readonly FilePatch[], trees: readonly [Tree, ...Tree[]]): DiffChange {
  const before = new Map<string, Sides["before"]>();
  const after = new Map<string, Sides["after"]>();
  const excerpts: string[] = [];
  for (const series of seriesByFile(patches)) {
    const [oldPath, newPath] = [series[0]?.oldName, series.at(-1)?.newName];
    const path = newPath ?? oldPath;
    if (!path) continue;
    let sides: Sides | undefined;
    for (const tree of trees) sides ??= sidesIn(tree, series, oldPath, newPath);
    if (!sides && series.some(({ hunks }) => hunks.length > 0)) excerpts.push(path);
    sides ??= excerptOf(
      path,
      series.flatMap(({ hunks }) => hunks),
    );
    if (newPath && !before.has(newPath)) before.set(newPath, null);
    if (oldPath && series[0]?.move !== "copy") {
      before.set(oldPath, sides.before);
      if (!after.has(oldPath)) after.set(oldPath, null);
    }
    if (newPath) after.set(newPath, sides.after);
  }
  return { change: changeOver(applyEdits(trees[0], before), applyEdits(trees[0], after), before.keys()), excerpts };
}

/** A mailbox of patches can change one file several times. */
function seriesByFile(patches: readonly FilePatch[]): FilePatch[][] {
  const all: FilePatch[][] = [];
  const byLatestName = new Map<string | undefined, FilePatch[]>();
  for (const patch of patches) {
    const earlier = patch.oldName && patch.move !== "copy" ? byLatestName.get(patch.oldName) : undefined;
    // Two files that swap names in one commit are no series.
    const series = earlier && !(patch.move && earlier.at(-1)?.move) ? earlier : [];
    if (series.length === 0) all.push(series);
    else byLatestName.delete(patch.oldName);
    series.push(patch);
    byLatestName.set(patch.newName, series);
  }
  return all;
}

function sidesIn(
  tree: Tree,
  series: FilePatch[],
  oldPath: string | undefined,
  newPath: string | undefined,
): Sides | undefined {
  if (series.some(({ isBinary }) => isBinary)) return { before: Buffer.from("\0old"), after: Buffer.from("\0new") };
  const steps = series.map(({ hunks }) => ({ hunks }) as StructuredPatch);
  // A new or deleted file is all there in the diff, unless git was told to leave it out.
  const isLeftOut = !newPath && series.every(({ hunks }) => hunks.length === 0);
  const oldText = oldPath ? tree.read(oldPath) : "";
  const newText = newPath ? tree.read(newPath) : "";
  if (isLeftOut) return { before: oldText ?? "", after: null };
  const patched = applyAll(oldText, steps);
  const unpatched = applyAll(newText, steps.map((step) => reversePatch(step)).reverse());
  const forwards = oldText === undefined || patched === undefined ? undefined : { before: oldText, after: patched };
  const backwards =
    newText === undefined || unpatched === undefined ? undefined : { before: unpatched, after: newText };
  if (!oldPath || !newPath) return oldPath ? (backwards ?? forwards) : forwards;
  // Lines added at the end fit a second time, and so do removed ones in reverse. The longer match is the true one.
  const growth = series.flatMap(({ hunks }) => hunks).reduce((sum, hunk) => sum + hunk.newLines - hunk.oldLines, 0);
  return growth > 0 ? (backwards ?? forwards) : (forwards ?? backwards);
}

function applyAll(text: string | undefined, steps: readonly StructuredPatch[]): string | undefined {
  // Editors and mail strip the spaces at line ends, and a first line may hold a BOM.
  const bare = (line: string | undefined): string | undefined => line?.replace(/^\uFEFF/, "").trimEnd();
  const compareLine = (_: number, line: string, __: string, wanted: string): boolean => bare(line) === bare(wanted);
  let result = text === undefined || text === "" || text.endsWith("\n") ? text : `${text}\n`;
  for (const step of steps) {
    if (result === undefined) return undefined;
    // The search for a hunk's place starts at its line, however far past the end that is.
    const hunks = step.hunks.map((hunk) => ({ ...hunk, oldStart: Math.min(hunk.oldStart, (result?.length ?? 0) + 1) }));
    const next = applyPatch(result, { ...step, hunks }, { compareLine });
    result = next === false ? undefined : next;
  }
  return result;
}
