import type { Command } from "commander";
import { plural } from "../../core/text.ts";
import { contractWarnings } from "../../workflow/contract/warnings.ts";
import { type FileOption, withContract, withFileOption } from "../contract-file.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addContractValidate(contract: Command): void {
  const command = contract.command("validate").description("check a contract's form, its dependencies and its PRD");
  withAction(withFileOption(command), validate);
}

function validate(options: FileOption): Promise<Outcome> {
  return withContract(options, (contract, { workspace, path }, text) => {
    const warnings = contractWarnings(workspace, path, text, contract);
    const summary = `${path} is valid: ${plural(contract.items.length, "criterion", "criteria")}.`;
    return {
      exitCode: 0,
      text: [...warnings.map((warning) => `warning: ${warning}`), summary].join("\n"),
      json: { valid: true, items: contract.items.length, errors: [], warnings },
    };
  });
}
