import type { Command } from "commander";
import { UserError } from "../../core/errors.ts";
import { shellQuote } from "../../core/text.ts";
import { tampered } from "../../workflow/contract/problems.ts";
import { departuresFrom, standingVersion } from "../../workflow/contract/standing.ts";
import { type FileOption, withContract, withFileOption } from "../contract-file.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addContractVerifyAttest(contract: Command): void {
  const command = contract
    .command("verify-attest")
    .description("check that nothing sealed has changed since the attestation");
  withAction(withFileOption(command), verifyAttestation);
}

function verifyAttestation(options: FileOption): Promise<Outcome> {
  return withContract(options, (contract, { workspace, path, history }) => {
    const standing = standingVersion(workspace, path, history);
    if (!standing)
      throw new UserError(`${path} has no attestation. Run "truegreen contract attest --file ${shellQuote(path)}".`);
    const changes = departuresFrom(standing, workspace, contract);
    const json = { attested: true, match: changes.length === 0, hash: standing.attestation.hash, changes };
    if (json.match) return { exitCode: 0, text: `${path} matches its attestation.`, json };
    const { message, next } = tampered(path, changes);
    return { exitCode: 1, text: `${message}\n${next}`, json };
  });
}
