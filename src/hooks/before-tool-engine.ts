// The entry of the bundle for the hook before a tool, which every edit pays for.
import type { Verdict } from "../core/verdict.ts";
import { beforeTool } from "./before-tool.ts";
import { decideEverywhere } from "./decide.ts";
import type { ToolEvent } from "./events.ts";
import type { Place } from "./places.ts";

export function answer(event: ToolEvent, places: readonly Place[], startedAt: number): Promise<Verdict> {
  return decideEverywhere(event, places, startedAt, (hook) => beforeTool(hook, event));
}
