import type { Finding } from "../core/finding.ts";
import type { Change } from "../core/tree.ts";
import type { Activity, ToolRun } from "../repo/baseline/activity.ts";
import { isInConflict } from "../repo/baseline/view.ts";
import { turnOf, union, withTurn } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";
import { endJudgedEdit, findRun } from "./judged-edit.ts";
import { projectPath } from "./places.ts";

/** A server or watcher runs all day, and must not make every edit of the user's look like the agent's. */
const SERVER_START_MS = 5000;
/** The client's figure for a tool's duration leaves out the time until this hook starts. */
const DURATION_SLACK_MS = 10_000;
/** A command that moves into another repository has no recorded start there, and the last survey may be days old. */
const UNANNOUNCED_SLACK_MS = 60_000;

/** What a tool call has done. */
export interface CallResult {
  /** The files that it wrote, less those that git left in conflict. */
  readonly wrote: readonly string[];
  /** Absent where nothing is new. */
  readonly review?: {
    /** This session's, notes too, in the files that were judged. */
    readonly findings: readonly Finding[];
    /** The baseline → the working tree. */
    readonly change: Change;
    /** How to take back the part of the change that a finding is about. */
    undo(finding: Finding): string[];
  };
}

/** Ends a tool call, and judges what this session has changed since the last judgement. */
export async function reviewCall(hook: HookContext, event: ToolEvent): Promise<CallResult> {
  const landed = endJudgedEdit(hook.repo, event);
  if (landed) return { wrote: landed };

  const { sessionId } = event;
  const reach = findRun(hook.readActivity(), event) ?? (await unannouncedReach(hook, event));
  const tracked = (await import("./tracker.ts")).track(hook, (activity) => withRunEnded(activity, event, reach));
  const { survey, activity } = tracked;
  const wrote = survey.movedByAgent
    .filter((path) => (survey.authors.get(path)?.sessionId ?? sessionId) === sessionId)
    .filter((path) => !isInConflict(path, survey.unmerged, survey.change.after));
  const waiting = turnOf(activity, sessionId)?.unjudgedPaths ?? [];
  if (waiting.length + survey.movedByUser.length + survey.hidden.length === 0) return { wrote };

  const { ownFindings, reviewPaths } = await import("./review.ts");
  const reviewed = await reviewPaths(hook, tracked, union(waiting, survey.movedByUser));
  const judged = new Set(waiting.filter((path) => !hook.deadline.left.has(path)));
  hook.updateActivity((current) =>
    withTurn(current, sessionId, ({ unjudgedPaths = [] }) => ({
      unjudgedPaths: unjudgedPaths.filter((path) => !judged.has(path)),
    })),
  );
  const findings = ownFindings(reviewed, sessionId);
  if (findings.length === 0) return { wrote };
  const { undoText } = await import("./undo.ts");
  const undo = (finding: Finding): string[] => undoText(hook, tracked, finding);
  return { wrote, review: { findings, change: survey.change, undo } };
}

async function unannouncedReach({ repo }: HookContext, event: ToolEvent): Promise<Partial<ToolRun>> {
  const { tool } = event;
  const paths = tool.kind === "edit" ? tool.files.flatMap((file) => projectPath(repo, file) ?? []) : undefined;
  return (await import("./tool-call.ts")).reachOf(event, { paths });
}

function withRunEnded(activity: Activity, event: ToolEvent, reach: Partial<ToolRun>): Activity {
  const { tool, sessionId, agentId, durationMs } = event;
  const now = Date.now();
  const known = findRun(activity, event);
  // With no word of its start, the tool may have run at any time since the last survey.
  const run = known ?? { ...reach, id: tool.id, sessionId, agentId, start: activity.surveyedAt };
  const isTracked = tool.kind === "shell" && tool.isBackground;
  const isBackground = !run.paths && (isTracked || run.isBackground === true);
  const end = isBackground ? (run.isServer ? now + SERVER_START_MS : undefined) : now;
  const slack = known ? DURATION_SLACK_MS : UNANNOUNCED_SLACK_MS;
  const start = durationMs === undefined ? run.start : Math.max(run.start, now - durationMs - slack);
  const runs = [...activity.runs.filter((other) => other !== known), { ...run, start, end, isBackground }];
  return withTurn({ ...activity, runs }, sessionId, ({ toolCount, hasDetachedProcess }) => ({
    toolCount: toolCount + Number(!known),
    hasDetachedProcess: hasDetachedProcess || (isBackground && !isTracked && !run.isServer),
  }));
}
