import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../core/config/schema.ts";
import type { Verifier } from "../../core/config/verifiers.ts";
import { UserError } from "../../core/errors.ts";
import { isBlocking } from "../../core/finding.ts";
import { NO_HINTS } from "../../core/gate.ts";
import { matchesAny } from "../../core/globs.ts";
import { oneLine } from "../../core/text.ts";
import { type Change, differs } from "../../core/tree.ts";
import { judgeChange } from "../../gates/judge.ts";
import { workingChange } from "../../repo/changes.ts";
import { findRepo, type Repo, repoPath } from "../../repo/locate.ts";
import { statFile, workingTree } from "../../repo/trees.ts";
import { approvalLookup } from "../../state/approvals.ts";
import { withTempFolder } from "../../verify/run/temp-folder.ts";
import type { Failure } from "../../verify/triage/failures.ts";
import { measureReds } from "../contract/reds.ts";
import { removeWorktree, unitStore } from "./unit-worktrees.ts";
import { territoryOf, type Unit } from "./units.ts";

export interface Merge {
  readonly id: string;
  readonly isMerged: boolean;
  readonly paths: readonly string[];
  /** Why it was not merged. */
  readonly reason?: string;
}

/**
 * Copies each unit's changes into the working tree, one unit at a time, and verifies the whole tree after each.
 * A unit that turns something red is taken out again and keeps its worktree. `reds` is what is red at the end.
 */
export async function mergeUnits(
  repo: Repo,
  units: readonly Unit[],
  { config, verifiers }: { config: Config; verifiers: readonly Verifier[] },
): Promise<{ merges: Merge[]; reds: string[] }> {
  const measure = async (): Promise<Failure[]> => (await measureReds(repo, verifiers, config)).reds;
  const merges: Merge[] = [];
  let reds = await measure();
  for (const unit of units) {
    const worktree = unitStore(repo)
      .read()
      ?.worktrees.find(({ id }) => id === unit.id);
    if (!worktree) continue;
    const source = findRepo(worktree.folder);
    if (source?.root !== worktree.folder || repoPath(source, repo.root) !== undefined)
      throw new UserError(`The worktree of ${unit.id} is gone from ${worktree.folder}. Start it again.`);
    const change = workingChange(source, worktree.base);
    let reason = await obstacleTo(change, unit, { repo, source, config });
    if (!reason) {
      const earlier = new Set(reds.map(({ key }) => key));
      const addedIn = (now: readonly Failure[]): string[] =>
        now.flatMap(({ key, title }) => (earlier.has(key) ? [] : title));
      const after = await withFilesOf(source, repo, change.paths, measure, (now) => addedIn(now).length === 0);
      if (addedIn(after).length > 0) reason = `with it the whole tree has new reds: ${listed(addedIn(after))}`;
      else reds = after;
    }
    if (!reason) await removeWorktree(repo, worktree);
    merges.push({ id: unit.id, isMerged: !reason, paths: change.paths, reason });
  }
  return { merges, reds: reds.map(({ title }) => title) };
}

async function obstacleTo(
  change: Change,
  unit: Unit,
  { repo, source, config }: { repo: Repo; source: Repo; config: Config },
): Promise<string | undefined> {
  if (change.paths.length === 0) return "nothing has changed in its worktree yet";
  const strays = change.paths.filter((path) => !matchesAny(path.normalize(), territoryOf(unit)));
  if (strays.length > 0) return `it changed files outside its paths: ${listed(strays)}`;
  const here = workingTree(repo);
  const moved = change.paths.filter((path) => differs(change.before, here, path) && differs(change.after, here, path));
  if (moved.length > 0) return `these files have changed here too since it started: ${listed(moved)}`;
  const findings = await judgeChange(change, { config, moment: "commit", hints: NO_HINTS }, approvalLookup(source));
  const finding = findings.find((one) => isBlocking(one) && !approvalLookup(repo)(one));
  return finding && `it ${finding.message} at ${finding.path}:${finding.line} (finding ${finding.id})`;
}

/** Copies `paths` in, measures, and puts the old files back unless the result is one to keep. */
function withFilesOf<T>(
  source: Repo,
  repo: Repo,
  paths: readonly string[],
  measure: () => Promise<T>,
  isKept: (result: T) => boolean,
): Promise<T> {
  return withTempFolder(async (aside) => {
    copyFiles(repo.root, aside, paths);
    let result: T | undefined;
    try {
      copyFiles(source.root, repo.root, paths);
      result = await measure();
      return result;
    } finally {
      if (result === undefined || !isKept(result)) copyFiles(aside, repo.root, paths);
    }
  });
}

/** Makes `paths` under `to` as they are under `from`: absent, a link, or a file with its mode. */
function copyFiles(from: string, to: string, paths: readonly string[]): void {
  const isFileIn = (root: string, path: string): boolean => statFile({ root, gitDir: "" }, path) !== undefined;
  for (const path of paths) if (isFileIn(to, path)) rmSync(join(to, path));
  for (const path of paths.filter((one) => isFileIn(from, one))) {
    cpSync(join(from, path), join(to, path), { verbatimSymlinks: true });
  }
}

function listed(names: readonly string[]): string {
  return [...names.slice(0, 5).map((name) => oneLine(name)), ...(names.length > 5 ? ["…"] : [])].join(", ");
}
