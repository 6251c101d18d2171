import { posix } from "node:path";
import { holdsTests, isDiscoveredTest, isTestPath, isTestSetUp } from "../../core/file-roles.ts";
import { groupBy } from "../../core/groups.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { type Import, importedFiles, importsIn, resolveImport } from "../../languages/imports.ts";
import { readerOf } from "../../languages/readers.ts";
import { keyOf } from "../../test-model/values.ts";

/** An import at the top level, once its specifier is a NUL. */
const STATEMENT = /^(?:import|from|use)\b[\w\s{},*$"']*\0.*\n/gm;
const STATEMENTS = new RegExp(`(?:${STATEMENT.source})+`, "gm");

/**
 * A change without the files that only moved, or whose imports only follow files that did. They mean what they meant,
 * so they hold no cheat, and reading them would be most of the cost of a reorganisation.
 */
export function withoutMoves(change: Change): Change {
  const homes = likelyHomes(change);
  // A file that leans on a helper which did more than move has to be read, and so have those that lean on it.
  for (let size = -1; size !== homes.size; ) {
    size = homes.size;
    for (const [old, home] of homes) if (!leansOnSame(change, old, home, homes)) homes.delete(old);
  }
  // Set-up serves the folder that it is in, whose tests may not have come along.
  const moved = new Set([...homes].flat().filter((path) => !isTestSetUp(path)));
  return { ...change, paths: change.paths.filter((path) => !moved.has(path)) };
}

/** Where each file now is whose role and text are the same, but for what its imports name. */
function likelyHomes({ before, after, paths }: Change): Map<string, string> {
  const code = paths.filter(readerOf);
  const added = groupBy(
    code.filter((path) => !before.has(path)),
    (path) => identityOf(after, path),
  );
  const homes = new Map<string, string>();
  for (const path of code.filter((one) => before.read(one) !== undefined)) {
    const identity = identityOf(before, path);
    const free = after.has(path) ? (identityOf(after, path) === identity ? [path] : []) : (added.get(identity) ?? []);
    const namesake = free.findIndex((other) => posix.basename(other) === posix.basename(path));
    const [home] = free.splice(Math.max(namesake, 0), 1);
    if (home) homes.set(path, home);
  }
  return homes;
}

function identityOf(tree: Tree, path: string): string {
  const text = tree.read(path) ?? "";
  const marks = readerOf(path)?.tests.fileMarks?.(path, text).map(keyOf);
  const role = [posix.extname(path), isTestPath(path), isDiscoveredTest(path), isTestSetUp(path), marks];
  const lines = text.split("\n");
  for (const { specifier, line } of importsIn(path, text)) {
    const at = lines.findIndex((one, index) => index >= line - 1 && one.includes(specifier));
    if (at >= 0) lines[at] = lines[at]?.replace(specifier, "\0") ?? "";
  }
  // A formatter sorts imports by their paths.
  return `${role}\n${lines.join("\n").replace(STATEMENTS, (run) => run.match(STATEMENT)?.sort().join("") ?? "")}`;
}

/** Whether all that a file imported, or was given by its folder, still serves it in the same place. */
function leansOnSame(change: Change, old: string, home: string, homes: ReadonlyMap<string, string>): boolean {
  const { before, after } = change;
  // Source that changed on its way stays in the change, and is judged there.
  const isRewritten = (was: string, now: string): boolean =>
    !after.has(was) && !before.has(now) && !holdsTests(change, was) && !holdsTests(change, now);
  const follows = (was: string, now: string): boolean =>
    now === was || (homes.has(was) ? now === homes.get(was) : isRewritten(was, now));
  const allFollow = (was: readonly string[], now: readonly string[]): boolean =>
    was.length === now.length && was.every((path) => now.some((other) => follows(path, other)));
  const [oldImports, imports] = [importsByName(before, old), importsByName(after, home)];
  const isSameImport = (imported: Import, index: number): boolean => {
    const successor = imports[index];
    if (!successor) return false;
    const was = resolveImport(before, old, imported);
    const isSamePackage = was.length > 0 || imported.specifier === successor.specifier;
    return isSamePackage && allFollow(was, resolveImport(after, home, successor));
  };
  return oldImports.every(isSameImport) && allFollow(surroundingsOf(before, old), surroundingsOf(after, home));
}

function importsByName(tree: Tree, path: string): Import[] {
  const byNames = groupBy(importsIn(path, tree.read(path) ?? ""), ({ names }) => JSON.stringify(names));
  return [...byNames.keys()].sort().flatMap((names) => byNames.get(names) ?? []);
}

function surroundingsOf(tree: Tree, path: string): string[] {
  const companions = readerOf(path)?.tests.companions?.(path, "") ?? [];
  return [...importedFiles(tree, path), ...companions.filter((file) => tree.has(file))];
}
