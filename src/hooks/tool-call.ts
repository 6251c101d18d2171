import { posix } from "node:path";
import { clientOf } from "../clients/registry.ts";
import { type Finding, isTracked } from "../core/finding.ts";
import { applyEdits, type Change, growthOf, type Tree } from "../core/tree.ts";
import { type Activity, NO_ACTIVITY, type ToolRun, type Touch } from "../repo/baseline/activity.ts";
import { holdsAny } from "../repo/baseline/authorship.ts";
import { type Fingerprint, fingerprintOf, markOf } from "../repo/baseline/marks.ts";
import { rememberedView, type WorktreeView } from "../repo/baseline/view.ts";
import { repoPath } from "../repo/locate.ts";
import { statFile } from "../repo/trees.ts";
import { endRuns, union, withoutSubagentRun, withTurn } from "../state/turns.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";
import { type Intent, intentOf } from "./intent.ts";
import { judgeEdits } from "./proposal.ts";

const MAX_REFUSED_EDITS = 20;
const MAX_NAMES = 100;
/** A command like these rewrites files, after which their times no longer show that the user had edited them. */
const REWRITES_FILES =
  /\bgit\b.*\b(?:stash|checkout|switch|pull|merge|rebase|restore|reset)\b|\b(?:sed|perl)\b.*\s-\w*i|format|fmt\b|prettier|--(?:fix|write)\b/;

/** A tool call that has been judged and has not run yet. */
export interface Proposal {
  readonly intent: Intent;
  /** The baseline → the tree as the call would leave it. Its paths may include some that no longer differ. */
  readonly change: Change;
  /** The tracked findings that the call's edits would add, notes too. `intent.findings` are not among them. */
  readonly added: readonly Finding[];
  /** Its edits must be judged again once they have landed. */
  readonly needsReview: boolean;
}

/** Judges a tool call before it runs. The usual edit starts no child: a file not yet touched is its own baseline. */
export async function proposeCall(hook: HookContext, event: ToolEvent): Promise<Proposal> {
  const stored = hook.attempt("Earlier edits were not taken into account.", () => hook.readActivity());
  const remembered = rememberedView(hook.repo, stored ?? NO_ACTIVITY, hook.copies);
  const intent = await intentOf(hook, event, remembered.change);
  const isStale =
    !stored?.surveyedAt ||
    needsFreshSurvey(hook, event, intent, stored, remembered.change.after) ||
    (await namesUnseenEdit(hook, event, stored));
  const fresh = isStale ? await surveyNow(hook, event) : undefined;
  const { view, activity } = fresh ?? { view: remembered, activity: stored ?? NO_ACTIVITY };

  const { before, after, paths } = view.change;
  const change = { before, after: applyEdits(after, intent.edits), paths: union(paths, [...intent.edits.keys()]) };
  if (intent.edits.size === 0) return { intent, change, added: [], needsReview: false };
  const step = { paths: [...intent.edits.keys()], baseline: before, after: change.after, previous: after };
  const { added, needsReview } = await judgeEdits(hook, view, { ...step, touched: activity.touched });
  return { intent, change, added: added.filter(isTracked), needsReview };
}

interface Outcome {
  readonly mayRun: boolean;
  /** Without it, the hook after an edit that lands as it was judged only records that. */
  readonly needsAfterHook?: boolean;
}

/** Records a judged call, so that what changes while it runs is put down to the agent. */
export async function recordCall(
  hook: HookContext,
  event: ToolEvent,
  proposal: Proposal,
  { mayRun, needsAfterHook }: Outcome,
): Promise<void> {
  const { intent, change } = proposal;
  const edited = [...intent.edits.keys()];
  const texts = edited.map((path): [string, Fingerprint] => [path, fingerprintOf(change.after, path)]);
  const reach = mayRun ? await reachOf(event, intent) : {};
  const isJudged = event.tool.kind === "edit" && edited.length > 0;
  const judged = isJudged && !proposal.needsReview && hook.deadline.left.size === 0 ? texts : undefined;
  hook.attempt("This tool call was judged, but not recorded.", () =>
    hook.updateActivity((stored) => {
      const activity = withTurn(withoutAbandonedRuns(stored, event), event.sessionId, (turn) => ({
        attemptedPaths: union(turn.attemptedPaths, intent.paths ?? edited),
        toolCount: turn.toolCount + Number(mayRun),
        refusedEdits: mayRun ? turn.refusedEdits : [...(turn.refusedEdits ?? []), ...texts].slice(-MAX_REFUSED_EDITS),
      }));
      if (!mayRun) return activity;
      const touched = withCaptures(hook, activity, proposal);
      return { ...activity, touched, runs: withRun(activity.runs, event, { ...reach, judged, needsAfterHook }) };
    }),
  );
}

