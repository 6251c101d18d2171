import type { Verdict } from "../core/verdict.ts";
import { limitGitTime } from "../repo/git.ts";
import type { HookContext } from "./context.ts";
import { decideEverywhere } from "./decide.ts";
import type { HookEvent, StopEvent } from "./events.ts";
import { endJudgedCall } from "./judged-call.ts";
import type { Place } from "./places.ts";

/** Git may hang on a dead network disk or in a filter, and the hook must still answer before the client gives up. */
const GIT_LIMIT_MS = 50_000;

/** Hands an event to its hook, in each repository that it concerns. */
export async function dispatch(event: HookEvent, places: readonly Place[]): Promise<Verdict> {
  const startedAt = Date.now();
  if (event.type === "stop") return (await import("./supervisor.ts")).superviseStop({ event, places, startedAt });
  limitGitTime(startedAt + GIT_LIMIT_MS);
  return decideEverywhere(event, places, startedAt, (hook) => decide(hook, event));
}

async function decide(hook: HookContext, event: Exclude<HookEvent, StopEvent>): Promise<Verdict> {
  switch (event.type) {
    case "before-tool":
      return (await import("./before-tool.ts")).beforeTool(hook, event);
    case "after-tool":
      if (endJudgedCall(hook, event, (run) => !run.needsAfterHook)) return {};
      return (await import("./after-tool.ts")).afterTool(hook, event);
    case "prompt":
      return (await import("./prompt.ts")).onPrompt(hook, event);
    case "command":
      return (await import("./person-command.ts")).onCommand(hook, event);
    case "settings-change":
      return (await import("./settings-change.ts")).onSettingsChange(hook, event);
    case "session-start":
      return (await import("./session.ts")).onSessionStart(hook);
    case "session-end":
      return (await import("./session.ts")).onSessionEnd(hook, event);
    default:
      return (await import("./session.ts")).onSubagent(hook, event);
  }
}
