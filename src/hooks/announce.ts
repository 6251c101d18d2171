import { clientOf } from "../clients/registry.ts";
import type { Finding } from "../core/finding.ts";
import { isWaivable } from "../core/policy.ts";
import type { Verdict } from "../core/verdict.ts";
import { dialogText, escalationText, letThroughText, refusalText, type Setting } from "../report/refusal-text.ts";
import { findingsWith, readFindings, recordLetThrough, setStatus } from "../state/findings.ts";
import { recordInJournal } from "../state/journal.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";

export function settingOf({ config }: HookContext, { host, tool, type }: ToolEvent): Setting {
  const subject = type === "after-tool" ? "tool call" : tool.kind === "edit" ? "edit" : "command";
  return { subject, hasDialog: clientOf(host).canAsk && config?.mode !== "strict" };
}

/** Refuses a call, with the honest route. The same call again goes to the person, where they can allow it. */
export function refuseCall(
  hook: HookContext,
  event: ToolEvent,
  findings: readonly Finding[],
  turnId?: string,
): Verdict {
  const { repo } = hook;
  const setting = settingOf(hook, event);
  const refused = hook.attempt("Earlier refusals were not taken into account.", () =>
    findingsWith(repo, "refused", "asked"),
  );
  const isForPerson = findings.every(
    (finding) =>
      isWaivable(finding) &&
      (finding.level === "ask" || finding.gate === "anticheat") &&
      refused?.some(({ id }) => id === finding.id),
  );
  const status = isForPerson ? "asked" : "refused";
  const isDialog = isForPerson && setting.hasDialog;
  hook.attempt("The finding is missing from the log.", () => {
    setStatus(repo, findings, status, { turnId, toolId: isDialog ? event.tool.id : undefined });
    recordInJournal(repo, status, findings);
  });
  if (isDialog) return { ask: dialogText(findings, setting) };
  return { block: isForPerson ? escalationText(findings, setting) : refusalText(findings, setting) };
}

/** Records what goes through, and tells the agent and the user of each test once in a turn. */
export function letThrough(hook: HookContext, findings: readonly Finding[], turnId?: string): Verdict {
  const text = hook.attempt("What was let through is not recorded.", () => {
    const records = readFindings(hook.repo);
    const isTold = ({ path, test, ruling }: Finding): boolean =>
      test !== undefined &&
      records.some(
        ({ finding, status, ...record }) =>
          record.turnId === turnId && status === ruling && finding.path === path && finding.test === test,
      );
    return letThroughText(recordLetThrough(hook.repo, findings, turnId).filter((finding) => !isTold(finding)));
  });
  return hook.config?.mode === "observe" ? {} : { tellAgent: text, tellUser: text };
}
