import type { Command } from "commander";
import { oneLine } from "../../core/text.ts";
import { requireRepo } from "../../repo/locate.ts";
import { type JournalEntry, readJournal } from "../../state/journal.ts";
import { count } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";

export function addLog(program: Command): void {
  const command = program
    .command("log")
    .description("list what was refused, let through, asked and approved, oldest first")
    .option("-n, --limit <count>", "how many of the latest entries", count, 30);
  withAction(command, log);
}

function log({ limit }: { limit: number }): Outcome {
  const entries = readJournal(requireRepo()).slice(-limit);
  return {
    exitCode: 0,
    text: entries.map(entryText).join("\n") || "Nothing has been refused, asked or approved here.",
    json: { entries },
  };
}

function entryText({ time, action, finding: { id, kind, path, line, test } }: JournalEntry): string {
  const when = `${time.slice(0, 16).replace("T", " ")}Z`;
  return `${when}  ${action.padEnd(9)}  ${id}  ${kind}  ${oneLine(path, 200)}:${line}${test ? `  "${oneLine(test, 80)}"` : ""}`;
}
