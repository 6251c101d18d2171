import type { Command } from "commander";
import { isAgentCaller } from "../../core/caller.ts";
import { approve } from "../../hooks/approval.ts";
import { requireRepo } from "../../repo/locate.ts";
import { approvedText } from "../../report/refusal-text.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addApprove(program: Command): void {
  const command = program
    .command("approve")
    .description("let findings through; only a person can")
    .argument("[ids...]", "ids of findings, or their first four characters; with none, those last put to you")
    .option("--all", "approve every finding that waits");
  withAction(command, run);
}

async function run({ all }: { all?: boolean }, ids: string[]): Promise<Outcome> {
  if (isAgentCaller()) {
    const error =
      "Only a person can approve, and this is an agent's shell. Ask the user to run it in a terminal of their own, or to type it in the client.";
    return { exitCode: 1, text: `truegreen: ${error}`, json: { approved: [], error } };
  }
  const approved = await approve(requireRepo(), all ? [...ids, "all"] : ids, "in a terminal");
  return { exitCode: 0, text: approvedText(approved), json: { approved } };
}
