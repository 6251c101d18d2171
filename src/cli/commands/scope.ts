import type { Command } from "commander";
import { loadConfig } from "../../core/config/load.ts";
import { oneLine, plural } from "../../core/text.ts";
import { currentChange } from "../../repo/baseline/current.ts";
import { workingChange } from "../../repo/changes.ts";
import { requireCommit } from "../../repo/git.ts";
import { requireRepo } from "../../repo/locate.ts";
import { reviewScope } from "../../workflow/context/scope.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { nonBlank, repeated } from "../task-options.ts";

const MAX_LISTED = 30;

export function addScope(program: Command): void {
  const command = program
    .command("scope")
    .description("list new dependencies, new files and changes outside the task; advises and never blocks")
    .argument("[task]", "the task, quoted (default: the last context pack, else the declared run)", nonBlank)
    .option("--path <glob>", "the task's files, from the repository's root (repeatable)", repeated)
    .option("--base <rev>", "review from this revision instead of the baseline");
  withAction(command, scope);
}

async function scope(
  { path: paths = [], base }: { path?: string[]; base?: string },
  task: string | undefined,
): Promise<Outcome> {
  const repo = requireRepo();
  const change = base === undefined ? currentChange(repo) : workingChange(repo, requireCommit(repo, base));
  const review = await reviewScope(repo, loadConfig(change.before), change, { task, paths });
  const sections = [
    listed(
      "New dependencies. Would what the project already has do?",
      review.newDependencies.map(({ name, manifest }) => `${name} (${manifest})`),
    ),
    listed("Manifests that could not be read:", review.unreadableManifests),
    listed("New files. Does the task need each?", review.newFiles),
    listed("Deleted files:", review.deletedFiles),
    listed("Outside the task. Undo each, or tell the user why it was needed:", review.outsideTask),
  ].flat();
  const unknown =
    review.basis === "none" && review.changedCount > 0
      ? ["No task is known, so nothing is called outside it. Give the task, or --path."]
      : [];
  const summary = `${plural(review.changedCount, "file")} changed.${sections.length + unknown.length > 0 ? "" : " Nothing to review."}`;
  return { exitCode: 0, text: [summary, ...sections, ...unknown].join("\n"), json: review };
}

function listed(heading: string, items: readonly string[]): string[] {
  const more = items.length > MAX_LISTED ? [`  and ${items.length - MAX_LISTED} more`] : [];
  return items.length > 0
    ? [heading, ...items.slice(0, MAX_LISTED).map((item) => `  ${oneLine(item, 300)}`), ...more]
    : [];
}
