import type { Command } from "commander";
import type { Config } from "../../core/config/schema.ts";
import { UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import type { Repo } from "../../repo/locate.ts";
import { columns } from "../../report/columns.ts";
import type { ReportedTest } from "../../runners/results.ts";
import { historyOf } from "../../spec/confirmations.ts";
import { type CarryingTest, canFail } from "../../spec/links.ts";
import { faultText, requireNode } from "../../spec/nodes.ts";
import { type NodeSummary, summarize, type Trace, traceNodes } from "../../spec/trace.ts";
import { lastTestResults } from "../../verify/run/evidence.ts";
import { type RuleResult, resultLookup, resultOfRule } from "../../verify/run/rule-results.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { noNodesText, openSpec, statusText } from "../spec-view.ts";

interface Row extends NodeSummary {
  readonly tests: readonly { path: string; line: number; title: string; counts: boolean; result: RuleResult }[];
  readonly code: readonly { path: string; line: number; name: string }[];
  readonly result: RuleResult;
}

interface Results {
  readonly tests: readonly ReportedTest[];
  readonly time: string | undefined;
}

export function addSpecTrace(spec: Command): void {
  const command = spec
    .command("trace")
    .description("show each rule's owner, status, tests, code and last result")
    .argument("[sid...]", "only these nodes")
    .option("--run", "run the verifiers for fresh results; exits 1 unless every rule passed");
  withAction(command, trace);
}

export function addSpecShow(spec: Command): void {
  const command = spec
    .command("show")
    .description("show a node's wording, links, tests, code and confirmations")
    .argument("<sid>", "the node");
  withAction(command, (_: object, sid: string) => show(sid));
}

async function trace(options: { run?: boolean }, sids: string[]): Promise<Outcome> {
  const { repo, tree, config, spec } = openSpec();
  const nodes = sids.length > 0 ? sids.map((sid) => requireNode(spec, config, sid)) : spec.nodes;
  const { tests: reported, time } = options.run ? await freshResults(repo, config) : storedResults(repo);
  const resultOf = resultLookup(reported);
  const rules = traceNodes(nodes, tree, config).map((found) =>
    rowOf(found, summarize(found.node, tree, config), resultOf),
  );
  const cells = rules.map((row) => {
    const tests = row.tests.filter(({ counts }) => counts).length;
    const code = row.code.map(({ name }) => name).join(", ");
    return [
      row.sid,
      row.owner ?? "none",
      statusText(row),
      String(tests),
      oneLine(code, 30) || "-",
      tests > 0 ? row.result : "-",
      row.title,
    ];
  });
  const broken = sids.length > 0 ? [] : spec.broken;
  const table = columns([["sid", "owner", "status", "tests", "code", "result", "title"], ...cells]);
  const source = time ? `Results are from ${time} or later.` : "No verifier has run yet: add --run.";
  const hasGap = options.run && rules.some(({ kind, result }) => kind === "rule" && result !== "passed");
  return {
    exitCode: broken.length > 0 ? 2 : hasGap ? 1 : 0,
    text: [rules.length > 0 ? `${table}\n\n${source}` : noNodesText(config), ...broken.map(faultText)].join("\n"),
    json: { rules, resultsFrom: time ?? null, broken },
  };
}

function show(sid: string): Outcome {
  const { repo, tree, config, spec } = openSpec();
  const node = requireNode(spec, config, sid);
  const [found] = traceNodes([node], tree, config) as [Trace];
  const row = rowOf(found, summarize(node, tree, config), resultLookup(storedResults(repo).tests));
  const links = [...new Set(node.links.map((link) => link.sid))];
  const linkedFrom = spec.nodes
    .filter((other) => other.links.some((link) => link.sid === sid))
    .map((other) => other.sid);
  const history = historyOf(tree, config, sid);
  const titled = (other: string): string =>
    `${other}  ${spec.nodes.find((it) => it.sid === other)?.title ?? "(no such node)"}`;
  const section = (heading: string, lines: readonly string[], none?: string): string[] =>
    lines.length > 0 || none
      ? [[heading, ...(lines.length > 0 ? lines : [none]).map((line) => `  ${oneLine(line ?? "", 300)}`)].join("\n")]
      : [];
  const text = [
    `${sid}  ${oneLine(row.kind)}, ${statusText(row)}, owner ${row.owner ?? "none"}\n${oneLine(row.path, 300)}`,
    node.body.trim(),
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
  return { exitCode: 0, text: text.join("\n\n"), json: { ...row, wording: node.wording, links, linkedFrom, history } };
}

function rowOf({ tests, code }: Trace, summary: NodeSummary, resultOf: (test: CarryingTest) => RuleResult): Row {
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
    result: resultOfRule(tests, resultOf),
  };
}

function storedResults(repo: Repo): Results {
  const tests = lastTestResults(repo);
  // The oldest, since a narrowed run renews only its own tests.
  return { tests, time: tests.map(({ time }) => time).sort()[0] };
}

async function freshResults(repo: Repo, config: Config): Promise<Results> {
  if (config.verifiers.length === 0) throw new UserError('truegreen.json names no verifier. Run "truegreen init".');
  const { runVerifier } = await import("../../verify/run/run-verifier.ts");
  let tests: readonly ReportedTest[] = [];
  for (const verifier of config.verifiers) {
    tests = tests.concat((await runVerifier(verifier, { root: repo.root, config })).tests);
  }
  return { tests, time: new Date().toISOString() };
}
