import { existsSync } from "node:fs";
import { join } from "node:path";
import { diffWords } from "diff";
import { loadConfig } from "../core/config/load.ts";
import type { Config } from "../core/config/schema.ts";
import { oneLine } from "../core/text.ts";
import type { Tree } from "../core/tree.ts";
import { type Repo, requireRepo } from "../repo/locate.ts";
import { workingTree } from "../repo/trees.ts";
import type { Confirmation } from "../spec/confirmations.ts";
import { type CarryingTest, canFail } from "../spec/links.ts";
import type { SpecNode } from "../spec/node.ts";
import { allNodes, type Nodes } from "../spec/nodes.ts";
import { currentUser } from "../spec/sign.ts";
import type { NodeSummary, Trace } from "../spec/trace.ts";
import { type WaitingNode, waitingForOwner } from "../spec/waiting.ts";
import type { UnprovenRule } from "../state/unproven-rules.ts";
import { type RuleResult, resultOfRule } from "../verify/run/rule-results.ts";

interface Row extends NodeSummary {
  readonly tests: readonly { path: string; line: number; title: string; counts: boolean; result: RuleResult }[];
  readonly code: readonly { path: string; line: number; name: string }[];
  /** `unproven` when its tests pass, but did not notice the last change to its code. */
  readonly result: RuleResult | "unproven";
  readonly doubt?: string;
}

const MAX_WAITING_SHOWN = 10;

/** The specification in the working tree, for the commands that show it. */
export function openSpec(): { repo: Repo; tree: Tree; config: Config; spec: Nodes } {
  const repo = requireRepo();
  const tree = workingTree(repo);
  const config = loadConfig(tree);
  return { repo, tree, config, spec: allNodes(tree, config) };
}

/** The nodes that wait for the current user to confirm them, for `status`. */
export function waitingRules(repo: Repo, config: Config): { nodes: WaitingNode[]; lines: string[] } {
  const user = existsSync(join(repo.root, config.spec)) ? currentUser(repo) : undefined;
  const nodes = user ? waitingForOwner(workingTree(repo), config, user) : [];
  if (nodes.length === 0) return { nodes, lines: [] };
  const rest = nodes.length - MAX_WAITING_SHOWN;
  const lines = [
    'Rules that wait for you ("truegreen spec show SID", then "truegreen spec confirm SID"):',
    ...nodes.slice(0, MAX_WAITING_SHOWN).map(({ sid, title, reason }) => `  ${sid}  ${oneLine(title)} (${reason})`),
    ...(rest > 0 ? [`  and ${rest} more`] : []),
  ];
  return { nodes, lines };
}

export function statusText({ status, confirmedBy }: NodeSummary): string {
  return confirmedBy === "agent" ? `${status} (by agent)` : status;
}

export function noNodesText(config: Config): string {
  return `${config.spec}/ holds no node. Write one with: truegreen spec new "Refunds never exceed the amount paid"`;
}

export function rowOf(
  { tests, code }: Trace,
  summary: NodeSummary,
  resultOf: (test: CarryingTest) => RuleResult,
  unproven: readonly UnprovenRule[],
): Row {
  const result = resultOfRule(tests, resultOf);
  const doubt = result === "failed" ? undefined : unproven.find(({ sid }) => sid === summary.sid)?.detail;
  return {
    ...summary,
    tests: tests.map((test) => ({
      path: test.path,
      line: test.line,
      title: test.title,
      counts: canFail(test),
      result: resultOf(test),
    })),
    code: code.map(({ path, line, name }) => ({ path, line, name })),
    result: doubt ? "unproven" : result,
    doubt,
  };
}

/** How a node differs from the wording that its owner last confirmed, marked as git's word diff is. */
export function rewordingLines(node: SpecNode, confirmed: Confirmation | undefined): string[] {
  if (!confirmed || confirmed.wording === node.wording) return [];
  const marked = diffWords(confirmed.wording, node.wording).map(({ value, added, removed }) =>
    added ? `{+${value}+}` : removed ? `[-${value}-]` : value,
  );
  const heading = `Against the wording that ${confirmed.by} confirmed on ${confirmed.time.slice(0, 10)}:`;
  return [
    heading,
    ...marked
      .join("")
      .split("\n")
      .map((line) => `  ${line}`),
  ];
}
