import type { Config } from "../core/config/schema.ts";
import { type Hints, NO_HINTS } from "../core/gate.ts";
import type { Tree } from "../core/tree.ts";
import { confirmationOf, historyOf } from "./confirmations.ts";
import { openLinkCache } from "./link-cache.ts";
import { type CarryingTest, carryingTest, filesNaming, namingsIn } from "./links.ts";
import type { SpecNode } from "./node.ts";
import { filesWithTags, type TaggedCode, taggedCodeIn } from "./tags.ts";

export interface NodeSummary extends Pick<SpecNode, "sid" | "kind" | "title" | "path"> {
  readonly owner: string | null;
  /** As the confirmations bear it out. An `unconfirmed` node says that it is checked, and is not. */
  readonly status: "checked" | "unchecked" | "unconfirmed";
  readonly confirmedBy: "person" | "agent" | null;
}

type CodePlace = Pick<TaggedCode, "path" | "line" | "name">;

export interface Trace {
  readonly node: SpecNode;
  /** Those that name the sid, whether or not they can fail. */
  readonly tests: readonly CarryingTest[];
  readonly code: readonly CodePlace[];
}

export function summarize(node: SpecNode, tree: Tree, config: Config): NodeSummary {
  const { sid, kind, title, path, owner = null } = node;
  const confirmation = node.status === "checked" ? confirmationOf(node, historyOf(tree, config, sid)) : undefined;
  const status = node.status === "checked" && !confirmation ? "unconfirmed" : node.status;
  return { sid, kind, title, path, owner, status, confirmedBy: confirmation?.actor ?? null };
}

/** Each node with its tests and its code. With `hints`, a file that is unchanged since the last trace is not parsed. */
export function traceNodes(nodes: readonly SpecNode[], tree: Tree, config: Config, hints: Hints = NO_HINTS): Trace[] {
  const sids = nodes.map(({ sid }) => sid);
  const cache = openLinkCache(tree, hints);
  const tests = cache.linksIn("tests", filesNaming(tree, sids), testLinks);
  const code = cache.linksIn("code", filesWithTags(tree, config, sids), codeLinks);
  cache.save();
  return nodes.map((node) => ({ node, tests: tests.get(node.sid) ?? [], code: code.get(node.sid) ?? [] }));
}

function testLinks(tree: Tree, path: string): [string, CarryingTest][] {
  return [...namingsIn(tree, path)].map(([sid, test]) => [sid, carryingTest(test, path)]);
}

function codeLinks(tree: Tree, path: string): [string, CodePlace][] {
  return taggedCodeIn(tree, path).map(({ sid, line, name }) => [sid, { path, line, name }]);
}
