import { loadBundle } from "../core/code-cache.ts";
import type { Verdict } from "../core/verdict.ts";
import type { HookEvent, ToolEvent } from "./events.ts";
import { endJudgedEdit } from "./judged-edit.ts";
import type { Place } from "./places.ts";

/** Hands an event to the bundle that holds its hook. Loading one costs more than most hooks do, so each is kept small. */
export async function dispatch(event: HookEvent, places: readonly Place[]): Promise<Verdict> {
  const startedAt = Date.now();
  if (event.type === "stop") return (await import("./supervisor.ts")).superviseStop({ event, places, startedAt });
  const pending = event.type === "after-tool" ? places.filter((repo) => !isDealtWith(repo, event)) : places;
  if (pending.length === 0) return {};

  if (event.type === "before-tool") {
    const { exports, save } = loadBundle<typeof import("./before-tool-engine.ts")>("before-tool", profileOf(event));
    return saving(save, await exports.answer(event, pending, startedAt));
  }
  const profile = event.type === "after-tool" ? profileOf(event) : "turn";
  const { exports, save } = loadBundle<typeof import("./engine.ts")>("engine", profile);
  return saving(save, await exports.answer(event, pending, startedAt));
}

function isDealtWith(repo: Place, event: ToolEvent): boolean {
  try {
    return endJudgedEdit(repo, event, (run) => !run.needsAfterHook) !== undefined;
  } catch {
    // The engine meets the same fault, and reports it.
    return false;
  }
}

function saving(save: (outcome: string) => void, verdict: Verdict): Verdict {
  save(verdict.block ? "block" : verdict.tellUser || verdict.tellAgent ? "word" : "pass");
  return verdict;
}

/** Tool calls of one profile run much the same code. */
function profileOf({ tool }: ToolEvent): string {
  if (tool.kind !== "edit") return "command";
  // The `i` flag would load Unicode tables.
  const extension = /(?:test|spec)[^/\\]*\.([a-z]{2,4})$/.exec(tool.files[0]?.toLowerCase() ?? "")?.[1];
  return extension ? `test-${extension}` : "edit";
}
