import type { Command } from "commander";
import { addLedgerAdd } from "./ledger-add.ts";
import { addLedgerEnd } from "./ledger-end.ts";
import { addLedgerInit } from "./ledger-init.ts";
import { addLedgerReport } from "./ledger-report.ts";
import { addLedgerStallCheck } from "./ledger-stall-check.ts";

export function addLedger(program: Command): void {
  const ledger = program.command("ledger").description("declare a run, record its steps and report on it");
  addLedgerInit(ledger);
  addLedgerAdd(ledger);
  addLedgerStallCheck(ledger);
  addLedgerReport(ledger);
  addLedgerEnd(ledger);
}
