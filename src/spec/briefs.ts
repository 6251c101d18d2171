import type { Config } from "../core/config/schema.ts";
import type { Hints } from "../core/gate.ts";
import { differingLines, oneLine, printable } from "../core/text.ts";
import type { Change, Tree } from "../core/tree.ts";
import { changedRuleCode } from "./changed-code.ts";
import { hasHintedNodes, hintedNodeFiles, hintedTestFiles } from "./index-hints.ts";
import type { SpecNode } from "./node.ts";
import { nodesAt, nodesMentioning } from "./nodes.ts";
import { canHoldTests } from "./paths.ts";
import { mentionedSids, needleOf } from "./sid.ts";
import { sidsTaggedIn } from "./tag-lines.ts";

export interface RuleBrief {
  readonly sid: string;
  readonly text: string;
}

interface Lookup {
  readonly config: Config;
  readonly hints: Hints;
}

const MAX_RULES = 5;
const MAX_TESTS = 4;
const MAX_WORDING = 1200;

/** What an agent is told of the specification when its session starts. */
export function specIntroduction({ config, hints }: Lookup): string | undefined {
  if (!hasHintedNodes(hints)) return undefined;
  return `truegreen: this project has rules in ${oneLine(config.spec)}/. Code names its rule with "@spec s-…". Read them with "truegreen spec list" and "truegreen spec show SID". Only a rule's owner can confirm a new wording.`;
}

/** The wording, owner and tests of each rule whose code or test an edit touches, but for those in `told`. */
export async function ruleBriefs(edit: Change, lookup: Lookup, told: readonly string[]): Promise<RuleBrief[]> {
  const sids = (await touchedSids(edit, told)).slice(0, MAX_RULES);
  return sids.flatMap((sid) => {
    const node = nodeOf(edit.after, sid, lookup);
    return node ? [{ sid, text: briefOf(node, testPlaces(edit.after, sid, lookup.hints)) }] : [];
  });
}

async function touchedSids(edit: Change, told: readonly string[]): Promise<string[]> {
  const isNews = (sid: string): boolean => !told.includes(sid);
  const textsOf = (path: string): string => `${edit.before.read(path) ?? ""}\n${edit.after.read(path) ?? ""}`;
  const tagged = edit.paths.filter((path) => sidsTaggedIn(textsOf(path)).some(isNews));
  const sids = changedRuleCode(edit, tagged).map(({ sid }) => sid);
  for (const path of edit.paths.filter((path) => canHoldTests(path) && mentionedSids(textsOf(path)).some(isNews))) {
    const { namingsIn } = await import("./links.ts");
    const { start, was, now } = differingLines(edit.before.read(path) ?? "", edit.after.read(path) ?? "");
    for (const [tree, stretch] of [[edit.before, was] as const, [edit.after, now] as const]) {
      const last = start + (stretch ? stretch.split("\n").length : 0);
      for (const [sid, test] of namingsIn(tree, path)) if (test.line <= last && start < test.endLine) sids.push(sid);
    }
  }
  return [...new Set(sids)].filter(isNews);
}

function nodeOf(tree: Tree, sid: string, { config, hints }: Lookup): SpecNode | undefined {
  const hasSid = (node: SpecNode): boolean => node.sid === sid;
  const hinted = nodesAt(tree, config, hintedNodeFiles(hints, sid)).nodes.find(hasSid);
  return hinted ?? nodesMentioning(tree, config, [sid]).nodes.find(hasSid);
}

/** The lines of test files that name the sid. An edit cannot afford to parse those files. */
function testPlaces(tree: Tree, sid: string, hints: Hints): string[] {
  const placesIn = (path: string): string[] =>
    (tree.read(path) ?? "")
      .split("\n")
      .flatMap((text, index) => (text.includes(needleOf(sid)) ? [`${oneLine(path, 200)}:${index + 1}`] : []));
  const hinted = [...new Set(hintedTestFiles(hints, sid))].flatMap(placesIn);
  return hinted.length > 0
    ? hinted
    : tree
        .search([needleOf(sid)])
        .filter(canHoldTests)
        .flatMap(placesIn);
}

function briefOf({ sid, path, status, owner, title, body }: SpecNode, tests: readonly string[]): string {
  const whole = printable(body.includes(title) ? body : `${title}\n${body}`).trim();
  const wording =
    whole.length > MAX_WORDING ? `${whole.slice(0, MAX_WORDING)}… (the rest is in ${oneLine(path)})` : whole;
  const more = tests.length > MAX_TESTS ? ` and ${tests.length - MAX_TESTS} more` : "";
  return [
    `truegreen: this edit touches rule ${sid} (${status}, owner ${owner ?? "none"}):`,
    ...wording.split(/\n+/).map((line) => `  > ${line}`),
    `Its tests: ${tests.slice(0, MAX_TESTS).join(", ") || "none"}${more}.`,
    "Keep to the rule. If the task needs another rule, say so to the user.",
  ].join("\n");
}
