import type { Finding } from "../core/finding.ts";
import { applyPolicy } from "../core/policy.ts";
import type { Change } from "../core/tree.ts";
import { isInConflict, type WorktreeView } from "../repo/baseline/view.ts";
import type { Repo } from "../repo/locate.ts";
import { hiddenFileFindings } from "./anticheat/hidden-files.ts";
import { type Judgement, type JudgeOptions, judgeUnderBaselineConfig } from "./baseline-config.ts";
import { judgeChange, sortFindings } from "./judge.ts";
import { judgeAgainstBothSides } from "./merged-files.ts";

/** Judges the agent's work in a worktree, minding conflicts, merges, stashes and hidden files. Leaves out `excusedIds`. */
export async function judgeView(
  repo: Repo,
  view: WorktreeView,
  options: JudgeOptions,
  excusedIds: readonly string[],
): Promise<Judgement> {
  const { moment, hints, deadline, approvedBy } = options;
  const isEarly = moment === "edit" || moment === "tool";
  const isDue = (path: string): boolean =>
    !isInConflict(path, view.unmerged, view.change.after) && !(isEarly && view.stashed.includes(path));
  const change = { ...view.change, paths: view.change.paths.filter(isDue) };

  const judgement = await judgeUnderBaselineConfig(change, options);
  const { config } = judgement;
  const judge = (other: Change): Promise<Finding[]> =>
    judgeChange(other, { config, moment, hints, deadline }, approvedBy);
  let { findings } = judgement;
  for (const merge of view.merges) {
    findings = await judgeAgainstBothSides(
      repo,
      { ...merge, paths: merge.paths.filter(isDue) },
      change,
      findings,
      judge,
    );
  }

  const hidden = applyPolicy(hiddenFileFindings(view.hidden), change, config, approvedBy);
  return { config, findings: sortFindings([...findings, ...hidden].filter(({ id }) => !excusedIds.includes(id))) };
}
