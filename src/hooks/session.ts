import { existsSync } from "node:fs";
import { join } from "node:path";
import { commandHint } from "../core/own-command.ts";
import { joinTexts, type Verdict } from "../core/verdict.ts";
import { configIn } from "../gates/baseline-config.ts";
import { declaredRun } from "../state/declared-run.ts";
import { endRuns, subagentRunId, turnOf, union, withTurn } from "../state/turns.ts";
import { syncDeclaredRun } from "../workflow/ledger/run-events.ts";
import type { HookContext } from "./context.ts";
import type { SessionEvent } from "./events.ts";
import { prepareForEdits } from "./preparation.ts";
import { reviewPaths } from "./review.ts";
import { tellOfUncheckedFindings } from "./ruling.ts";
import { track } from "./tracker.ts";
import { tellOfUnverifiedWork } from "./turn.ts";

/** Pins a baseline if there is none. It never moves one: this also fires after `/clear`, a resume or a compaction. */
export async function onSessionStart(hook: HookContext): Promise<Verdict> {
  const { repo } = hook;
  const tracked = track(hook);
  const { movedByUser } = tracked.survey;
  if (movedByUser.length > 0) await reviewPaths(hook, tracked, movedByUser);
  // After a compaction the session's own turn is still going on.
  if (!turnOf(tracked.activity, hook.event.sessionId)?.isLive) {
    tellOfUnverifiedWork(hook, tracked);
    await tellOfUncheckedFindings(hook);
  }
  // At this moment the config is read afresh, which a new release needs.
  const options = hook.judgeOptions("stop");
  const config = await configIn(tracked.survey.change.before, options);
  await prepareForEdits(hook, config);
  const hasSpec = existsSync(join(repo.root, config.spec));
  const rules = hasSpec ? (await import("../spec/briefs.ts")).specIntroduction({ config, ...options }) : undefined;
  const runNews = await syncDeclaredRun(repo);
  const brief = declaredRun(repo) && (await (await import("../workflow/ledger/progress.ts")).resumeBrief(repo));
  return { tellAgent: joinTexts([runNews, brief, rules, commandHint()]) };
}

export function onSessionEnd(hook: HookContext, { sessionId }: SessionEvent): Verdict {
  if (!turnOf(hook.readActivity(), sessionId)) return {};
  hook.updateActivity((activity) => {
    const ended = endRuns(activity, (run) => (run.sessionId === sessionId ? Date.now() : undefined));
    return withTurn(ended, sessionId, ({ isLive, isUnchecked }) => ({
      isLive: false,
      isUnchecked: isUnchecked || isLive,
      subagents: [],
    }));
  });
  return {};
}

/** A subagent works against its parent's baseline, and the parent's Stop verifies for both. */
export function onSubagent(hook: HookContext, { type, sessionId, agentId = "", isPlanMode }: SessionEvent): Verdict {
  const isStart = type === "subagent-start";
  if (!hook.readActivity()) track(hook);
  hook.updateActivity((activity) => {
    const ended = endRuns(activity, (run) =>
      !isStart && run.agentId === agentId && !run.isBackground ? Date.now() : undefined,
    );
    // Not every client reports a subagent's tools. Until one is reported, all that changes may be the subagent's.
    const started =
      isStart && !isPlanMode ? [{ id: subagentRunId(agentId), sessionId, agentId, start: Date.now() }] : [];
    return withTurn({ ...ended, runs: [...ended.runs, ...started] }, sessionId, ({ subagents, isLive }) => ({
      isLive,
      subagents: isStart ? union(subagents, [agentId]) : subagents.filter((id) => id !== agentId),
    }));
  });
  return isStart ? { tellAgent: commandHint() } : {};
}
