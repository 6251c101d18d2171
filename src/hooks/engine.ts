// The entry of the bundle for every hook but Stop and the one before a tool.
import type { Verdict } from "../core/verdict.ts";
import type { HookContext } from "./context.ts";
import { decideEverywhere } from "./decide.ts";
import type { HookEvent, StopEvent } from "./events.ts";
import type { Place } from "./places.ts";

export function answer(
  event: Exclude<HookEvent, StopEvent>,
  places: readonly Place[],
  startedAt: number,
): Promise<Verdict> {
  return decideEverywhere(event, places, startedAt, (hook) => decide(hook, event));
}

async function decide(hook: HookContext, event: Exclude<HookEvent, StopEvent>): Promise<Verdict> {
  switch (event.type) {
    case "before-tool":
      throw new Error("The hook before a tool has a bundle of its own.");
    case "after-tool":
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
