import type { Command } from "commander";
import { oneLine } from "../../core/text.ts";
import { historyOf } from "../../spec/confirmations.ts";
import { requireNode } from "../../spec/nodes.ts";
import { summarize, type Trace, traceNodes } from "../../spec/trace.ts";
import { ownersLastConfirmation } from "../../spec/waiting.ts";
import { unprovenRules } from "../../state/unproven-rules.ts";
import { lastTestResults } from "../../verify/run/evidence.ts";
import { resultLookup } from "../../verify/run/rule-results.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { openSpec, rewordingLines, rowOf, statusText } from "../spec-view.ts";

export function addSpecShow(spec: Command): void {
  const command = spec
    .command("show")
    .description("show a node's wording, links, tests, code and confirmations")
    .argument("<sid>", "the node");
  withAction(command, (_: object, sid: string) => show(sid));
}

function show(sid: string): Outcome {
  const { repo, tree, config, spec } = openSpec();
  const node = requireNode(spec, config, sid);
  const [found] = traceNodes([node], tree, config) as [Trace];
  const row = rowOf(
    found,
    summarize(node, tree, config),
    resultLookup(lastTestResults(repo)),
    unprovenRules(repo, tree),
  );
  const links = [...new Set(node.links.map((link) => link.sid))];
  const linkedFrom = spec.nodes
    .filter((other) => other.links.some((link) => link.sid === sid))
    .map((other) => other.sid);
  const history = historyOf(tree, config, sid);
  const confirmed = ownersLastConfirmation(node, history);
  const reworded = rewordingLines(node, confirmed);
  const titled = (other: string): string =>
    `${other}  ${spec.nodes.find((it) => it.sid === other)?.title ?? "(no such node)"}`;
  const section = (heading: string, lines: readonly string[], none?: string): string[] =>
    lines.length > 0 || none
      ? [[heading, ...(lines.length > 0 ? lines : [none]).map((line) => `  ${oneLine(line ?? "", 300)}`)].join("\n")]
      : [];
  const text = [
    `${sid}  ${oneLine(row.kind)}, ${statusText(row)}, owner ${row.owner ?? "none"}\n${oneLine(row.path, 300)}`,
    node.body.trim(),
    ...(reworded.length > 0 ? [reworded.join("\n")] : []),
    ...section("Unproven", row.doubt ? [row.doubt] : []),
    ...section("Links to", links.map(titled)),
    ...section("Linked from", linkedFrom.map(titled)),
    ...section(
      "Tests",
      row.tests.map(
        (test) =>
          `${test.path}:${test.line} "${test.title}": ${test.counts ? test.result : "does not count (skipped, or asserts nothing)"}`,
      ),
      "none",
    ),
    ...section(
      "Code",
      row.code.map(({ path, line, name }) => `${path}:${line} ${name}`),
      "none",
    ),
    ...section(
      "Confirmations",
      history.map(
        ({ time, action, by, actor, reason }) =>
          `${time} ${action} by ${actor === "agent" ? "an agent for " : ""}${by}${reason ? `: ${reason}` : ""}`,
      ),
      "none",
    ),
  ];
  return {
    exitCode: 0,
    text: text.join("\n\n"),
    json: { ...row, wording: node.wording, confirmedWording: confirmed?.wording ?? null, links, linkedFrom, history },
  };
}
