import { messageOf } from "../core/errors.ts";
import { joinTexts, mergeVerdicts, type Verdict } from "../core/verdict.ts";
import { configIn } from "../gates/baseline-config.ts";
import type { Repo } from "../repo/locate.ts";
import { CorruptState } from "../repo/state.ts";
import { workingTree } from "../repo/trees.ts";
import { Visit } from "./context.ts";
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
  const verdicts: Verdict[] = [];
  const queue = event.type === "command" ? repos.slice(0, 1) : [...repos];
  for (const repo of queue) {
    const visit = new Visit(repo, event);
    verdicts.push(withNotices(visit, await decideSafely(visit)));
    queue.push(...submodulesFor(visit).filter(({ root }) => !queue.some((other) => other.root === root)));
  }
  return mergeVerdicts(verdicts);
}

async function decideSafely(visit: Visit): Promise<Verdict> {
  for (let recoveries = 0; ; recoveries++) {
    try {
      return await decide(visit);
    } catch (error) {
      if (!(error instanceof CorruptState) || recoveries === MAX_RECOVERIES) {
        const unchecked = UNCHECKED[visit.event.type] ?? "Until that is mended, changes may go unchecked.";
        visit.faults.add(`${messageOf(error).replace(/\.?$/, ".")} ${unchecked}`);
        return {};
      }
      visit.hasLostState = true;
      visit.notices.add(error.message);
    }
  }
}

async function decide(visit: Visit): Promise<Verdict> {
  const { event } = visit;
  switch (event.type) {
    case "before-tool":
      return (await import("./before-tool.ts")).beforeTool(visit, event);
    case "after-tool":
      return (await import("./after-tool.ts")).afterTool(visit, event);
    case "prompt":
      return (await import("./prompt.ts")).onPrompt(visit, event);
    case "command":
      return (await import("./person-command.ts")).onCommand(visit, event);
    case "stop":
      return (await import("./stop/stop.ts")).onStop(visit, event);
    case "settings-change":
      return (await import("./settings-change.ts")).onSettingsChange(visit, event);
    case "session-start":
      return (await import("./session.ts")).onSessionStart(visit);
    case "session-end":
      return (await import("./session.ts")).onSessionEnd(visit, event);
    default:
      return (await import("./session.ts")).onSubagent(visit, event);
  }
}

function withNotices(visit: Visit, verdict: Verdict): Verdict {
  const { event, notices, faults } = visit;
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
  const refuses = event.type === "before-tool" && faults.size > 0 && isStrict(visit);
  return mergeVerdicts([
    verdict,
    refuses ? { block: `${text} Strict mode refuses it.`, tellUser: text } : { tellAgent: text, tellUser: text },
  ]);
}

function isStrict(visit: Visit): boolean {
  try {
    return (visit.config ?? configIn(workingTree(visit.repo), visit.judgeOptions("edit"))).mode === "strict";
  } catch {
    return false;
  }
}
