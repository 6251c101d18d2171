import { CONFIG_FILE } from "../core/config/file.ts";
import { type Finding, isBlocking, isTracked } from "../core/finding.ts";
import type { Tree } from "../core/tree.ts";
import type { WorktreeView } from "../repo/baseline/view.ts";
import { findingsWith } from "../state/findings.ts";
import { union } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import { idsOf, judgePaths, judgeStep } from "./review.ts";
import type { Step } from "./scope.ts";

/** A tag or a sid. The links between rules, tests and code are checked only after an edit. */
const NAMES_RULE = /@spec\b|(?<![A-Za-z0-9])s[-_][A-Za-z0-9]/;

export interface EditsJudgement {
  /** The findings that the edits would add to those that the worktree has. */
  readonly added: Finding[];
  /** They must be judged again once they have landed: they may fix a finding, or concern a gate that waits until then. */
  readonly needsReview: boolean;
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
  // Only a reading from the baseline shows whether a finding still stands.
  const previous = inTree.some(({ path }) => step.paths.includes(path)) ? undefined : step.previous;
  const { config, findings, judgedPaths } = await judgeStep(hook, view, step, "edit", { always, previous, isSettled });
  const isGone = ({ id, path }: Finding): boolean => step.paths.includes(path) && !idsOf(findings).includes(id);
  const isJudgedLater = (path: string): boolean =>
    path === CONFIG_FILE ||
    path.startsWith(`${config.spec}/`) ||
    [step.baseline, change.after, step.after].some((tree) => NAMES_RULE.test(tree.read(path) ?? ""));
  const needsReview = inTree.some(isGone) || step.paths.some(isJudgedLater);

  const fresh = findings.filter((finding) => !isSettled(finding));
  if (fresh.length === 0) return { added: [], needsReview };
  const earlier = (await judgePaths(hook, view, change.after, judgedPaths, "edit")).findings;
  const isNew = (finding: Finding): boolean =>
    !earlier.some((old) => old.id === finding.id && (isBlocking(old) || !isBlocking(finding)));
  return { added: await withoutIgnored(hook, fresh.filter(isNew), change.before), needsReview };
}

/** Files that git ignored at the baseline are not the project's code. */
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
