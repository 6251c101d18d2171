import { resolve } from "node:path";
import { loadConfig } from "../core/config/load.ts";
import type { Verifier } from "../core/config/verifiers.ts";
import { currentChange } from "../repo/baseline/current.ts";
import { requireRepo } from "../repo/locate.ts";
import { runVerifier, type VerifierRun } from "../verify/run/run-verifier.ts";
import { type ContractCheck, checkContract } from "../workflow/contract/check.ts";
import type { ContractFile } from "./contract-file.ts";

/** Runs the verifiers of one contract, as the aggregate gate does. */
export async function measureContract({ workspace, path, run }: ContractFile, prd?: string): Promise<ContractCheck> {
  const repo = requireRepo(workspace.root);
  const change = currentChange(repo);
  const config = loadConfig(change.after);
  const measure = (verifier: Verifier): Promise<VerifierRun> => runVerifier(verifier, { root: repo.root, config });
  const file = resolve(repo.root, path);
  return (await checkContract({ repo, config, change, file, prd, run, measure })) as ContractCheck;
}
