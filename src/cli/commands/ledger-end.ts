import type { Command } from "commander";
import { isAgentCaller } from "../../core/caller.ts";
import { oneLine } from "../../core/text.ts";
import { endDeclaredRun } from "../../workflow/ledger/run-events.ts";
import { requireRun } from "../current-run.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addLedgerEnd(ledger: Command): void {
  withAction(ledger.command("end").description("end the run unfinished; only a person can"), end);
}

async function end(): Promise<Outcome> {
  const { repo, run } = requireRun({ isOpen: true });
  if (isAgentCaller()) {
    const reason =
      "Only a person can end a run. Finish your turn, and Stop ends it once it measures a completion state. " +
      'If it should be dropped, ask the user to run "truegreen ledger end" in their own terminal.';
    return { exitCode: 1, text: reason, json: { ended: false, reason } };
  }
  await endDeclaredRun(repo, "ENDED_BY_PERSON");
  return { exitCode: 0, text: `Ended the run: ${oneLine(run.task)}`, json: { ended: true, state: "ENDED_BY_PERSON" } };
}
