import { messageOf } from "../core/errors.ts";
import { oneLine, plural } from "../core/text.ts";
import { joinTexts, mergeVerdicts, type Verdict } from "../core/verdict.ts";
import { limitGitTime } from "../repo/git.ts";
import { CorruptState } from "../repo/state.ts";
import { workingTree } from "../repo/trees.ts";
import { HookContext } from "./context.ts";
import type { HookEvent } from "./events.ts";
import { type Place, submodulesFor } from "./places.ts";

const UNCHECKED: Partial<Record<HookEvent["type"], string>> = {
  "before-tool": "This tool call went unchecked.",
  "after-tool": "What this tool call changed went unchecked.",
  stop: "NOT VERIFIED: the change went unchecked and no verifier ran.",
};
const MAX_RECOVERIES = 3;
/** Git may hang on a dead network disk or in a filter, and the hook must still answer before the client gives up. */
const GIT_LIMIT_MS = 50_000;

type Decide = (hook: HookContext) => Promise<Verdict> | Verdict;

/** The verdict on an event in each repository that it concerns. It never throws: a client takes a crash for a pass. */
export async function decideEverywhere(
  event: HookEvent,
  places: readonly Place[],
  startedAt: number,
  decide: Decide,
): Promise<Verdict> {
  // Stop has a supervisor for that.
  if (event.type !== "stop") limitGitTime(startedAt + GIT_LIMIT_MS);
  const verdicts: Verdict[] = [];
  const queue = event.type === "command" ? places.slice(0, 1) : [...places];
  for (const repo of queue) {
    const hook = new HookContext(repo, event, startedAt);
    verdicts.push(await withNotices(hook, await decideSafely(hook, decide)));
    queue.push(
      ...submodulesFor(repo, event, hook.submodules).filter(({ root }) => !queue.some((other) => other.root === root)),
    );
  }
  return mergeVerdicts(verdicts);
}

async function decideSafely(hook: HookContext, decide: Decide): Promise<Verdict> {
  for (let recoveries = 0; ; recoveries++) {
    try {
      const verdict = await decide(hook);
      if (hook.findingsInDoubt.length > 0 || hook.takenForUsers.some(({ paths }) => paths.length > 0))
        await (await import("./doubts.ts")).tellOfDoubts(hook);
      return verdict;
    } catch (error) {
      if (!(error instanceof CorruptState) || recoveries === MAX_RECOVERIES) {
        const unchecked = UNCHECKED[hook.event.type] ?? "Until that is fixed, changes may go unchecked.";
        hook.faults.add(`${messageOf(error).replace(/\.?$/, ".")} ${unchecked}`);
        return {};
      }
      hook.hasLostState = true;
      hook.notices.add(error.message);
    }
  }
}

async function withNotices(hook: HookContext, verdict: Verdict): Promise<Verdict> {
  const { event, notices, faults, userNotices, deadline } = hook;
  // Stop's receipt names the files that were left.
  if (deadline.left.size > 0 && event.type !== "stop") faults.add(leftText([...deadline.left]));
  const linesOf = (...sets: Set<string>[]): string | undefined =>
    joinTexts(sets.flatMap((set) => [...set].map((line) => `truegreen: ${line}`)));
  const [text, forUser] = [linesOf(notices, faults), linesOf(userNotices)];
  if (event.type === "stop") {
    // A headless client prints only the agent's words. The client's own flag keeps this to one block.
    const isHeld = verdict.block || (!event.isRepeat && faults.size > 0);
    const block = isHeld ? joinTexts([verdict.block, text && `${text}\nTell the user this.`]) : undefined;
    return { block, tellUser: joinTexts([linesOf(faults), verdict.tellUser, linesOf(notices), forUser]) };
  }
  const refuses = event.type === "before-tool" && faults.size > 0 && (await isStrict(hook));
  const forAgent = refuses ? { block: `${text} Strict mode refuses it.` } : { tellAgent: text };
  return mergeVerdicts([verdict, { ...forAgent, tellUser: joinTexts([text, forUser]) }]);
}

function leftText(paths: readonly string[]): string {
  const names = paths.slice(0, 3).map((path) => oneLine(path));
  const list = [...names, ...(paths.length > names.length ? ["…"] : [])].join(", ");
  return `This hook ran out of time or memory, and left ${plural(paths.length, "file")} for the next one to judge: ${list}`;
}

async function isStrict(hook: HookContext): Promise<boolean> {
  const { configIn } = await import("../gates/baseline-config.ts");
  try {
    return (hook.config ?? (await configIn(workingTree(hook.repo), hook.judgeOptions("edit")))).mode === "strict";
  } catch {
    return false;
  }
}
