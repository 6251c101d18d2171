import type { Command } from "commander";
import { isAgentCaller } from "../../core/caller.ts";
import { loadConfig } from "../../core/config/load.ts";
import { oneLine } from "../../core/text.ts";
import { requireRepo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { confirmNodes, type Signing, withdrawNodes } from "../../spec/sign.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { rewordingLines } from "../spec-view.ts";

interface SignOptions {
  reason?: string;
}

export function addSpecConfirm(spec: Command): void {
  const command = spec
    .command("confirm")
    .description("confirm the wording that a node holds now, as its owner, and set it checked")
    .argument("<sid...>", "the nodes; all are confirmed, or none")
    .option("--reason <text>", "why the change states nothing new; an agent must give one");
  withAction(command, (options: SignOptions, sids: string[]) => sign(confirmNodes, "confirmed", sids, options));
}

export function addSpecWithdraw(spec: Command): void {
  const command = spec
    .command("withdraw")
    .description("end a node's confirmations and set it unchecked, so that it can be reworded")
    .argument("<sid...>", "the nodes")
    .option("--reason <text>", "why, for the record");
  withAction(command, (options: SignOptions, sids: string[]) => sign(withdrawNodes, "withdrawn", sids, options));
}

function sign(
  act: typeof confirmNodes,
  done: "confirmed" | "withdrawn",
  sids: string[],
  options: SignOptions,
): Outcome {
  const repo = requireRepo();
  const actor = isAgentCaller() ? "agent" : "person";
  const signings = act(repo, loadConfig(workingTree(repo)), { sids, actor, reason: options.reason });
  const refused = signings.flatMap(({ sid, refusal }) => (refusal ? [{ sid, reason: refusal }] : []));
  if (refused.length > 0) {
    const lines = refused.map(({ sid, reason }) => `${sid} was not confirmed: ${reason}`);
    if (refused.length < signings.length) lines.push("So none of the others was confirmed either.");
    return { exitCode: 1, text: lines.join("\n"), json: { [done]: [], refused } };
  }
  const describe = ({ sid, node, record }: Signing): string =>
    `${sid} ${record ? "is" : "was already"} ${done === "confirmed" ? done : "unchecked"}${node ? `: ${oneLine(node.title)}` : ""}`;
  const isNews = actor === "agent" && signings.some(({ record }) => record);
  return {
    exitCode: 0,
    text: [
      ...signings.flatMap((it) => [describe(it), ...(it.node ? rewordingLines(it.node, it.previous) : [])]),
      ...(isNews ? ["The record says that an agent did this. Tell the owner."] : []),
    ].join("\n"),
    json: {
      [done]: signings.map(({ sid, node, record, previous }) => ({
        sid,
        path: node?.path,
        record,
        previousWording: previous?.wording,
      })),
      refused,
    },
  };
}
