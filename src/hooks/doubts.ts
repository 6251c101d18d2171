import { type Finding, isBlocking } from "../core/finding.ts";
import { oneLine, plural } from "../core/text.ts";
import { changeOver } from "../core/tree.ts";
import { judgeUnderBaselineConfig } from "../gates/baseline-config.ts";
import type { HookContext } from "./context.ts";

const MAX_SHOWN = 3;

/**
 * A change that lands while the agent is at work but none of its tools runs is taken for the user's. It could also be
 * a write that the client did not report, so the user hears of each one that the agent would not have got away with.
 */
export async function tellOfDoubts(hook: HookContext): Promise<void> {
  const findings: Finding[] = [...hook.findingsInDoubt];
  for (const { before, after, paths } of hook.takenForUsers) {
    const judgement = await judgeUnderBaselineConfig(changeOver(before, after, paths), hook.judgeOptions("tool"));
    findings.push(...judgement.findings);
  }
  const serious = findings.filter(isBlocking);
  if (serious.length === 0) return;
  const shown = serious.slice(0, MAX_SHOWN).map(({ path, line, message }) => oneLine(`${path}:${line} ${message}`));
  const more = serious.length > MAX_SHOWN ? [plural(serious.length - MAX_SHOWN, "more finding")] : [];
  hook.userNotices.add(
    `taken for your own edit, as no tool of the agent's was running: ${[...shown, ...more].join("; ")}. If it was not you, undo it: it is not checked again.`,
  );
}
