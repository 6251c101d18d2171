import { NO_HINTS } from "../core/gate.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import type { Change } from "../core/tree.ts";
import { currentView } from "../repo/baseline/current.ts";
import { plainView } from "../repo/baseline/view.ts";
import { workingChange } from "../repo/changes.ts";
import { forkPoint, requireCommit } from "../repo/git.ts";
import type { Repo } from "../repo/locate.ts";
import { approvalLookup } from "../state/approvals.ts";
import { usersIds } from "../state/findings.ts";
import type { Judgement, JudgeOptions } from "./baseline-config.ts";
import { judgeView } from "./view.ts";

interface WorktreeOptions extends Pick<JudgeOptions, "mode" | "onBrokenConfig"> {
  /** A revision to judge from, instead of the baseline. */
  readonly base?: string;
  /** What a flag or a commit's trailer approves. */
  readonly approve?: ApprovalLookup;
}

export interface WorktreeJudgement extends Judgement {
  readonly change: Change;
  readonly approvedBy: ApprovalLookup;
}

/** Judges the baseline, else HEAD → the working tree. Writes nothing, so it works in a sandbox. */
export async function judgeWorktree(
  repo: Repo,
  { base, approve, ...options }: WorktreeOptions = {},
): Promise<WorktreeJudgement> {
  const view = base ? plainView(workingChange(repo, forkPoint(repo, requireCommit(repo, base)))) : currentView(repo);
  const excused = base ? [] : usersIds(repo);
  const approvedBy = approvalLookup(repo, approve);
  const judgement = await judgeView(repo, view, { moment: "commit", hints: NO_HINTS, approvedBy, ...options }, excused);
  return { ...judgement, change: view.change, approvedBy };
}
