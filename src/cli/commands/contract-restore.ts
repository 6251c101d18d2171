import { resolve } from "node:path";
import type { Command } from "commander";
import { UserError } from "../../core/errors.ts";
import { writeAtomic } from "../../repo/files.ts";
import { WORK_FOLDER, workPath } from "../../repo/state.ts";
import { departuresFrom, standingVersion } from "../../workflow/contract/standing.ts";
import { bytesIn } from "../../workflow/contract/workspace.ts";
import { type FileOption, locateContract, withFileOption } from "../contract-file.ts";
import { type Outcome, withAction } from "../outcome.ts";

const SET_ASIDE = "replaced-contract.json";

export function addContractRestore(contract: Command): void {
  const command = contract.command("restore").description("put the contract back as it was attested");
  withAction(withFileOption(command), restore);
}

function restore(options: FileOption): Outcome {
  const { workspace, path, history } = locateContract(options);
  const standing = workspace.repo && standingVersion(workspace, path, history);
  if (!workspace.repo || !standing) throw new UserError(`No attested version of ${path} is known here.`);
  const replaced = bytesIn(workspace, path);
  const isChanged = replaced !== undefined && replaced.toString() !== standing.text;
  if (isChanged) writeAtomic(workPath(workspace.repo, SET_ASIDE), replaced);
  writeAtomic(resolve(workspace.root, path), standing.text);
  const changes = departuresFrom(standing, workspace, standing.contract);
  const lines = [
    `${path} is as it was attested.${isChanged ? ` What it held is in ${WORK_FOLDER}/${SET_ASIDE}.` : ""}`,
    ...changes.map((change) => `Still to undo: ${change}.`),
  ];
  return { exitCode: changes.length > 0 ? 1 : 0, text: lines.join("\n"), json: { restored: path, changes } };
}
