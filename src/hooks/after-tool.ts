import { type Finding, isBlocking } from "../core/finding.ts";
import type { Verdict } from "../core/verdict.ts";
import type { Activity, ToolRun } from "../repo/baseline/activity.ts";
import { markOf } from "../repo/baseline/marks.ts";
import { rememberedView } from "../repo/baseline/view.ts";
import { recordApprovals } from "../state/approvals.ts";
import { recordInJournal } from "../state/journal.ts";
import { turnOf, union, withTurn } from "../state/turns.ts";
import { syncDeclaredRun } from "../workflow/ledger/run-events.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";
import { projectPath } from "./places.ts";
import { blockingIn, pathsNear } from "./proposal.ts";
import { denialKeys, isOwable } from "./ruling.ts";
import type { Tracked } from "./tracker.ts";

/** A server or watcher runs all day, and must not make every edit of the user's look like the agent's. */
const NEVER_ENDS = /\b(?:dev|serve|server|start|watch|runserver|storybook|uvicorn|nodemon|tail -[fF]|compose up)\b/;
const SERVER_START_MS = 5000;
/** The client's figure for a tool's duration leaves out the time until this hook starts. */
const DURATION_SLACK_MS = 10_000;
/** A command that moves into another repository has no recorded start there, and the last look may be days old. */
const UNANNOUNCED_SLACK_MS = 60_000;

/** Up to this many files, judging them all is quick. */
const SMALL_CHANGE = 12;

/** Checks the tree after a tool that can write, and tells the agent once of each new finding. */
export async function afterTool(hook: HookContext, event: ToolEvent): Promise<Verdict> {
  const activity = hook.readActivity();
  const run = activity?.runs.findLast((candidate) => isRunOf(candidate, event));
  if (run?.asked && event.hasRun) recordApprovals(hook.repo, run.asked, "in a dialog");
  const isAlone = activity && !activity.needsSurvey && activity.runs.every(({ paths }) => paths);
  if (run?.paths && isAlone && !turnOf(activity, event.sessionId)?.hasNews) {
    if (await isEditClean(hook, event, run.paths)) return {};
  }
  const verdict = await reportNews(hook, event);
  return event.tool.kind === "shell" ? { ...verdict, tellAgent: await syncDeclaredRun(hook.repo) } : verdict;
}

/** Judges just the edited files, with no child. Anything new there is left to the full check. */
async function isEditClean(hook: HookContext, event: ToolEvent, edited: readonly string[]): Promise<boolean> {
  const activity = hook.updateActivity((current) => withEditDone(hook, event, current, edited));
  const view = rememberedView(hook.repo, activity, hook.copies);
  const scope = { after: view.change.after, paths: pathsNear(view, edited), moment: "tool" } as const;
  const findings = await blockingIn(hook, view, scope, activity.settled);
  if (findings.length === 0 && !mayMend(activity, scope.paths, view.change.paths.length)) return true;
  hook.updateActivity((current) => withTurn(current, event.sessionId, () => ({ hasNews: true })));
  return false;
}

/** A mended finding must be seen to go, so that its return is news again. In a large change only its own file counts. */
function mayMend({ open, openPaths = [] }: Activity, paths: readonly string[], changedCount: number): boolean {
  return open.length > 0 && (changedCount <= SMALL_CHANGE || paths.some((path) => openPaths.includes(path)));
}

function withEditDone(hook: HookContext, event: ToolEvent, activity: Activity, edited: readonly string[]): Activity {
  const touched = activity.touched.map(([path, touch]) =>
    edited.includes(path) ? ([path, { ...touch, mark: markOf(hook.repo, path) }] as const) : ([path, touch] as const),
  );
  const rest = { ...activity, touched, runs: activity.runs.filter((run) => !isRunOf(run, event)) };
  return withTurn(rest, event.sessionId, ({ changedPaths }) => ({ changedPaths: union(changedPaths, edited) }));
}

