import type { Finding } from "../../core/finding.ts";
import type { Gate, GateContext } from "../../core/gate.ts";
import type { Change, Tree } from "../../core/tree.ts";
import { languageOf } from "../../languages/registry.ts";
import type { RuleBrief } from "../../spec/briefs.ts";
import { canHoldTests, isNodePath } from "../../spec/paths.ts";

const TAG = /@spec:?[ \t]+s-/;
const MENTION = /(?<![A-Za-z0-9])s[-_][A-Za-z0-9]/;

/** Keeps the order rule, test, code, and the links between the three. */
export const ruleTestGate: Gate = async (change: Change, context: GateContext): Promise<Finding[]> => {
  const tagged = change.paths.filter((path) => holds(change.after, path, TAG) || holds(change.before, path, TAG));
  const [only] = context.moment === "edit" && tagged.length === 1 ? tagged : [];
  if (only && (await (await import("./shortcut.ts")).isPlainlyTested(change, only, context))) return [];
  const findings =
    tagged.length > 0 ? await (await import("./untested.ts")).untestedCodeFindings(change, tagged, context) : [];
  // Any edit to a test goes through, and a tag may land just before its node: broken links are told afterwards.
  if (context.moment === "edit") return findings;
  const mayUnlink = (path: string): boolean => isNodePath(context.config, path) || holds(change.before, path, MENTION);
  if (tagged.length === 0 && !change.paths.some(mayUnlink)) return findings;
  const { unlinkedFindings } = await import("./unlinked.ts");
  return [...findings, ...(await unlinkedFindings(change, tagged, context))];
};

/** What the agent should read of the rules that an edit touches, but for those in `told`. Other edits load nothing. */
export async function rulesTouchedBy(
  edit: Change,
  context: Pick<GateContext, "config" | "hints">,
  told: () => readonly string[],
): Promise<RuleBrief[]> {
  const mayTouch = (path: string): boolean =>
    [edit.before, edit.after].some((tree) => holds(tree, path, canHoldTests(path) ? MENTION : TAG));
  return edit.paths.some(mayTouch) ? (await import("../../spec/briefs.ts")).ruleBriefs(edit, context, told()) : [];
}

function holds(tree: Tree, path: string, pattern: RegExp): boolean {
  return languageOf(path) !== undefined && pattern.test(tree.read(path) ?? "");
}
