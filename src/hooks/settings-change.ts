import { isBlocking } from "../core/finding.ts";
import type { Verdict } from "../core/verdict.ts";
import type { HookContext } from "./context.ts";
import type { SettingsEvent } from "./events.ts";
import { projectPath } from "./places.ts";
import { review } from "./review.ts";
import { track } from "./tracker.ts";

/** Keeps the client from loading settings with which the agent switched the hooks off. The user's own pass. */
export async function onSettingsChange(hook: HookContext, { file }: SettingsEvent): Promise<Verdict> {
  const path = projectPath(hook.repo, file);
  if (path === undefined) return {};
  const { findings } = await review(hook, track(hook), "tool");
  const finding = findings.find((candidate) => candidate.path === path && isBlocking(candidate));
  if (!finding) return {};
  return {
    block: `truegreen kept ${path} from taking effect: the agent's change ${finding.message} (finding ${finding.id}).`,
  };
}
