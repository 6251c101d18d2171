import type { Change } from "../../core/tree.ts";
import { workingChange } from "../changes.ts";
import type { Repo } from "../locate.ts";
import { activityStore, NO_ACTIVITY } from "./activity.ts";
import { Copies } from "./copies.ts";
import { withoutOtherSide } from "./merging.ts";
import { baselineStore } from "./record.ts";
import { surveyWorktree } from "./survey.ts";
import type { WorktreeView } from "./view.ts";

/** The baseline, else HEAD → the working tree. Writes nothing, so it works in a sandbox. */
export function currentChange(repo: Repo): Change {
  return currentView(repo).change;
}

/** As `currentChange`, with the merges, stashes and hidden files that bear on it. */
export function currentView(repo: Repo): WorktreeView {
  const baseline = baselineStore(repo).read();
  if (!baseline) return withoutOtherSide(repo, workingChange(repo));
  const activity = activityStore(repo).read() ?? NO_ACTIVITY;
  // A person who runs a command wants all of the tree judged; an agent answers only for its own part.
  const author = activity.runs.length > 0 ? undefined : "agent";
  return surveyWorktree(repo, baseline, activity, new Copies(repo), author);
}
