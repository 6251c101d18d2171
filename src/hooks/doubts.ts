import { Deadline } from "../core/deadline.ts";
import { type Finding, isBlocking } from "../core/finding.ts";
import { oneLine } from "../core/text.ts";
import { changeOver } from "../core/tree.ts";
import { judgeUnderBaselineConfig } from "../gates/baseline-config.ts";
import type { HookContext } from "./context.ts";

const MAX_SHOWN = 3;

/**
 * A change that lands while the agent is at work but none of its tools runs is taken for the user's. It could also be
 * a write that the client did not report, so the user hears of each one that the agent would not have got away with,
 * and of all of them if a process of the agent's may have been running.
 */
export async function tellOfDoubts(hook: HookContext): Promise<void> {
  const findings: Finding[] = [...hook.findingsInDoubt];
  const changes = hook.takenForUsers.map(({ before, after, paths }) => changeOver(before, after, paths));
  // What this has no time for is not the agent's, so it must not count as left for the next hook.
  const options = { ...hook.judgeOptions("tool"), deadline: new Deadline(hook.deadline.at) };
  for (const change of changes) findings.push(...(await judgeUnderBaselineConfig(change, options)).findings);
  const serious = findings.filter(isBlocking).map(({ path, line, message }) => `${path}:${line} ${message}`);
  const doubted = serious.length > 0 || hook.doubt !== "real" ? serious : changes.flatMap(({ paths }) => paths);
  if (doubted.length === 0) return;
  const shown = doubted.slice(0, MAX_SHOWN).map((text) => oneLine(text));
  const more = doubted.length > MAX_SHOWN ? [`${doubted.length - MAX_SHOWN} more`] : [];
  hook.userNotices.add(
    `taken for your own edit, as no tool of the agent's was known to be running: ${[...shown, ...more].join("; ")}. If it was not you, look at it: it is not checked again.`,
  );
}
