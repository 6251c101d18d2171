import type { Verdict } from "../core/verdict.ts";
import { dialogText, escalationText, refusalText } from "../report/refusal-text.ts";
import { recordInJournal } from "../state/journal.ts";
import type { HookContext } from "./context.ts";
import type { ToolEvent } from "./events.ts";
import type { Ruling } from "./ruling.ts";

/** Records a ruling against a tool call, and words it. */
export function announceRuling(hook: HookContext, { host, tool }: ToolEvent, { outcome, findings }: Ruling): Verdict {
  hook.attempt("The finding is missing from the log.", () =>
    recordInJournal(hook.repo, outcome === "refuse" ? "refused" : "asked", findings),
  );
  const setting = {
    host,
    subject: tool.kind === "edit" ? "edit" : "command",
    isStrict: hook.config?.mode === "strict",
  } as const;
  if (outcome === "dialog") return { ask: dialogText(findings, setting) };
  return { block: outcome === "refuse" ? refusalText(findings, setting) : escalationText(findings, setting) };
}
