import type { Command } from "commander";
import { isAgentCaller } from "../../core/caller.ts";
import { oneLine } from "../../core/text.ts";
import { attestContract } from "../../workflow/contract/attest.ts";
import { contractWarnings } from "../../workflow/contract/warnings.ts";
import { type FileOption, withContract, withFileOption } from "../contract-file.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addContractAttest(contract: Command): void {
  const command = contract
    .command("attest")
    .description("seal the criteria, their verifiers and the files that define them; again only as a person");
  withAction(withFileOption(command), attest);
}

function attest(options: FileOption): Promise<Outcome> {
  return withContract(options, (contract, file, text) => {
    const attesting = attestContract(file, contract, !isAgentCaller());
    const { changes } = attesting;
    const listed = changes.map((change) => `  ${oneLine(change, 400)}`);
    if (attesting.outcome === "refused") {
      const { reason } = attesting;
      const lines = [`${file.path} was not attested. ${reason}`, ...listed];
      return { exitCode: 1, text: lines.join("\n"), json: { attested: false, reason, changes } };
    }
    const { hash, files = {} } = attesting.attestation;
    const sealed = Object.keys(files);
    const warnings = contractWarnings(file.workspace, file.path, text, contract);
    const lines = [
      ...warnings.map((warning) => `warning: ${warning}`),
      ...(listed.length > 0 ? ["Since the last attestation:", ...listed] : []),
      `${file.path} ${attesting.outcome === "attested" ? "is" : "was already"} attested: ${hash}`,
      ...(sealed.length > 0 ? [`Sealed with it, so leave these as they are: ${sealed.join(", ")}`] : []),
    ];
    return { exitCode: 0, text: lines.join("\n"), json: { attested: true, hash, sealed, changes, warnings } };
  });
}
