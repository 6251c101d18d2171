import type { Verdict } from "../core/verdict.ts";
import { type Activity, NO_ACTIVITY, type ToolRun, type Touch } from "../repo/baseline/activity.ts";
import { markOf } from "../repo/baseline/marks.ts";
import { rememberedView, type WorktreeView } from "../repo/baseline/view.ts";
import { endRuns, union, withTurn } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";
import { type Intent, intentOf } from "./intent.ts";
import { judgeProposal } from "./proposal.ts";
import { denialKeys, isOwable, type Ruling, ruleOn } from "./ruling.ts";

const MAX_DENIED = 500;
/** A command like these rewrites files, after which their times no longer show that the user had edited them. */
const REWRITES_FILES =
  /\bgit\b.*\b(?:stash|checkout|switch|pull|merge|rebase|restore|reset)\b|\b(?:sed|perl)\b.*\s-\w*i|format|fmt\b|prettier|--(?:fix|write)\b/;

interface Standing {
  readonly view: WorktreeView;
  readonly activity: Activity;
}

/** Judges a tool call before it runs. The usual edit starts no child: a file not yet touched is its own baseline. */
export async function beforeTool(hook: HookContext, event: ToolEvent): Promise<Verdict> {
  const stored = hook.attempt("Earlier edits were not taken into account.", () => hook.readActivity());
  let standing: Standing = {
    view: rememberedView(hook.repo, stored ?? NO_ACTIVITY, hook.copies),
    activity: stored ?? NO_ACTIVITY,
  };
  const intent = await intentOf(hook, event, standing.view.change);
  if (!stored?.surveyedAt || isMemoryStale(hook, event, intent, stored))
    standing = (await lookAfresh(hook, event)) ?? standing;

  const { view, activity } = standing;
  const added = intent.edits.size > 0 ? await judgeProposal(hook, view, intent.edits, activity) : [];
  const ruling = ruleOn([...intent.findings, ...added], activity, event, hook.config?.mode === "strict");
  hook.attempt("This tool call was judged, but not recorded.", () =>
    hook.updateActivity((current) =>
      withCall(hook, event, withoutAbandonedRuns(current, event), { intent, ruling, view }),
    ),
  );
  if (ruling.outcome === "pass") return {};
  const { announceRuling } = await import("./announce.ts");
  return announceRuling(hook, event, ruling);
}

function isMemoryStale({ repo }: HookContext, { tool }: ToolEvent, intent: Intent, activity: Activity): boolean {
  if (tool.kind !== "edit")
    return intent.edits.size > 0 || (tool.kind === "shell" && REWRITES_FILES.test(tool.command));
  if (activity.needsSurvey || activity.runs.some(({ paths }) => !paths)) return true;
  return activity.touched.some(([path, { mark }]) => intent.paths?.includes(path) && mark !== markOf(repo, path));
}

async function lookAfresh(hook: HookContext, event: ToolEvent): Promise<Standing | undefined> {
  const { track } = await import("./tracker.ts");
  const tracked = hook.attempt("This tool call was judged alone, without the baseline.", () =>
    track(hook, (activity) => withoutAbandonedRuns(activity, event)),
  );
  if (!tracked) return undefined;
  if (tracked.survey.movedByUser.length === 0) return { view: tracked.survey, activity: tracked.activity };
  const { review } = await import("./review.ts");
  return { view: tracked.survey, activity: (await review(hook, tracked, "tool")).activity };
}

/** Claude Code runs one writing tool at a time, so an earlier call that never reported back was turned down. */
function withoutAbandonedRuns(activity: Activity, { host, sessionId, agentId, tool }: ToolEvent): Activity {
  if (host !== "claude") return activity;
  const isAbandoned = (run: ToolRun): boolean =>
    run.id !== tool.id && run.sessionId === sessionId && run.agentId === agentId && !run.isBackground;
  return endRuns(activity, (run) => (isAbandoned(run) ? Date.now() : undefined));
}

interface Call {
  readonly intent: Intent;
  readonly ruling: Ruling;
  readonly view: WorktreeView;
}

function withCall(hook: HookContext, event: ToolEvent, activity: Activity, { intent, ruling, view }: Call): Activity {
  const { sessionId, agentId, tool } = event;
  const { outcome, findings } = ruling;
  const mayRun = outcome === "pass" || outcome === "dialog";
  const withAttempt = withTurn(activity, sessionId, (turn) => ({
    attemptedPaths: union(turn.attemptedPaths, intent.paths ?? [...intent.edits.keys()]),
    toolCount: turn.toolCount + Number(mayRun),
    owesCode: turn.owesCode || findings.some(isOwable),
  }));
  if (!mayRun) {
    const asks = findings.filter(({ level }) => level === "ask").flatMap(denialKeys);
    return { ...withAttempt, denied: union(activity.denied, asks).slice(-MAX_DENIED) };
  }

  const { paths, isBackground } = intent;
  const run: ToolRun = {
    id: tool.id,
    sessionId,
    agentId,
    // The tool waits for this hook, so what changed before now is not its doing.
    start: Date.now(),
    paths,
    isBackground,
    asked: outcome === "dialog" ? findings : undefined,
  };
  const known = new Set(activity.touched.map(([path]) => path));
  const captures = (paths ?? [])
    .filter((path) => !known.has(path))
    .map((path): [string, Touch] => {
      const original = hook.copies.of(view.change.before, path);
      return [path, { original, isCaptured: true, mark: markOf(hook.repo, path) }];
    });
  const isRedone = (other: ToolRun): boolean =>
    other.id === run.id && other.sessionId === sessionId && other.end === undefined;
  // A payload that comes twice must not shorten the time that its tool had.
  const earlier = activity.runs.find((other) => isRedone(other) && !other.paths);
  const runs = [
    ...activity.runs.filter((other) => !isRedone(other)),
    ...(earlier ? [{ ...earlier, end: Date.now() }] : []),
    run,
  ];
  return { ...withAttempt, touched: [...activity.touched, ...captures], runs };
}
