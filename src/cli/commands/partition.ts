import type { Command } from "commander";
import { loadConfig } from "../../core/config/load.ts";
import { UserError } from "../../core/errors.ts";
import { oneLine, plural } from "../../core/text.ts";
import { currentChange } from "../../repo/baseline/current.ts";
import { requireRepo } from "../../repo/locate.ts";
import { declaredRun } from "../../state/declared-run.ts";
import { locateFile, requireText } from "../../workflow/contract/workspace.ts";
import { verifiersOf } from "../../workflow/ledger/declared-run-targets.ts";
import { type Partition, parseDependencies, partitionOf } from "../../workflow/partition/partition.ts";
import { mergeUnits } from "../../workflow/partition/unit-merge.ts";
import { startUnits } from "../../workflow/partition/unit-worktrees.ts";
import { parseUnits, type Unit } from "../../workflow/partition/units.ts";
import { type Outcome, withAction } from "../outcome.ts";

interface PartitionOptions {
  units: string;
  contract?: string;
  dir?: string;
  verify?: string;
}

export function addPartition(program: Command): void {
  const partition = program
    .command("partition")
    .description("split work into units that can run in parallel, and merge them");
  const subcommand = (name: string, description: string): Command =>
    partition
      .command(name, { isDefault: name === "check" })
      .description(description)
      .requiredOption("--units <path>", "the units file")
      .option("--contract <path>", "a contract whose dependencies must not cross two units");
  withAction(subcommand("check", "say whether the units are independent (the default)"), (options: PartitionOptions) =>
    verdictOf(readPartition(options).partition),
  );
  const starting = subcommand("start", "give each unit a worktree of its own");
  withAction(starting.option("--dir <path>", "where the worktrees go (default: beside the repository)"), start);
  const merging = subcommand("merge", "merge the units one at a time, and verify the whole tree after each")
    .argument("[unit...]", "the units to merge (default: all that have a worktree)")
    .option("--verify <command>", "a verifier to run beside the config's and the run's");
  withAction(merging, merge);
}

async function start(options: PartitionOptions): Promise<Outcome> {
  const { units, partition } = readPartition(options);
  if (!partition.parallelizable) return verdictOf(partition);
  const worktrees = await startUnits(requireRepo(), units, options.dir);
  const lines = [
    ...worktrees.map(({ id, folder }) => `${id}  ${folder}`),
    'Work on each unit in its own folder and within its paths. Then run "truegreen partition merge" here.',
  ];
  return { exitCode: 0, text: lines.join("\n"), json: { ...partition, worktrees } };
}

async function merge(options: PartitionOptions, names: string[]): Promise<Outcome> {
  const { units, partition } = readPartition(options);
  if (!partition.parallelizable) return verdictOf(partition);
  const unknown = names.find((name) => !partition.units.includes(name));
  if (unknown) throw new UserError(`There is no unit "${unknown}". The units are ${partition.units.join(", ")}.`);
  const repo = requireRepo();
  const config = loadConfig(currentChange(repo).before);
  const commands = [...(declaredRun(repo)?.commands ?? []), ...(options.verify ? [options.verify] : [])];
  const verifiers = verifiersOf({ commands }, config);
  if (verifiers.length === 0)
    throw new UserError('There is no verifier. Give one with --verify, or run "truegreen init".');
  const chosen = units.filter(({ id }) => names.length === 0 || names.includes(id));
  const { merges, reds } = await mergeUnits(repo, chosen, { config, verifiers });
  if (merges.length === 0)
    throw new UserError('No unit has a worktree to merge. "truegreen partition start" makes them.');
  const lines = [
    ...merges.map(({ id, paths, reason }) =>
      reason
        ? `${id} was not merged, and keeps its worktree: ${reason}.`
        : `${id} is merged: ${plural(paths.length, "file")}.`,
    ),
    reds.length === 0 ? "The whole tree is green." : `The whole tree has ${plural(reds.length, "red")}:`,
    ...reds.slice(0, 10).map((red) => `  ${oneLine(red)}`),
  ];
  const holds = reds.length === 0 && merges.every(({ isMerged }) => isMerged);
  return { exitCode: holds ? 0 : 1, text: lines.join("\n"), json: { merges, reds } };
}

function readPartition(options: PartitionOptions): { units: Unit[]; partition: Partition } {
  const read = (typed: string, what: string): [name: string, text: string] => {
    const { workspace, path } = locateFile(typed);
    return [path, requireText(workspace, path, what)];
  };
  const dependencies = options.contract ? parseDependencies(...read(options.contract, "contract")) : undefined;
  const units = parseUnits(...read(options.units, "units file"), dependencies && [...dependencies.keys()]);
  return { units, partition: partitionOf(units, dependencies) };
}

function verdictOf(partition: Partition): Outcome {
  const conflicts = partition.conflicts.map(
    ({ between, on }) => `${between.join(" and ")} conflict on ${oneLine(on, 300)}`,
  );
  return {
    exitCode: partition.parallelizable ? 0 : 1,
    text: [...conflicts, partition.reason].join("\n"),
    json: partition,
  };
}
