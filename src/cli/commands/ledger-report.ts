import type { Command } from "commander";
import { runReport, runReportMarkdown } from "../../report/run-report.ts";
import { readApprovals } from "../../state/approvals.ts";
import { readLedger } from "../../workflow/ledger/ledger.ts";
import { summarizeRun } from "../../workflow/ledger/ledger-summary.ts";
import { requireRun } from "../current-run.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addLedgerReport(ledger: Command): void {
  withAction(
    ledger.command("report").description("print the current or last run as Markdown for a pull request"),
    report,
  );
}

function report(): Outcome {
  const { repo, run } = requireRun({ isOpen: false });
  const json = runReport(summarizeRun(run, readLedger(repo, run)), readApprovals(repo));
  return { exitCode: 0, text: runReportMarkdown(json), json };
}
