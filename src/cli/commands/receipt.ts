import { type Command, Option } from "commander";
import { requireRepo } from "../../repo/locate.ts";
import { lastReceipt } from "../../state/last-receipt.ts";
import { type Outcome, withAction } from "../outcome.ts";

const NONE = 'There is no receipt yet. Stop makes one after a turn that changed code, and so does "truegreen gate".';
const STALE = 'The tree has changed since, so this may no longer hold. "truegreen gate" verifies it again.';

export function addReceipt(program: Command): void {
  const command = program
    .command("receipt")
    .description("show what the last verification proved, in full")
    .addOption(new Option("--markdown", "print it as Markdown, for a pull request").conflicts("json"));
  withAction(command, receipt);
}

async function receipt({ markdown }: { markdown?: boolean }): Promise<Outcome> {
  const repo = requireRepo();
  const saved = lastReceipt(repo);
  if (!saved) return { exitCode: 1, text: NONE, json: { receipt: null } };
  const { treeDigest } = await import("../../completion/tree-digest.ts");
  const { receiptLines } = await import("../../report/receipt/text.ts");
  const { receiptMarkdown } = await import("../../report/receipt/markdown.ts");
  const { source, time } = saved;
  const isStale = treeDigest(repo) !== saved.tree;
  const origin = `Made by ${source === "stop" ? "Stop" : source} at ${time.replace(/T(.{5}).*/, " $1 UTC")}.`;
  const body = markdown ? receiptMarkdown(saved.receipt) : receiptLines(saved.receipt).join("\n");
  return {
    exitCode: 0,
    text: `${body}\n\n${isStale ? `${origin} ${STALE}` : origin}`,
    json: { receipt: saved.receipt, source, time, isStale },
  };
}
