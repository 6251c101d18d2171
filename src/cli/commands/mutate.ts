import { type Command, InvalidArgumentError, Option } from "commander";
import { mutationText } from "../../report/probe-text.ts";
import { mutateChange, mutateTargets } from "../../verify/probes/mutation/mutate.ts";
import { count, numberBetween } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { type ProbeOptions, probedChange, probeSetting, probeTarget } from "../probe-options.ts";
import { withProgress } from "../progress.ts";

/** A line for this many mutants keeps a CI job alive without filling its log. */
const LOGGED_EVERY = 25;

interface MutateOptions extends ProbeOptions {
  minScore?: number;
  timeout?: number;
  budget?: number;
  workers?: number;
  shard?: { index: number; count: number };
}

export function addMutate(program: Command): void {
  const command = program
    .command("mutate")
    .description("put small faults into a copy of the code, and see whether the tests notice")
    .option("--file <path>", "the file to mutate (default: the changed lines)")
    .option("--function <name>", "only this function, method or class of the file")
    .addOption(new Option("--base <rev>", "take the lines changed since this revision").conflicts("file"))
    .option("--test-command <command>", "the command that runs the tests (default: the test verifiers)")
    .option("--min-score <percent>", "fail when fewer of the mutants are killed", numberBetween(0, 100))
    .option("--timeout <seconds>", "the limit for one mutant (default: twice a green run, plus 4)", numberBetween(0.1))
    .option("--budget <seconds>", "the limit for all mutants (default: 600)", numberBetween(0.1))
    .option("--workers <count>", "run this many at once, if the tests share no port or database", count)
    .option("--shard <i/n>", "run the i-th of n shares of the mutants", parseShard);
  withAction(command, mutate);
}

async function mutate(options: MutateOptions): Promise<Outcome> {
  const setting = probeSetting(options);
  const { minScore, timeout: timeoutSeconds, budget: budgetSeconds, workers, shard } = options;
  const limits = { minScore, timeoutSeconds, budgetSeconds, workers };
  const target = probeTarget(setting.repo, options);
  const report = await withProgress((show) => {
    show("running the tests without a mutant");
    const onProgress = (done: number, total: number): void => {
      show(`mutant ${done} of ${total}`);
      if (!process.stderr.isTTY && done % LOGGED_EVERY === 0) process.stderr.write(`mutant ${done} of ${total}\n`);
    };
    const request = { ...setting, limits, shard, onProgress };
    return target ? mutateTargets(request, [target]) : mutateChange(request, probedChange(setting.repo, options));
  });
  const hasFailed = report.targets.some(({ verdict, holds }) => verdict && !holds);
  return { exitCode: report.holds ? 0 : hasFailed ? 1 : 2, text: mutationText(report), json: report };
}

function parseShard(value: string): MutateOptions["shard"] {
  const [index = 0, shards = 0] = /^\d+\/\d+$/.test(value) ? value.split("/").map(Number) : [];
  if (index >= 1 && index <= shards) return { index, count: shards };
  throw new InvalidArgumentError("Write i/n with i from 1 to n, such as 2/4.");
}
