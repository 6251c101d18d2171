import type { Command } from "commander";
import { loadConfig } from "../../core/config/load.ts";
import { UserError } from "../../core/errors.ts";
import { oneLine, plural } from "../../core/text.ts";
import { type Repo, repoPath, requireRepo } from "../../repo/locate.ts";
import { WORK_FOLDER } from "../../repo/state.ts";
import { workingTree } from "../../repo/trees.ts";
import { columns } from "../../report/columns.ts";
import { PACK_FILE, packContext } from "../../workflow/context/context.ts";
import { count, numberBetween } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { nonBlank, repeated } from "../task-options.ts";

interface ContextOptions {
  verify?: string[];
  include?: string[];
  budget: number;
  limit: number;
  run: boolean;
}

export function addContext(program: Command): void {
  const command = program
    .command("context")
    .description("gather the failing tests, the code they reach, rules and commits into one file to read")
    .argument("<task>", "the task in the user's words, quoted", nonBlank)
    .option("--verify <command>", "run this command instead of the project's verifiers (repeatable)", repeated)
    .option("--include <file>", "put this file in whatever its score (repeatable)", repeated)
    .option(
      "--budget <tokens>",
      "the most that the pack may hold, at four characters a token",
      numberBetween(500),
      12_000,
    )
    .option("--limit <files>", "the most files to select", count, 12)
    .option("--no-run", "run no verifier, and select by the task's words alone");
  withAction(command, context);
}

async function context(
  { verify = [], include = [], budget, limit, run }: ContextOptions,
  task: string,
): Promise<Outcome> {
  const repo = requireRepo();
  const request = {
    task,
    commands: verify,
    include: include.map((typed) => textFile(repo, typed)),
    budget,
    limit,
    runsVerifiers: run,
  };
  const pack = await packContext(repo, loadConfig(workingTree(repo)), request);
  const file = `${WORK_FOLDER}/${PACK_FILE}`;
  const lines = [
    `Read ${file}: ${plural(pack.failures.length, "failure")}, ${plural(pack.files.length, "file")}, about ${pack.tokens} of ${budget} tokens.`,
    columns(pack.files.map(({ path, shown, reasons }) => [path, shown, reasons[0] ?? ""])),
    ...pack.unknowns.map((unknown) => oneLine(unknown, 300)),
  ];
  return { exitCode: 0, text: lines.filter(Boolean).join("\n"), json: { file, ...pack } };
}

function textFile(repo: Repo, typed: string): string {
  const path = repoPath(repo, typed);
  if (path && workingTree(repo).read(path) !== undefined) return path;
  throw new UserError(
    `--include ${typed} is no text file in this repository. Give a file's path from the current folder.`,
  );
}