async function reportNews(hook: HookContext, event: ToolEvent): Promise<Verdict> {
  const { sessionId } = event;
  const [{ track }, { idsOf, ownFindings, review }] = [await import("./tracker.ts"), await import("./review.ts")];
  let hadNews = false;
  const tracked = track(hook, (activity) => {
    hadNews = turnOf(activity, sessionId)?.hasNews === true;
    return withRunEnded(hook, activity, event);
  });
  const { survey } = tracked;
  if (!hadNews && survey.movedByUser.length + survey.hidden.length === 0) {
    if (!turnOf(tracked.activity, sessionId)?.hasNews) return {};
    if (await isStepClean(hook, tracked)) {
      hook.updateActivity((activity) => withTurn(activity, sessionId, () => ({ hasNews: false })));
      return {};
    }
  }

  const reviewed = await review(hook, tracked, "tool");
  const open = ownFindings(reviewed, sessionId).filter(isBlocking);
  const turn = turnOf(reviewed.activity, sessionId);
  const isStrict = reviewed.config.mode === "strict";
  const isKnown = (finding: Finding): boolean =>
    turn?.told.includes(finding.id) || (!isStrict && turn?.owesCode === true && isOwable(finding));
  const fresh = open.filter((finding) => !isKnown(finding));
  hook.updateActivity((activity) => ({
    ...withTurn(activity, sessionId, ({ owesCode }) => ({
      told: idsOf(open),
      hasNews: false,
      owesCode: owesCode || fresh.some(isOwable),
    })),
    denied: union(activity.denied, fresh.filter(({ level }) => level === "ask").flatMap(denialKeys)),
  }));
  if (fresh.length === 0) return {};

  recordInJournal(hook.repo, "reported", fresh);
  const [{ aftermathText }, { undoText }] = [await import("../report/refusal-text.ts"), await import("./undo.ts")];
  const undo = (finding: Finding): string[] => undoText(hook, tracked, finding);
  return { block: aftermathText(fresh, { host: event.host, subject: "tool call", isStrict }, undo) };
}

/** Judges just the files that this tool wrote, so that a long turn does not slow each step. Stop judges all of it. */
async function isStepClean(hook: HookContext, { survey, activity }: Tracked): Promise<boolean> {
  const { change, movedByAgent } = survey;
  const changed = new Set(change.paths);
  // A file that went back to the baseline may have been what explained another one's change.
  if (activity.needsSurvey || !movedByAgent.every((path) => changed.has(path))) return false;
  const paths = pathsNear(survey, movedByAgent);
  if (paths.length * 2 > changed.size || mayMend(activity, paths, changed.size)) return false;
  return (
    (await blockingIn(hook, survey, { after: change.after, paths, moment: "tool" }, activity.settled)).length === 0
  );
}

function withRunEnded(hook: HookContext, activity: Activity, event: ToolEvent): Activity {
  const { tool, sessionId, durationMs } = event;
  const now = Date.now();
  const known = activity.runs.findLast((run) => isRunOf(run, event));
  const run = known ?? unannouncedRun(hook, event, activity.surveyedAt);
  const goesOn = tool.kind === "shell" && (tool.isBackground || run.isBackground === true);
  const end = goesOn ? (NEVER_ENDS.test(tool.command) ? now + SERVER_START_MS : undefined) : now;
  const slack = known ? DURATION_SLACK_MS : UNANNOUNCED_SLACK_MS;
  const start = durationMs === undefined ? run.start : Math.max(run.start, now - durationMs - slack);
  const runs = [
    ...activity.runs.filter((other) => other !== known),
    { ...run, start, end, isBackground: goesOn, asked: undefined },
  ];
  return withTurn({ ...activity, runs }, sessionId, ({ toolCount }) => ({ toolCount: toolCount + Number(!known) }));
}

/** With no word of its start, the tool may have run at any time since the last look. An edit wrote only its own files. */
function unannouncedRun({ repo }: HookContext, { tool, sessionId, agentId }: ToolEvent, lastLook: number): ToolRun {
  const paths = tool.kind === "edit" ? tool.files.flatMap((file) => projectPath(repo, file) ?? []) : undefined;
  return { id: tool.id, sessionId, agentId, start: lastLook, paths };
}

function isRunOf(run: ToolRun, { tool, sessionId }: ToolEvent): boolean {
  return run.id === tool.id && run.sessionId === sessionId;
}
