import { type Activity, activityStore, NO_ACTIVITY, peekActivity, type ToolRun } from "../repo/baseline/activity.ts";
import { fingerprintOf, markOf } from "../repo/baseline/marks.ts";
import type { Repo } from "../repo/locate.ts";
import { workingTree } from "../repo/trees.ts";
import { turnOf, union, withTurn } from "../state/turns.ts";
import type { ToolEvent } from "./events.ts";

export function findRun(activity: Activity | undefined, { tool, sessionId }: ToolEvent): ToolRun | undefined {
  return activity?.runs.findLast((run) => run.id === tool.id && run.sessionId === sessionId);
}

/**
 * Ends an edit that wrote exactly what was judged before it ran, and returns its files.
 * Returns undefined, and changes nothing, for a call that needs a review. No gate is loaded and no child started.
 */
export function endJudgedEdit(
  repo: Repo,
  event: ToolEvent,
  accepts: (run: ToolRun) => boolean = (): boolean => true,
): readonly string[] | undefined {
  const stored = peekActivity(repo);
  const run = findRun(stored, event);
  if (!run?.judged || !accepts(run) || turnOf(stored, event.sessionId)?.unjudgedPaths?.length) return undefined;
  // The marks come first, so that a write in between shows as a later change.
  const marks = new Map(run.judged.map(([path]) => [path, markOf(repo, path)]));
  const working = workingTree(repo);
  if (run.judged.some(([path, fingerprint]) => fingerprintOf(working, path) !== fingerprint)) return undefined;

  const paths = [...marks.keys()];
  activityStore(repo).update((activity = NO_ACTIVITY) => {
    const touched = activity.touched.map(([path, touch]) => {
      const mark = marks.get(path);
      return [path, mark ? { ...touch, mark, sessions: union(touch.sessions ?? [], [run.sessionId]) } : touch] as const;
    });
    const ended = findRun(activity, event);
    const rest = { ...activity, touched, runs: activity.runs.filter((other) => other !== ended) };
    return withTurn(rest, event.sessionId, ({ changedPaths }) => ({ changedPaths: union(changedPaths, paths) }));
  });
  return paths;
}
