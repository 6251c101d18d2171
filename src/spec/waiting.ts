import type { Config } from "../core/config/schema.ts";
import type { Tree } from "../core/tree.ts";
import { type Confirmation, confirmationOf, confirmationsIn, historyOf, type LogRecord } from "./confirmations.ts";
import type { SpecNode } from "./node.ts";
import { allNodes } from "./nodes.ts";

/** A node that its owner has not confirmed in person as it reads now. */
export interface WaitingNode extends Pick<SpecNode, "sid" | "title" | "path"> {
  readonly reason: "never confirmed" | "reworded" | "withdrawn" | "confirmed by an agent";
}

/** What waits for one owner, with the nodes that were once theirs to rely on first. */
export function waitingForOwner(tree: Tree, config: Config, owner: string): WaitingNode[] {
  const waiting = allNodes(tree, config).nodes.flatMap((node): WaitingNode[] => {
    const reason = node.owner === owner ? reasonToWait(node, historyOf(tree, config, node.sid)) : undefined;
    return reason ? [{ sid: node.sid, title: node.title, path: node.path, reason }] : [];
  });
  const rank = ({ reason }: WaitingNode): number => Number(reason === "never confirmed");
  return waiting.sort((one, other) => rank(one) - rank(other));
}

/** The last wording that the node's owner confirmed in person, withdrawn or not. */
export function ownersLastConfirmation(node: SpecNode, history: readonly LogRecord[]): Confirmation | undefined {
  return confirmationsIn(history).findLast(({ by, actor }) => by === node.owner && actor === "person");
}

function reasonToWait(node: SpecNode, history: readonly LogRecord[]): WaitingNode["reason"] | undefined {
  const confirmation = node.status === "checked" ? confirmationOf(node, history) : undefined;
  if (confirmation) return confirmation.actor === "agent" ? "confirmed by an agent" : undefined;
  const last = ownersLastConfirmation(node, history);
  if (!last) return "never confirmed";
  return last.wording === node.wording ? "withdrawn" : "reworded";
}
