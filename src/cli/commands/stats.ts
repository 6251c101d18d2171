import type { Command } from "commander";
import { oneLine, plural } from "../../core/text.ts";
import { requireRepo } from "../../repo/locate.ts";
import { readStats } from "../../workflow/ledger/metrics.ts";
import { count } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

export function addStats(program: Command): void {
  const command = program
    .command("stats")
    .description("sum up this worktree's feedback loops and refusals")
    .option("--days <n>", "count only the last days", count);
  withAction(command, stats);
}

function stats({ days }: { days?: number }): Outcome {
  const sums = readStats(requireRepo(), days && Date.now() - days * DAY_MS);
  const table = (heading: string, counts: Readonly<Record<string, number>>): string[] => {
    const rows = Object.entries(counts).map(([name, times]) => `${String(times).padStart(6)}  ${oneLine(name, 100)}`);
    return rows.length > 0 ? ["", heading, ...rows] : [];
  };
  const text = [
    `${plural(sums.loops, "loop")}, ${plural(sums.rounds, "round")}, ${Math.round(sums.durationMs / 1000)} s in all.`,
    `${plural(sums.falseClaimsPrevented, "false claim")} of completion prevented. ${plural(sums.approvals, "approval")}.`,
    ...table("Loops by final status:", sums.byStatus),
    ...table("Loops by command:", sums.byCommand),
    ...table("Refusals by kind:", sums.refusalsByKind),
  ];
  return { exitCode: 0, text: text.join("\n"), json: sums };
}
