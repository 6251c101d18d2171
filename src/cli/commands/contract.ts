import type { Command } from "commander";
import { addContractAttest } from "./contract-attest.ts";
import { addContractCoverage } from "./contract-coverage.ts";
import { addContractDraft } from "./contract-draft.ts";
import { addContractReady } from "./contract-ready.ts";
import { addContractRestore } from "./contract-restore.ts";
import { addContractValidate } from "./contract-validate.ts";
import { addContractVerifyAttest } from "./contract-verify-attest.ts";

export function addContract(program: Command): void {
  const contract = program.command("contract").description("draft, attest and measure an acceptance contract");
  addContractDraft(contract);
  addContractValidate(contract);
  addContractAttest(contract);
  addContractVerifyAttest(contract);
  addContractRestore(contract);
  addContractReady(contract);
  addContractCoverage(contract);
}
