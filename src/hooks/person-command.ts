import { UserError } from "../core/errors.ts";
import type { Finding } from "../core/finding.ts";
import type { Verdict } from "../core/verdict.ts";
import { approvedText } from "../report/refusal-text.ts";
import { recordApprovals } from "../state/approvals.ts";
import { setPaused } from "../state/pause.ts";
import type { HookContext } from "./context.ts";
import type { CommandEvent, PromptEvent } from "./events.ts";

const CHANNEL = "in the client";

/** Carries out what a person typed in the client, and tells both them and the agent. */
export async function onCommand(hook: HookContext, event: CommandEvent): Promise<Verdict> {
  const { name, args, isFromPerson } = event;
  if (!isFromPerson) return { block: onlyPersonText(name) };
  if (name !== "approve") {
    setPaused(hook.repo, name === "pause");
    return tellBoth(
      name === "pause"
        ? "truegreen: the verifiers are paused. The gates still judge edits."
        : "truegreen: the verifiers are on again.",
    );
  }
  try {
    const { approve } = await import("./approval.ts");
    return tellBoth(approvedText(await approve(hook.repo, args, CHANNEL)));
  } catch (error) {
    if (error instanceof UserError) return tellBoth(`truegreen: nothing was approved. ${error.message}`);
    throw error;
  }
}

/** The prompt `approve`, given the findings that were last put to the user. */
export function onApproval({ repo }: HookContext, { canApprove }: PromptEvent, waiting: readonly Finding[]): Verdict {
  if (!canApprove) return tellBoth(onlyPersonText("approve"));
  recordApprovals(repo, waiting, CHANNEL);
  return tellBoth(approvedText(waiting));
}

function onlyPersonText(name: CommandEvent["name"]): string {
  return `truegreen: only a person can ${name}, and nothing shows that a person typed this. Run "truegreen ${name}" in your own terminal.`;
}

function tellBoth(text: string): Verdict {
  return { tellUser: text, tellAgent: text };
}
