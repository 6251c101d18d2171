import type { Finding } from "../core/finding.ts";
import type { Change } from "../core/tree.ts";
import { configIn } from "../gates/baseline-config.ts";
import type { PolicyContext } from "../policy/apply.ts";
import { NO_ACTIVITY } from "../repo/baseline/activity.ts";
import { readFindings } from "../state/findings.ts";
import { otherLiveTurns } from "../state/turns.ts";
import type { HookContext } from "./context.ts";

/** Applies what the hooks know of the turn to the gates' findings. What still blocks then is refused or held. */
export async function ruleOnChange(
  hook: HookContext,
  turn: { readonly id: string } | undefined,
  findings: readonly Finding[],
  change: Change,
  moment: PolicyContext["moment"] = "stop",
): Promise<Finding[]> {
  if (!findings.some(({ gate }) => gate === "anticheat")) return [...findings];
  const options = hook.judgeOptions(moment);
  const config = hook.config ?? (await configIn(change.before, options));
  const isStrictForRun =
    options.mode && (await configIn(change.before, { ...options, mode: undefined })).mode === "standard";
  const mode = isStrictForRun ? "declared-run" : config.mode;
  const { applyTable } = await import("../policy/apply.ts");
  return applyTable(findings, { repo: hook.repo, config, mode, turnId: turn?.id ?? "", change, moment });
}

/** Shows the user what was let through in a turn that ended before Stop could judge it. */
export async function tellOfUncheckedFindings(hook: HookContext): Promise<void> {
  const atWork = otherLiveTurns(hook.readActivity() ?? NO_ACTIVITY, hook.event.sessionId).map(({ id }) => id);
  const unchecked = readFindings(hook.repo).flatMap(({ finding, status, turnId = "" }) =>
    status === "deferred" && !atWork.includes(turnId) ? [finding] : [],
  );
  if (unchecked.length === 0) return;
  const { summaryOf } = await import("../report/refusal-text.ts");
  hook.userNotices.add(`let through earlier, and the next Stop checks it: ${summaryOf(unchecked)}`);
}
