import { UserError } from "../core/errors.ts";
import type { Verdict } from "../core/verdict.ts";
import { approvedText } from "../report/refusal-text.ts";
import { setPaused } from "../state/pause.ts";
import { approve } from "./approval.ts";
import type { HookContext } from "./context.ts";
import type { CommandEvent } from "./events.ts";

/** Carries out what a person typed in the client, and tells both them and the agent. */
export async function onCommand(hook: HookContext, event: CommandEvent): Promise<Verdict> {
  const { name, args, isFromPerson } = event;
  if (!isFromPerson) {
    return {
      block: `truegreen: only a person can ${name}, and nobody attends this session. Run "truegreen ${name}" in your own terminal.`,
    };
  }
  if (name !== "approve") {
    setPaused(hook.repo, name === "pause");
    return tellBoth(
      name === "pause"
        ? "truegreen: the verifiers are paused. The gates still judge edits."
        : "truegreen: the verifiers are on again.",
    );
  }
  try {
    return tellBoth(approvedText(await approve(hook.repo, args, "in the client")));
  } catch (error) {
    if (error instanceof UserError) return tellBoth(`truegreen: nothing was approved. ${error.message}`);
    throw error;
  }
}

function tellBoth(text: string): Verdict {
  return { tellUser: text, tellAgent: text };
}
