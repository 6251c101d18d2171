import type { Command } from "commander";
import { isAgentCaller } from "../../core/caller.ts";
import { loadConfig } from "../../core/config/load.ts";
import { oneLine } from "../../core/text.ts";
import { requireRepo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { declaredRun } from "../../state/declared-run.ts";
import { declareRun } from "../../workflow/ledger/ledger-init.ts";
import { syncDeclaredRun } from "../../workflow/ledger/run-events.ts";
import { type Outcome, withAction } from "../outcome.ts";

interface InitOptions {
  task: string;
  verify?: string[];
  target?: string[];
  contract?: string;
  prd?: string;
}

export function addLedgerInit(ledger: Command): void {
  const command = ledger
    .command("init")
    .description("declare a run and measure its baseline; from then on Stop holds the agent to it")
    .requiredOption("--task <text>", "what the run has to deliver")
    .option(
      "--verify <command>",
      "a verifier to run beside the config's; may be repeated",
      (value, earlier: string[] = []) => [...earlier, value],
    )
    .option("--target <test...>", "the tests that must pass, by name, file or file::name (default: all)")
    .option("--contract <path>", "the acceptance contract, which need not exist yet")
    .option("--prd <path>", "a PRD whose every requirement the contract has to cover");
  withAction(command, init);
}

async function init({ task, verify = [], target = [], contract, prd }: InitOptions): Promise<Outcome> {
  const repo = requireRepo();
  const current = declaredRun(repo);
  if (current) {
    const reason =
      `A run is already under way: "${oneLine(current.task)}". ` +
      'It ends when Stop measures a completion state, or when a person runs "truegreen ledger end".';
    return { exitCode: 1, text: reason, json: { declared: false, reason } };
  }
  const declaration = { task, commands: verify, targets: target, contract, prd };
  const { run, unseen } = await declareRun(repo, loadConfig(workingTree(repo)), declaration);
  // No hook follows a person's command.
  const fault = isAgentCaller() ? undefined : await syncDeclaredRun(repo);
  const { redCount, reds } = run.baseline;
  const lines = [
    `Run declared: ${oneLine(run.task)}`,
    `Baseline: ${redCount} red.`,
    ...reds.slice(0, 10).map((red) => `  ${red}`),
    ...unseen.map((name) => `No test answers to the target "${oneLine(name)}" yet. It has to exist and pass.`),
    ...(run.contract ? [`Contract: ${run.contract.path}, which has to be attested and met.`] : []),
    ...(fault ? [fault] : []),
  ];
  const json = { declared: true, ...run, contract: run.contract?.path, prd: run.prd?.path, unseenTargets: unseen };
  return { exitCode: 0, text: lines.join("\n"), json };
}
