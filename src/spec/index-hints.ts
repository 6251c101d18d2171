import type { Config } from "../core/config/schema.ts";
import type { Hints } from "../core/gate.ts";
import { shortHash } from "../core/hash.ts";
import type { Tree } from "../core/tree.ts";
import { allNodes } from "./nodes.ts";
import { canHoldTests } from "./paths.ts";
import { mentionedSids } from "./sid.ts";

/** One line for each sid and a file that names it: `\n<sid>\t<path>`. */
const TESTS_HINT = "spec-tests-v1";
const NODES_HINT = "spec-nodes-v1";
const CARRIER_HINT = "spec-carrier-v1-";
const BUILT_HINT = "spec-built";
/** A stale hint costs one search and then mends itself, so reading every test file can be rare. */
const REBUILD_AFTER_MS = 60 * 60 * 1000;
const MAX_FILES_PER_SID = 8;

/** Notes where each node lies and which test files name it, so that judging an edit needs no search. */
export function warmSpecHints(tree: Tree, config: Config, hints: Hints): void {
  if (Date.now() - Number(hints.get(BUILT_HINT) ?? 0) < REBUILD_AFTER_MS) return;
  const { nodes } = allNodes(tree, config);
  const files = new Map(nodes.map(({ sid }): [string, string[]] => [sid, []]));
  hints.set(NODES_HINT, nodes.map(({ sid, path }) => lineOf(sid, path)).join(""));
  if (files.size === 0) return;
  for (const path of tree.list().filter(canHoldTests)) {
    for (const sid of new Set(mentionedSids(tree.read(path) ?? ""))) files.get(sid)?.push(path);
  }
  const lines = [...files].flatMap(([sid, paths]) =>
    paths.slice(0, MAX_FILES_PER_SID).map((path) => lineOf(sid, path)),
  );
  hints.set(TESTS_HINT, lines.join(""));
  hints.set(BUILT_HINT, String(Date.now()));
}

/** The files that named the sid when they were last seen, the likeliest first. */
export function hintedTestFiles(hints: Hints, sid: string): string[] {
  return [carrierOf(hints, sid) ?? [], pathsIn(hints.get(TESTS_HINT), sid)].flat();
}

/** The file that held the sid's node when it was last seen. */
export function hintedNodeFiles(hints: Hints, sid: string): string[] {
  return pathsIn(hints.get(NODES_HINT), sid);
}

export function hasHintedNodes(hints: Hints): boolean {
  return Boolean(hints.get(NODES_HINT));
}

/** Notes that a test in this file was seen to carry the sid. */
export function hintCarrier(hints: Hints, tree: Tree, sid: string, path: string): void {
  hints.set(CARRIER_HINT + sid, stampOf(tree, sid, path));
}

/** Whether the file that was seen to carry the sid is unchanged since, which spares parsing it again. */
export function isCarrierUnchanged(hints: Hints, tree: Tree, sid: string): boolean {
  const path = carrierOf(hints, sid);
  return path !== undefined && hints.get(CARRIER_HINT + sid) === stampOf(tree, sid, path);
}

function carrierOf(hints: Hints, sid: string): string | undefined {
  return hints.get(CARRIER_HINT + sid)?.split("\t")[2];
}

function stampOf(tree: Tree, sid: string, path: string): string {
  const text = tree.read(path) ?? "";
  return [sid, `${text.length}:${shortHash(text)}`, path].join("\t");
}

function pathsIn(hint: string | undefined, sid: string): string[] {
  const [, ...rests] = (hint ?? "").split(lineOf(sid, ""));
  return rests.map((rest) => /.*/.exec(rest)?.[0] ?? "");
}

function lineOf(sid: string, path: string): string {
  return `\n${sid}\t${path}`;
}
