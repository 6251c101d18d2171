import { resolve } from "node:path";
import { loadConfig } from "../../../src/core/config/load.ts";
import { workingChange } from "../../../src/repo/changes.ts";
import { declaredRun } from "../../../src/state/declared-run.ts";
import { runVerifier } from "../../../src/verify/run/run-verifier.ts";
import { checkContract } from "../../../src/workflow/contract/check.ts";
import type { Project } from "../../support/project.ts";

export const FILE = "acceptance-contract.json";

export function criterion(id: string, rest: object = {}) {
  const verifier = "sh check.sh";
  return {
    id,
    scenario: `Scenario ${id}`,
    check_type: "test",
    expect: "It holds",
    status: "todo",
    depends_on: [],
    verifier,
    ...rest,
  };
}

export function contractOf(items: object[], rest: object = {}) {
  return JSON.stringify({ version: "1", ...rest, items }, null, 2);
}

/** Changes the parsed contract in place, and writes it back. */
// biome-ignore lint/suspicious/noExplicitAny: tests bend the file in every way
export function rewrite(project: Project, change: (contract: any) => unknown) {
  const contract = JSON.parse(project.read(FILE));
  change(contract);
  project.write({ [FILE]: JSON.stringify(contract, null, 2) });
}

/** Measures the contract as the aggregate gate does, and notes the commands that ran. */
export async function measure({ repo }: Project, { named = true } = {}) {
  const change = workingChange(repo);
  const config = loadConfig(change.before);
  const commands: string[] = [];
  const check = await checkContract({
    repo,
    config,
    change,
    file: named ? resolve(repo.root, FILE) : undefined,
    run: declaredRun(repo),
    measure(verifier) {
      commands.push(verifier.run);
      return runVerifier(verifier, { root: repo.root, config });
    },
  });
  return { ...check, commands, kinds: check?.problems.map(({ kind }) => kind) };
}
