import type { Config } from "../../core/config/schema.ts";
import { isTestPath } from "../../core/file-roles.ts";
import { matchesAny } from "../../core/globs.ts";
import { isLockfile } from "../../core/lockfiles.ts";
import type { Change } from "../../core/tree.ts";
import { importedFiles } from "../../languages/imports.ts";
import type { Repo } from "../../repo/locate.ts";
import { nodesAt } from "../../spec/nodes.ts";
import { confirmationsPath, specPath } from "../../spec/paths.ts";
import { mentionedSids } from "../../spec/sid.ts";
import { declaredRun } from "../../state/declared-run.ts";
import { DEFAULT_CONTRACT } from "../contract/schema.ts";
import { buildCodemap } from "./codemap.ts";
import { selectFiles } from "./codemap-select.ts";
import { filesNamedIn } from "./codemap-terms.ts";
import { lastPack } from "./context.ts";
import { type NewDependency, newDependencies } from "./scope-dependencies.ts";

/** What a change does besides its task. It is advice; nothing acts on it. */
export interface ScopeReview {
  /** What told the task's files from the others. With `none`, nothing is called outside. */
  readonly basis: "paths" | "task" | "context" | "none";
  readonly changedCount: number;
  readonly newDependencies: readonly NewDependency[];
  readonly unreadableManifests: readonly string[];
  readonly newFiles: readonly string[];
  readonly deletedFiles: readonly string[];
  readonly outsideTask: readonly string[];
}

const MAX_TASK_FILES = 20;

export async function reviewScope(
  repo: Repo,
  config: Config,
  change: Change,
  given: { task?: string; paths: readonly string[] },
): Promise<ScopeReview> {
  const { before, after } = change;
  // The commands write these, and undoing one would break the run.
  const contract = declaredRun(repo)?.contract?.path ?? config.contract ?? DEFAULT_CONTRACT;
  const own = [contract, confirmationsPath(config), specPath(config, ".gitattributes")];
  const paths = change.paths.filter((path) => !matchesAny(path, config.ignore) && !own.includes(path));
  const { added, unreadable } = await newDependencies({ ...change, paths });
  const { basis, isOfTask } = taskFiles(repo, config, change, given);
  const inside = new Set(paths.filter(isOfTask));
  // Explicit paths are the whole answer. Otherwise a new file that the task's code uses belongs to it, with its tests and rules.
  if (basis !== "paths") {
    for (const path of inside) for (const used of importedFiles(after, path)) if (!before.has(used)) inside.add(used);
    const isTaskTest = (path: string): boolean =>
      isTestPath(path) && importedFiles(after, path).some((used) => inside.has(used) || isOfTask(used));
    for (const path of paths.filter(isTaskTest)) inside.add(path);
    const sids = new Set([...inside].flatMap((path) => mentionedSids(after.read(path) ?? "")));
    for (const { sid, path } of nodesAt(after, config, paths).nodes) if (sids.has(sid)) inside.add(path);
  }
  const isListed = (path: string): boolean => isLockfile(path) || added.some(({ manifest }) => manifest === path);
  return {
    basis,
    changedCount: paths.length,
    newDependencies: added,
    unreadableManifests: unreadable,
    newFiles: paths.filter((path) => !before.has(path)),
    deletedFiles: paths.filter((path) => !after.has(path)),
    outsideTask: basis === "none" ? [] : paths.filter((path) => !inside.has(path) && !isListed(path)),
  };
}

function taskFiles(
  repo: Repo,
  config: Config,
  { before }: Change,
  given: { task?: string; paths: readonly string[] },
): { basis: ScopeReview["basis"]; isOfTask: (path: string) => boolean } {
  if (given.paths.length > 0) return { basis: "paths", isOfTask: (path): boolean => matchesAny(path, given.paths) };
  const pack = given.task === undefined ? lastPack(repo) : undefined;
  if (pack)
    return {
      basis: "context",
      isOfTask: (path): boolean =>
        pack.files.some((file) => file.path === path) || filesNamedIn(pack.task, [path]).length > 0,
    };
  const task = given.task ?? declaredRun(repo)?.task;
  if (task === undefined) return { basis: "none", isOfTask: (): boolean => false };
  // The tree as it was, so that a change cannot write itself into its task.
  const selected = selectFiles(buildCodemap(repo, before, config.ignore), before, task, MAX_TASK_FILES);
  return {
    basis: "task",
    isOfTask: (path): boolean => selected.some((file) => file.path === path) || filesNamedIn(task, [path]).length > 0,
  };
}
