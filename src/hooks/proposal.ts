import { CONFIG_FILE } from "../core/config/load.ts";
import { isTestPath } from "../core/file-roles.ts";
import { type Finding, isBlocking, isTracked } from "../core/finding.ts";
import { applyEdits, differs, type Edits, type Tree } from "../core/tree.ts";
import { judgeView } from "../gates/view.ts";
import type { Activity } from "../repo/baseline/activity.ts";
import type { WorktreeView } from "../repo/baseline/view.ts";
import { findingsWith } from "../state/findings.ts";
import { union } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import { idsOf, judgePaths, judgeStep } from "./review.ts";
import { dependsOnOtherFiles, type Step } from "./scope.ts";

export interface EditsJudgement {
  /** The findings that the edits would add to those that the worktree has. */
  readonly added: Finding[];
  /** They may fix one that the worktree has. */
  readonly mayFix: boolean;
}

/** Judges edits that have not landed yet. */
export async function judgeEdits(hook: HookContext, view: WorktreeView, step: Step): Promise<EditsJudgement> {
  const { change } = view;
  const open = findingsWith(hook.repo, "found", "open");
  const inTree = [...open, ...findingsWith(hook.repo, "deferred", "requested")];
  // Going back to the baseline can undo a withdrawal. With a finding open, it is more likely the repair.
  const isSpecState = (path: string): boolean =>
    path.endsWith(".md")
      ? /^\s*["']?sid["']?\s*:/m.test(step.after.read(path) ?? "")
      : path.endsWith("/confirmations.jsonl") && open.length === 0;
  const isSettled = (finding: Finding): boolean =>
    !isTracked(finding) || inTree.some(({ id, path }) => id === finding.id && change.paths.includes(path));
  const always = step.paths.filter(isSpecState);
  const { findings, judgedPaths } = await judgeStep(hook, view, step, "edit", { always, isSettled });
  const isGone = ({ id, path }: Finding): boolean => step.paths.includes(path) && !idsOf(findings).includes(id);
  const mayFix = inTree.some(isGone) || open.some(dependsOnOtherFiles);

  const fresh = findings.filter((finding) => !isSettled(finding));
  if (fresh.length === 0) return { added: [], mayFix };
  const earlier = (await judgePaths(hook, view, change.after, judgedPaths, "edit")).findings;
  const isNew = (finding: Finding): boolean =>
    !earlier.some((old) => old.id === finding.id && (isBlocking(old) || !isBlocking(finding)));
  return { added: await withoutIgnored(hook, fresh.filter(isNew), change.before), mayFix };
}

/** The refusals and asks that `edits` would add to those that the worktree already has. */
export async function judgeProposal(
  hook: HookContext,
  view: WorktreeView,
  edits: Edits,
  { settled, open }: Activity,
): Promise<Finding[]> {
  const { change } = view;
  const proposed = applyEdits(change.after, edits);
  const edited = [...edits.keys()];
  const judge = (after: Tree, paths: readonly string[], always: readonly string[] = []): Promise<Finding[]> =>
    blockingIn(hook, view, { after, paths, always, moment: "edit" }, settled);
  // Going back to the baseline can undo a withdrawal. With a finding open, it is more likely the repair.
  const isSpecState = (path: string): boolean =>
    path.endsWith(".md")
      ? /^\s*["']?sid["']?\s*:/m.test(proposed.read(path) ?? "")
      : path.endsWith("/confirmations.jsonl") && open.length === 0;
  const always = edited.filter(isSpecState);

  const near = pathsNear(view, edited);
  const first = await judge(proposed, near, always);
  if (first.length === 0) return [];

  // Only now is the rest of the change worth reading: it may hold a moved test, or have had these findings before.
  const changed = change.paths.filter((path) => differs(change.before, change.after, path));
  const all = union(near, changed);
  const findings = all.length > near.length ? await judge(proposed, all, always) : first;
  const existing = new Set((changed.length > 0 ? await judge(change.after, changed) : []).map(({ id }) => id));
  return withoutIgnored(
    hook,
    findings.filter(({ id }) => !existing.has(id)),
    change.before,
  );
}

/** The edited files, with those changed ones that can alter how they are judged. */
export function pathsNear({ change }: WorktreeView, edited: readonly string[]): string[] {
  const hasShrunk = (path: string): boolean =>
    (change.after.read(path)?.length ?? 0) < (change.before.read(path)?.length ?? 0);
  // A test that was moved earlier may be losing its new home.
  const mayHoldMovedTests = edited.some((path) => isTestPath(path) && change.paths.includes(path));
  const isNear = (path: string): boolean =>
    path === CONFIG_FILE || (mayHoldMovedTests && isTestPath(path) && hasShrunk(path));
  return union(edited, change.paths.filter(isNear));
}

interface Scope {
  readonly after: Tree;
  readonly paths: readonly string[];
  /** Judged even where they equal the baseline. */
  readonly always?: readonly string[];
  readonly moment: "edit" | "tool";
}

export async function blockingIn(
  hook: HookContext,
  view: WorktreeView,
  scope: Scope,
  settled: readonly string[],
): Promise<Finding[]> {
  const { before } = view.change;
  const { after, always = [], moment } = scope;
  const paths = scope.paths.filter((path) => always.includes(path) || differs(before, after, path)).sort();
  const { config, findings } = await judgeView(
    hook.repo,
    { ...view, change: { before, after, paths } },
    hook.judgeOptions(moment),
    settled,
  );
  hook.config = config;
  return findings.filter(isBlocking);
}

async function withoutIgnored(hook: HookContext, findings: readonly Finding[], before: Tree): Promise<Finding[]> {
  const { ignoredAtBaseline, mayBeIgnored, readExcludes } = await import("../repo/baseline/hidden.ts");
  const isOnCode = ({ gate }: Finding): boolean => gate === "anticheat" || gate === "rule-test";
  const paths = union(findings.filter(isOnCode).map(({ path }) => path));
  const suspects = paths.filter((path) => mayBeIgnored(hook.repo, path, before));
  const ignored = hook.attempt("Ignored files were judged too.", () =>
    ignoredAtBaseline(hook.repo, suspects, before, readExcludes(hook.repo)),
  );
  return findings.filter((finding) => !(isOnCode(finding) && ignored?.has(finding.path)));
}