/** Where and for how long a tool can write. */
export async function reachOf(
  { tool, cwd }: ToolEvent,
  { paths }: Pick<Intent, "paths">,
): Promise<Pick<ToolRun, "paths" | "names" | "isBackground" | "isServer">> {
  if (tool.kind !== "shell") return { paths };
  const effects = (await import("../shell/effects.ts")).effectsOf(tool.command, cwd);
  const names = union(effects.places.map((place) => posix.basename(place.replaceAll("\\", "/")))).slice(0, MAX_NAMES);
  if (!tool.isBackground && !effects.writesInBackground) return { names };
  return { names, isBackground: true, isServer: (await import("../shell/servers.ts")).startsServer(tool.command) };
}

/** Whether what the hooks remember may no longer say which of a call's files hold the user's work. */
function needsFreshSurvey(
  { repo }: HookContext,
  { tool }: ToolEvent,
  { edits, paths = [] }: Intent,
  { needsSurvey, runs, touched, turns }: Activity,
  working: Tree,
): boolean {
  if (tool.kind !== "edit") return edits.size > 0 || (tool.kind === "shell" && REWRITES_FILES.test(tool.command));
  return (
    needsSurvey ||
    runs.some((run) => !run.paths) ||
    touched.some(([path, { mark }]) => paths.includes(path) && mark !== markOf(repo, path)) ||
    turns.some(({ refusedEdits = [] }) => paths.some((path) => holdsAny(working, path, refusedEdits)))
  );
}

/** Whether a command names a file that has changed since a hook last saw it. Once rewritten, it would count as the agent's. */
async function namesUnseenEdit({ repo }: HookContext, { tool, cwd }: ToolEvent, activity: Activity): Promise<boolean> {
  if (tool.kind !== "shell") return false;
  const { places } = (await import("../shell/effects.ts")).effectsOf(tool.command, cwd);
  const touches = new Map(activity.touched);
  return places.slice(0, MAX_NAMES).some((place) => {
    const path = repoPath(repo, place);
    const changedAt = (path && statFile(repo, path)?.ctimeMs) || 0;
    const isNewer = changedAt - (activity.clockSkewMs ?? 0) > activity.surveyedAt;
    return path && isNewer && touches.get(path)?.mark !== markOf(repo, path);
  });
}

async function surveyNow(
  hook: HookContext,
  event: ToolEvent,
): Promise<{ view: WorktreeView; activity: Activity } | undefined> {
  const { track } = await import("./tracker.ts");
  const tracked = hook.attempt("This tool call was judged alone, without the baseline.", () =>
    track(hook, (activity) => withoutAbandonedRuns(activity, event)),
  );
  if (!tracked) return undefined;
  const { survey, activity } = tracked;
  if (survey.movedByUser.length > 0) await (await import("./review.ts")).reviewPaths(hook, tracked, survey.movedByUser);
  return { view: survey, activity };
}

/** In a client that runs one writing tool at a time, an earlier call that never reported back was turned down. */
function withoutAbandonedRuns(activity: Activity, { host, sessionId, agentId, tool }: ToolEvent): Activity {
  const isAbandoned = (run: ToolRun): boolean =>
    clientOf(host).runsToolsInOrder &&
    run.id !== tool.id &&
    run.sessionId === sessionId &&
    run.agentId === agentId &&
    !run.isBackground;
  return endRuns(withoutSubagentRun(activity, agentId), (run) => (isAbandoned(run) ? Date.now() : undefined));
}

/** Keeps what the call's files hold now, which for a file that the agent has not touched is its baseline. */
function withCaptures(hook: HookContext, { touched }: Activity, { intent, change }: Proposal): Activity["touched"] {
  const touches = new Map<string, Touch>(touched);
  for (const path of intent.paths ?? []) {
    const touch = touches.get(path) ?? {
      original: hook.copies.of(change.before, path),
      isCaptured: true,
      mark: markOf(hook.repo, path),
    };
    touches.set(path, { ...touch, growth: growthOf(change, path) });
  }
  return [...touches];
}

function withRun(runs: readonly ToolRun[], event: ToolEvent, details: Partial<ToolRun>): ToolRun[] {
  const { sessionId, agentId, tool } = event;
  const isRepeated = (run: ToolRun): boolean => run.id === tool.id && run.sessionId === sessionId && !run.end;
  // A payload that comes twice must not shorten the time that its tool had.
  const earlier = runs.filter((run) => isRepeated(run) && !run.paths).map((run) => ({ ...run, end: Date.now() }));
  // The tool waits for this hook, so what changed before now is not its doing.
  const run = { id: tool.id, sessionId, agentId, start: Date.now(), ...details };
  return [...runs.filter((other) => !isRepeated(other)), ...earlier, run];
}
