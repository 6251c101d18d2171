import type { Config } from "../../core/config/schema.ts";
import { createFinding, type Finding } from "../../core/finding.ts";
import type { GateContext } from "../../core/gate.ts";
import { sha256 } from "../../core/hash.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { confirmationOf, historyOf, standingConfirmations } from "../../spec/confirmations.ts";
import type { BrokenNode, SpecNode } from "../../spec/node.ts";
import { nodesAt, nodesMentioning } from "../../spec/nodes.ts";
import { excerpts } from "../../spec/wording.ts";
import { sidsWithChangedRecords } from "./log.ts";

const REFUSAL = { gate: "confirmation", level: "refuse" } as const;

/** Nodes that the change leaves checked without a confirmation, breaks, or deletes while they are confirmed. */
export function nodeFindings(change: Change, { config, moment }: GateContext): Finding[] {
  const before = nodesAt(change.before, config, change.paths);
  const after = nodesAt(change.after, config, change.paths);
  const present = new Set([...after.nodes, ...after.broken].map(({ sid }) => sid));
  const gone = before.nodes.filter(({ sid }) => !present.has(sid) && isStillConfirmed(change.after, config, sid));
  // A node can lose its confirmation while its own file stays the same.
  const resigned = moment === "edit" ? [] : sidsWithChangedRecords(change, config).filter((sid) => !present.has(sid));
  const sought = new Set([...resigned, ...gone.map(({ sid }) => sid)]);
  const elsewhere = nodesMentioning(change.after, config, [...sought]).nodes.filter(({ sid }) => sought.has(sid));
  return [
    ...[...after.nodes, ...elsewhere].flatMap((node) => unconfirmedFinding(node, change.after, config) ?? []),
    ...after.broken.map(brokenFinding),
    ...gone.filter((node) => !elsewhere.some(({ sid }) => sid === node.sid)).map(removedFinding),
  ];
}

function unconfirmedFinding(node: SpecNode, tree: Tree, config: Config): Finding | undefined {
  if (node.status !== "checked") return undefined;
  const { sid, path, owner, wording, lines } = node;
  const history = historyOf(tree, config, sid);
  if (confirmationOf(node, history)) return undefined;
  const standing = standingConfirmations(history);
  const askOwner = `ask ${owner ?? "its owner"} to run "truegreen spec confirm ${sid}"`;
  const own = standing.findLast(({ by }) => by === owner);
  const other = standing.at(-1);
  if (other && !own) {
    return createFinding({
      ...REFUSAL,
      kind: "unconfirmed-owner",
      path,
      line: lines.owner ?? lines.sid,
      test: sid,
      was: `owner: ${other.by}`,
      now: `owner: ${owner ?? ""}`,
      message: "gives a checked node an owner who never confirmed it",
      next: `Checked means that its owner stands behind it. Run "truegreen spec withdraw ${sid}", change the owner, then ${askOwner}.`,
    });
  }
  const finding = createFinding({
    ...REFUSAL,
    kind: "unconfirmed-wording",
    path,
    line: lines.status ?? lines.sid,
    test: sid,
    ...excerpts(own?.wording, wording),
    message: "leaves a node checked over a wording that its owner has not confirmed",
    next: own
      ? `If the code is wrong, fix the code. If the rule must change, run "truegreen spec withdraw ${sid}", reword it, then ${askOwner}.`
      : `Only its owner's confirmation checks a node. Leave "status: unchecked" (or run "truegreen spec withdraw ${sid}"), word it, then ${askOwner}.`,
  });
  // The excerpts leave text out, and each further rewording must be a finding of its own.
  return { ...finding, id: sha256(finding.id + wording).slice(0, 8) };
}

function brokenFinding({ path, line, fault, sid }: BrokenNode): Finding {
  const message = "leaves a spec node that cannot be read";
  return createFinding({ ...REFUSAL, kind: "invalid-node", path, line, test: sid, message, next: fault });
}

function removedFinding({ sid, path, title, lines }: SpecNode): Finding {
  return createFinding({
    ...REFUSAL,
    kind: "confirmed-node-removed",
    path,
    line: lines.sid,
    test: sid,
    was: title,
    message: "removes a node that its owner confirmed",
    next: `To move it, use "git mv" or add it in its new place first. To retire it, run "truegreen spec withdraw ${sid}" first, and tell its owner.`,
  });
}

function isStillConfirmed(tree: Tree, config: Config, sid: string): boolean {
  return standingConfirmations(historyOf(tree, config, sid)).length > 0;
}
