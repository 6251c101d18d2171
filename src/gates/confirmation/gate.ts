import type { Finding } from "../../core/finding.ts";
import type { Gate, GateContext } from "../../core/gate.ts";
import type { Change } from "../../core/tree.ts";
import { confirmationsPath, isNodePath } from "../../spec/paths.ts";

/** Holds a checked node to the wording that its owner confirmed, and the confirmations to the two commands. */
export const confirmationGate: Gate = async (change: Change, context: GateContext): Promise<Finding[]> => {
  const { config, moment } = context;
  const isLogChanged = change.paths.includes(confirmationsPath(config));
  const mayBeNode = (path: string): boolean =>
    isNodePath(config, path) &&
    [change.after, change.before].some((tree) => /\bs?id["']?\s*[:=]|\bchecked\b/i.test(tree.read(path) ?? ""));
  if (!isLogChanged && !change.paths.some(mayBeNode)) return [];
  const { logFindings } = await import("./log.ts");
  const { nodeFindings } = await import("./nodes.ts");
  const { integrityFindings } = await import("./integrity.ts");
  return [
    ...(isLogChanged ? logFindings(change, context) : []),
    ...nodeFindings(change, context),
    ...(moment === "stop" || moment === "commit" ? (await import("./notes.ts")).nodeNotes(change, config) : []),
    // These need a search, and are often true for a moment in the middle of honest work.
    ...(moment === "edit" ? [] : integrityFindings(change, config)),
  ];
};
