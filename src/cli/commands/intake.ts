import type { Command } from "commander";
import { loadConfig } from "../../core/config/load.ts";
import { oneLine } from "../../core/text.ts";
import { requireRepo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { takeIn } from "../../workflow/context/intake.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { nonBlank, repeated } from "../task-options.ts";

export function addIntake(program: Command): void {
  const command = program
    .command("intake")
    .description("say whether a task is clear and has a verifier that can judge it; runs nothing")
    .argument("<task>", "the task in the user's words, quoted", nonBlank)
    .option("--verify <command>", "judge by this command instead of the project's (repeatable)", repeated);
  withAction(command, intake);
}

async function intake({ verify = [] }: { verify?: string[] }, task: string): Promise<Outcome> {
  const repo = requireRepo();
  const request = { task, commands: verify };
  const result = await takeIn(repo, loadConfig(workingTree(repo)), request);
  const list = (label: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${label}: ${oneLine(items.join(", "), 400)}`] : [];
  const verifiers = result.verifiers.map(
    ({ run, source, isObjective }) => `${run} (${isObjective ? source : "checks nothing"})`,
  );
  const lines = [
    `${result.route}: ${result.reason}`,
    ...list("Verifiers", verifiers),
    ...list("Named", result.named),
    ...list("Likely files", result.likelyFiles),
    `Next: ${result.next}`,
  ];
  return { exitCode: result.isReady ? 0 : 1, text: lines.join("\n"), json: result };
}
