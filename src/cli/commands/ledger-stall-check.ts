import type { Command } from "commander";
import { progressOf } from "../../completion/run-progress.ts";
import { loadConfig } from "../../core/config/load.ts";
import { workingTree } from "../../repo/trees.ts";
import { readLedger } from "../../workflow/ledger/ledger.ts";
import { summarizeRun } from "../../workflow/ledger/ledger-summary.ts";
import { requireRun } from "../current-run.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addLedgerStallCheck(ledger: Command): void {
  withAction(
    ledger.command("stall-check").description("say whether the run is getting anywhere; exit 1 on a stall"),
    stallCheck,
  );
}

function stallCheck(): Outcome {
  const { repo, run } = requireRun({ isOpen: false });
  const progress = progressOf(summarizeRun(run, readLedger(repo, run)), loadConfig(workingTree(repo)).stop);
  const isStalled = progress.verdict === "STALL";
  const lines = [
    `${progress.verdict}: ${progress.reason}.`,
    ...(progress.redCounts.length > 0 ? [`Reds by round: ${progress.redCounts.slice(-12).join(" → ")}`] : []),
    ...(isStalled ? ["Stop changing code. Tell the user what you tried and what is still red."] : []),
  ];
  return { exitCode: isStalled ? 1 : 0, text: lines.join("\n"), json: progress };
}
