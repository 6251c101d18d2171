import { relative } from "node:path";
import type { Finding } from "../core/finding.ts";
import { printable, shellQuote } from "../core/text.ts";
import { copyPath } from "../repo/baseline/copies.ts";
import { undoLines } from "../report/undo-text.ts";
import type { HookContext } from "./context.ts";
import type { Tracked } from "./tracker.ts";

/** How to undo just the part of the change that a finding is about. */
export function undoText(hook: HookContext, { survey }: Tracked, finding: Finding): string[] {
  const { path } = finding;
  if (!survey.change.paths.includes(path)) return [];
  const { before, after } = survey.change;
  const fromCwd = (file: string): string => {
    const way = relative(hook.event.cwd, file).replaceAll("\\", "/");
    return shellQuote(way.startsWith("-") ? `./${way}` : way);
  };
  // No command can be shown on one line for a name with a control character in it.
  if (/[\n\t]/.test(path) || printable(path) !== path)
    return undoLines(finding, before.read(path), after.read(path), undefined);
  const target = fromCwd(`${hook.repo.root}/${path}`);
  if (!before.has(path)) return undoLines(finding, undefined, after.read(path), `rm ${target}`);

  const { files, last } = survey.baseline;
  const taken = new Map(last.incoming.taken).get(path);
  const entry = taken ? undefined : new Map(files).get(path);
  const commit = (taken ?? last.incoming.commit)?.slice(0, 12);
  let restore: string | undefined;
  // Neither command writes to the git directory, which Codex's sandbox forbids.
  if (typeof entry === "string") restore = `cp ${fromCwd(copyPath(hook.repo, entry))} ${target}`;
  else if (entry === undefined) restore = `git show ${shellQuote(`${commit}:${path}`)} > ${target}`;
  const folder = fromCwd(`${hook.repo.root}/${path}/..`);
  if (restore && !after.has(path) && path.includes("/")) restore = `mkdir -p ${folder} && ${restore}`;
  return undoLines(finding, before.read(path), after.read(path), restore);
}
