import { resolve } from "node:path";
import type { Command } from "commander";
import { loadConfig } from "../core/config/load.ts";
import { InvalidFile } from "../core/json-file.ts";
import { currentChange } from "../repo/baseline/current.ts";
import { findRepo } from "../repo/locate.ts";
import { workingTree } from "../repo/trees.ts";
import { type DeclaredRun, declaredRun } from "../state/declared-run.ts";
import { parseContract } from "../workflow/contract/parse.ts";
import { type Contract, DEFAULT_CONTRACT } from "../workflow/contract/schema.ts";
import type { History } from "../workflow/contract/standing.ts";
import { locateFile, requireText, type Workspace } from "../workflow/contract/workspace.ts";
import type { Outcome } from "./outcome.ts";

export interface FileOption {
  file?: string;
}

export interface ContractFile {
  readonly workspace: Workspace;
  readonly path: string;
  readonly history: History;
  /** The declared run, if this is its contract. */
  readonly run?: DeclaredRun;
}

export function withFileOption(command: Command): Command {
  return command.option("--file <path>", `the contract (default: the run's, the config's, or ${DEFAULT_CONTRACT})`);
}

export function locateContract({ file }: FileOption): ContractFile {
  const { workspace, path } = locateFile(file ?? usualContract());
  const { repo } = workspace;
  if (!repo) return { workspace, path, history: {} };
  const declared = declaredRun(repo);
  const run = declared?.contract?.path === path ? declared : undefined;
  return { workspace, path, run, history: { before: currentChange(repo).before, held: run?.contract?.held } };
}

/** Runs `work` on a valid contract. An invalid one does not hold, so it exits 1; broken JSON is bad input. */
export async function withContract(
  options: FileOption,
  work: (contract: Contract, file: ContractFile, text: string) => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  const file = locateContract(options);
  const text = requireText(file.workspace, file.path, "contract");
  let contract: Contract;
  try {
    contract = parseContract(file.path, text);
  } catch (error) {
    if (!(error instanceof InvalidFile)) throw error;
    return { exitCode: 1, text: error.faults.join("\n"), json: { valid: false, errors: error.faults } };
  }
  return work(contract, file, text);
}

function usualContract(): string {
  const repo = findRepo(process.cwd());
  if (!repo) return DEFAULT_CONTRACT;
  const path = declaredRun(repo)?.contract?.path ?? loadConfig(workingTree(repo)).contract ?? DEFAULT_CONTRACT;
  return resolve(repo.root, path.replaceAll("\\", "/"));
}
