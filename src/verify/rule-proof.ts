import type { ReceiptItem, ReceiptPart } from "../core/receipt.ts";
import { differingLines, lineAt } from "../core/text.ts";
import type { Change } from "../core/tree.ts";
import type { ReportedTest } from "../runners/results.ts";
import { changedRuleCode } from "../spec/changed-code.ts";
import { type CarryingTest, canFail, testsNaming } from "../spec/links.ts";
import { nodesMentioning } from "../spec/nodes.ts";
import { recordRuleProofs, type UnprovenRule, unprovenRules } from "../state/unproven-rules.ts";
import { noticesFault } from "./probes/mutation/quick.ts";
import type { ProbeSetting } from "./probes/setting.ts";
import { resultLookup } from "./run/rule-results.ts";

interface ProofRequest extends ProbeSetting {
  readonly change: Change;
  /** What the verifiers just reported. */
  readonly reported: readonly ReportedTest[];
  readonly deadline: number;
  /** Keep the doubts for `spec trace`. Only the hooks can: a command may run in a sandbox. */
  readonly isKept: boolean;
}

type ChangedLines = Omit<UnprovenRule, "detail"> & { readonly line: number };

const BUDGET_MS = 60_000;

/** Checks that the tests of each rule whose code changed ran, entered that code and notice a fault on its new lines. */
export async function proveRules(request: ProofRequest): Promise<ReceiptPart> {
  const { repo, config, change } = request;
  const [changed, doubted] = [changedLinesOf(change), unprovenRules(repo, change.after)];
  const sids = [...new Set([...changed, ...doubted].map(({ sid }) => sid))];
  if (sids.length === 0) return { items: [] };
  const [tests, { nodes }] = [testsNaming(change.after, sids), nodesMentioning(change.after, config, sids)];
  // An earlier doubt is tried again once a test of its rule changes.
  const retried = doubted
    .filter(({ sid }) => !changed.some((one) => one.sid === sid))
    .filter(({ sid }) => tests.get(sid)?.some(({ path }) => change.paths.includes(path)))
    .map((doubt) => {
      const text = change.after.read(doubt.path) ?? "";
      return { ...doubt, line: lineAt(text, text.indexOf(doubt.now)) };
    });
  const deadline = Math.min(request.deadline, Date.now() + BUDGET_MS);
  const [items, unproven]: [ReceiptItem[], UnprovenRule[]] = [[], []];
  for (const lines of [...changed, ...retried]) {
    const { sid, path, line, was, now } = lines;
    const [carrying = [], node] = [tests.get(sid)?.filter(canFail), nodes.find((one) => one.sid === sid)];
    const detail = node && carrying.length > 0 && (await doubtOf(lines, carrying, { ...request, deadline }));
    if (!detail) continue;
    items.push({ kind: "rule-unproven", path, line, rule: node.title, detail });
    unproven.push({ sid, path, was, now, detail });
  }
  if (request.isKept)
    recordRuleProofs(
      repo,
      [...changed, ...retried].map(({ sid }) => sid),
      unproven,
    );
  return { items };
}

function changedLinesOf(change: Change): ChangedLines[] {
  const tagged = change.paths.filter((path) =>
    [change.before, change.after].some((tree) => tree.read(path)?.includes("@spec")),
  );
  return changedRuleCode(change, tagged).flatMap(({ sid, was, now }) =>
    now.map((code) => {
      const stretch = differingLines(was.find(({ name }) => name === code.name)?.text() ?? "", code.text());
      // Where lines were only removed, the whole of the code is in question.
      const lines = stretch.now.trim() ? stretch : { start: 0, was: "", now: code.text() };
      return { sid, path: code.path, line: code.textLine + lines.start, was: lines.was, now: lines.now };
    }),
  );
}

async function doubtOf(
  { path, line, was, now }: ChangedLines,
  tests: readonly CarryingTest[],
  request: ProofRequest,
): Promise<string | undefined> {
  const resultOf = resultLookup(request.reported);
  // A runner that names no test leaves it to the run in the copy.
  const passed = request.reported.length > 0 ? tests.filter((test) => resultOf(test) === "passed") : tests;
  if (passed.length === 0) return "no test that carries its sid ran";
  if (!request.config.replay) return "no fault was tried, as replay is off";
  const lines = now.split("\n").map((_, offset) => line + offset);
  const { answer, survivor, reason } = await noticesFault(
    request,
    { path, lines, was, tests: passed },
    request.deadline,
  );
  if (answer === "not-entered") return "its tests do not enter this code";
  if (survivor) return `its tests still pass with ${survivor.was} → ${survivor.now}`;
  return answer === "unknown" ? `no fault was tried: ${reason}` : undefined;
}
