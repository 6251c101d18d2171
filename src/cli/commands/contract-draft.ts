import type { Command } from "commander";
import { isAgentCaller } from "../../core/caller.ts";
import { UserError } from "../../core/errors.ts";
import { oneLine, plural } from "../../core/text.ts";
import { draftCriteria } from "../../workflow/contract/draft.ts";
import { editContract } from "../../workflow/contract/edit.ts";
import { parseContract } from "../../workflow/contract/parse.ts";
import { requirementsIn } from "../../workflow/contract/prd.ts";
import { bytesIn, nameIn, requireText } from "../../workflow/contract/workspace.ts";
import { type FileOption, locateContract, withFileOption } from "../contract-file.ts";
import { type Outcome, withAction } from "../outcome.ts";

interface DraftOptions extends FileOption {
  prd: string;
  verifier?: string;
}

export function addContractDraft(contract: Command): void {
  const command = contract
    .command("draft")
    .description("write a criterion for each requirement of a PRD that has none yet")
    .requiredOption("--prd <path>", "the PRD, in Markdown")
    .option("--verifier <command>", "the verifier of every new criterion (default: none, to be filled in)");
  withAction(withFileOption(command), draft);
}

function draft(options: DraftOptions): Outcome {
  const { workspace, path } = locateContract(options);
  const prd = nameIn(workspace, options.prd);
  const requirements = requirementsIn(prd, requireText(workspace, prd, "PRD"));
  const existing = bytesIn(workspace, path) && parseContract(path, requireText(workspace, path, "contract"));
  if (existing?.prd && existing.prd !== prd)
    throw new UserError(`${path} is for ${existing.prd}. Name a new file with --file.`);
  if (existing?.attestation?.hash && isAgentCaller()) {
    const reason = `${path} is attested, so only a person can add to it. For a new task, name a new file with --file.`;
    return { exitCode: 1, text: reason, json: { file: path, added: [], reason } };
  }
  const added = draftCriteria(requirements, existing?.items ?? [], options.verifier);
  editContract(workspace, path, [
    [["version"], "1"],
    [["prd"], prd],
    ...(existing ? added.map((criterion): [(string | number)[], unknown] => [["items", -1], criterion]) : []),
    ...(existing ? [] : [[["items"], added] as [string[], unknown]]),
  ]);
  const lines = [
    ...requirements.map(({ id, text }) => `${id}  ${oneLine(text, 100)}`),
    `${prd} states ${plural(requirements.length, "requirement")}; ${path} has ${plural(added.length, "new criterion", "new criteria")}.`,
    "Check that none was missed. Give each criterion its own verifier and targets, write the tests, then attest.",
  ];
  return {
    exitCode: 0,
    text: lines.join("\n"),
    json: { file: path, prd, requirements, added: added.map(({ id }) => id) },
  };
}
