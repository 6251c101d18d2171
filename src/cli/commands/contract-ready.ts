import type { Command } from "commander";
import { oneLine } from "../../core/text.ts";
import { type Frontier, frontierOf } from "../../workflow/contract/ready.ts";
import { type FileOption, withContract, withFileOption } from "../contract-file.ts";
import { measureContract } from "../contract-measure.ts";
import { type Outcome, withAction } from "../outcome.ts";

interface ReadyOptions extends FileOption {
  measure?: boolean;
  progress: boolean;
}

export function addContractReady(contract: Command): void {
  const command = contract
    .command("ready")
    .description("list the criteria to work on next, in dependency order, and the human gates")
    .option("--measure", "run the verifiers instead of reading each status from the file")
    .option("--no-progress", "the run has stalled: exit 1 if ungated work remains and none of it is ready");
  withAction(withFileOption(command), ready);
}

function ready(options: ReadyOptions): Promise<Outcome> {
  return withContract(options, async ({ items }, file) => {
    const check = options.measure ? await measureContract(file) : undefined;
    const green = new Set((check?.criteria ?? items).filter(({ status }) => status === "green").map(({ id }) => id));
    const frontier = frontierOf(items, ({ id }) => green.has(id));
    const problems = check?.problems ?? [];
    const isStuck = !options.progress && frontier.blocked.length > 0 && frontier.ready.length === 0;
    const lines = [...problems.map(({ message }) => message), ...frontierLines(frontier, check !== undefined)];
    return {
      exitCode: isStuck ? 1 : 0,
      text: lines.join("\n"),
      json: { ...frontier, measured: check !== undefined, problems },
    };
  });
}

function frontierLines(
  { all_green, ready, blocked, gates, may_pause, order }: Frontier,
  isMeasured: boolean,
): string[] {
  if (order.length === 0) return ["The contract has no criterion."];
  if (all_green)
    return [isMeasured ? "Every criterion is green." : 'Every status says green. "--measure" runs the verifiers.'];
  return [
    ...ready.map((id) => `ready    ${id}`),
    ...blocked.map(({ id, waiting_on }) => `blocked  ${id}, waiting on ${waiting_on.join(", ")}`),
    ...gates.map(({ id, kind, question }) => `gate     ${id} (${kind}): ${oneLine(question, 400)}`),
    may_pause ? "Only human gates are left: stop and ask the user." : "Go on with what is ready; do not pause yet.",
  ];
}
