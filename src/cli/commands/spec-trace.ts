import type { Command } from "commander";
import type { Config } from "../../core/config/schema.ts";
import { UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { storedHints } from "../../repo/hints.ts";
import type { Repo } from "../../repo/locate.ts";
import { columns } from "../../report/columns.ts";
import type { ReportedTest } from "../../runners/results.ts";
import { faultText, requireNode } from "../../spec/nodes.ts";
import { summarize, traceNodes } from "../../spec/trace.ts";
import { unprovenRules } from "../../state/unproven-rules.ts";
import { lastTestResults } from "../../verify/run/evidence.ts";
import { resultLookup } from "../../verify/run/rule-results.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { noNodesText, openSpec, rowOf, statusText } from "../spec-view.ts";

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

async function trace(options: { run?: boolean }, sids: string[]): Promise<Outcome> {
  const { repo, tree, config, spec } = openSpec();
  const nodes = sids.length > 0 ? sids.map((sid) => requireNode(spec, config, sid)) : spec.nodes;
  const { tests: reported, time } = options.run ? await freshResults(repo, config) : storedResults(repo);
  const resultOf = resultLookup(reported);
  const unproven = unprovenRules(repo, tree);
  const rules = traceNodes(nodes, tree, config, sids.length > 0 ? undefined : storedHints(repo)).map((found) =>
    rowOf(found, summarize(found.node, tree, config), resultOf, unproven),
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
  const doubts = rules.flatMap(({ sid, doubt }) => (doubt ? [`${sid} is unproven: ${oneLine(doubt, 300)}.`] : []));
  const hasGap = options.run && rules.some(({ kind, result }) => kind === "rule" && result !== "passed");
  return {
    exitCode: broken.length > 0 ? 2 : hasGap ? 1 : 0,
    text: [rules.length > 0 ? `${table}\n\n${source}` : noNodesText(config), ...doubts, ...broken.map(faultText)].join(
      "\n",
    ),
    json: { rules, resultsFrom: time ?? null, broken },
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
