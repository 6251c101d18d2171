import type { Activity, ToolRun } from "../repo/baseline/activity.ts";
import { fingerprintOf, markOf } from "../repo/baseline/marks.ts";
import { workingTree } from "../repo/trees.ts";
import { turnOf, union, withTurn } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";

export function findRun(activity: Activity | undefined, { tool, sessionId }: ToolEvent): ToolRun | undefined {
  return activity?.runs.findLast((run) => run.id === tool.id && run.sessionId === sessionId);
}

/**
 * Ends a call that wrote exactly what was judged before it ran, or could not write at all, and returns its files.
 * Returns undefined, and changes nothing, for a call that needs a review. No gate is loaded and no child started.
 */
export function endJudgedCall(
  hook: HookContext,
  event: ToolEvent,
  accepts: (run: ToolRun) => boolean = (): boolean => true,
): readonly string[] | undefined {
  const stored = hook.readActivity();
  const run = findRun(stored, event);
  if (!run?.judged || !accepts(run) || turnOf(stored, event.sessionId)?.unjudgedPaths?.length) return undefined;
  // The marks come first, so that a write in between shows as a later change.
  const marks = new Map(run.judged.map(([path]) => [path, markOf(hook.repo, path)]));
  const working = workingTree(hook.repo);
  if (run.judged.some(([path, fingerprint]) => fingerprintOf(working, path) !== fingerprint)) return undefined;

  const paths = [...marks.keys()];
  hook.updateActivity((activity) => {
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
