import { messageOf } from "../core/errors.ts";
import { joinTexts, mergeVerdicts, type Verdict } from "../core/verdict.ts";
import { configIn } from "../gates/baseline-config.ts";
import type { Repo } from "../repo/locate.ts";
import { CorruptState } from "../repo/state.ts";
import { workingTree } from "../repo/trees.ts";
import { HookContext } from "./context.ts";
import type { HookEvent } from "./events.ts";
import { submodulesFor } from "./places.ts";

const UNCHECKED: Partial<Record<HookEvent["type"], string>> = {
  "before-tool": "This tool call went unchecked.",
  "after-tool": "What this tool call changed went unchecked.",
  stop: "NOT VERIFIED: the change went unchecked and no verifier ran.",
};
const MAX_RECOVERIES = 3;

/** The verdict on an event in each repository that it concerns. It never throws: a client takes a crash for a pass. */
export async function dispatch(event: HookEvent, repos: readonly Repo[]): Promise<Verdict> {
  const startedAt = Date.now();
  const verdicts: Verdict[] = [];
  const queue = event.type === "command" ? repos.slice(0, 1) : [...repos];
  for (const repo of queue) {
    const hook = new HookContext(repo, event, startedAt);
    verdicts.push(withNotices(hook, await decideSafely(hook)));
    queue.push(...submodulesFor(hook).filter(({ root }) => !queue.some((other) => other.root === root)));
  }
  return mergeVerdicts(verdicts);
}

async function decideSafely(hook: HookContext): Promise<Verdict> {
  for (let recoveries = 0; ; recoveries++) {
    try {
      return await decide(hook);
    } catch (error) {
      if (!(error instanceof CorruptState) || recoveries === MAX_RECOVERIES) {
        const unchecked = UNCHECKED[hook.event.type] ?? "Until that is mended, changes may go unchecked.";
        hook.faults.add(`${messageOf(error).replace(/\.?$/, ".")} ${unchecked}`);
        return {};
      }
      hook.hasLostState = true;
      hook.notices.add(error.message);
    }
  }
}

async function decide(hook: HookContext): Promise<Verdict> {
  const { event } = hook;
  switch (event.type) {
    case "before-tool":
      return (await import("./before-tool.ts")).beforeTool(hook, event);
    case "after-tool":
      return (await import("./after-tool.ts")).afterTool(hook, event);
    case "prompt":
      return (await import("./prompt.ts")).onPrompt(hook, event);
    case "command":
      return (await import("./person-command.ts")).onCommand(hook, event);
    case "stop":
      return (await import("./stop/stop.ts")).onStop(hook, event);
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

function withNotices(hook: HookContext, verdict: Verdict): Verdict {
  const { event, notices, faults } = hook;
  const text = joinTexts([...notices, ...faults].map((line) => `truegreen: ${line}`));
  if (!text) return verdict;
  if (event.type === "stop") {
    // A headless client prints only the agent's words. The client's own flag keeps this to one block.
    const block =
      verdict.block || (!event.isRepeat && faults.size > 0)
        ? joinTexts([verdict.block, `${text}\nTell the user this.`])
        : undefined;
    return { block, tellUser: joinTexts([text, verdict.tellUser]) };
  }
  const refuses = event.type === "before-tool" && faults.size > 0 && isStrict(hook);
  return mergeVerdicts([
    verdict,
    refuses ? { block: `${text} Strict mode refuses it.`, tellUser: text } : { tellAgent: text, tellUser: text },
  ]);
}

function isStrict(hook: HookContext): boolean {
  try {
    return (hook.config ?? configIn(workingTree(hook.repo), hook.judgeOptions("edit"))).mode === "strict";
  } catch {
    return false;
  }
}
