import * as z from "zod/mini";
import { isForeign, isTestPath } from "../../core/file-roles.ts";
import { sha256 } from "../../core/hash.ts";
import { oneLine } from "../../core/text.ts";
import { workingChange } from "../../repo/changes.ts";
import { resolveCommit } from "../../repo/git.ts";
import type { Repo } from "../../repo/locate.ts";
import { readStatus } from "../../repo/status.ts";
import { workingTree } from "../../repo/trees.ts";
import { isCode, isProse } from "../../verify/affected/scope.ts";
import { redactSecrets } from "../../verify/run/secrets.ts";

export const snapshotSchema = z.object({ head: z.optional(z.string()), lines: z.record(z.string(), z.string()) });
export const editSchema = z.object({ path: z.string(), line: z.optional(z.number()), added: z.array(z.string()) });

export type Snapshot = z.infer<typeof snapshotSchema>;
type Edit = z.infer<typeof editSchema>;

const MAX_FILES = 50;
const MAX_LINES = 3000;
const FILES_NAMED = 4;
const LINES_QUOTED = 2;

/** Enough to tell later which lines are new: the commit, and a hash of each line of the files that differ from it. */
export function takeSnapshot(repo: Repo): Snapshot {
  const { head, dirty } = readStatus(repo);
  const tree = workingTree(repo);
  const files = dirty.filter(isOfInterest).slice(0, MAX_FILES);
  return { head, lines: Object.fromEntries(files.map((path) => [path, hashesOf(tree.read(path)).join(" ")])) };
}

/** The files that changed since a snapshot, source first, with the first lines that were added to code. */
export function editsSince(repo: Repo, { head, lines }: Snapshot): Edit[] {
  const change = workingChange(repo, head && resolveCommit(repo, head));
  const paths = [...new Set([...Object.keys(lines), ...change.paths.filter(isOfInterest).slice(0, MAX_FILES)])];
  const edits = paths.flatMap((path): Edit[] => {
    // The memory is the agent's to write, so a path in it is no licence to read outside the repository.
    if (/(?:^|[\\/])\.\.(?:[\\/]|$)/.test(path)) return [];
    const text = change.after.read(path) ?? "";
    const [was, now] = [lines[path]?.split(" ") ?? hashesOf(change.before.read(path)), hashesOf(text)];
    if (was.join() === now.join()) return [];
    const known = new Set(was);
    const added = text
      .split("\n", MAX_LINES)
      .flatMap((line, at) => (known.has(now[at] ?? "") || !/\w/.test(line) ? [] : [{ line, at }]));
    const quoted = isCode(path)
      ? added.slice(0, LINES_QUOTED).map(({ line }) => oneLine(redactSecrets(line.slice(0, 1000)), 100))
      : [];
    return [{ path, line: added[0] && added[0].at + 1, added: quoted }];
  });
  const rank = ({ path }: Edit): number => (isTestPath(path) ? 1 : isCode(path) ? 0 : 2);
  return edits.sort((one, other) => rank(one) - rank(other)).slice(0, FILES_NAMED);
}

function isOfInterest(path: string): boolean {
  return !isProse(path) && !isForeign(path);
}

function hashesOf(text = ""): string[] {
  return text.split("\n", MAX_LINES).map((line) => sha256(line.trim()).slice(0, 5));
}
