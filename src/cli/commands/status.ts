import type { Command } from "commander";
import { oneLine, plural } from "../../core/text.ts";
import { judgeWorktree } from "../../gates/worktree.ts";
import { waitingFindings } from "../../hooks/approval.ts";
import { baselineStore } from "../../repo/baseline/record.ts";
import { requireRepo } from "../../repo/locate.ts";
import { findingText } from "../../report/findings-text.ts";
import { itemLines, receiptLines } from "../../report/receipt/text.ts";
import { findingLine } from "../../report/refusal-text.ts";
import { ruleItems } from "../../spec/receipt-items.ts";
import { declaredRun } from "../../state/declared-run.ts";
import { type JournalAction, readJournal } from "../../state/journal.ts";
import { agentReds } from "../../state/known-reds.ts";
import { lastReceipt } from "../../state/last-receipt.ts";
import { isPaused } from "../../state/pause.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { waitingRules } from "../spec-view.ts";

const ACTIONS: readonly JournalAction[] = ["refused", "reported", "asked", "approved"];
const MAX_REDS_SHOWN = 20;

export function addStatus(program: Command): void {
  withAction(
    program.command("status").description("show the last receipt, what is open and what waits for you"),
    status,
  );
}

async function status(): Promise<Outcome> {
  const repo = requireRepo();
  const run = declaredRun(repo);
  const { change, config, findings } = await judgeWorktree(repo, { mode: run && "strict" });
  const { open, refused, letThrough } = waitingFindings(repo, findings);
  const approved = findings.filter(({ waiver }) => waiver);
  const reds = agentReds(repo).map(({ title, file, verifier }) => ({ title, file, verifier }));
  const rules = waitingRules(repo, config);
  const saved = lastReceipt(repo);
  const isStale = saved && (await import("../../completion/tree-digest.ts")).treeDigest(repo) !== saved.tree;
  const ruleChanges = ruleItems(findings).filter(
    ({ kind, rule }) => !saved?.receipt.items.some((item) => item.kind === kind && item.rule === rule),
  );
  const stored = baselineStore(repo).read();
  const baseline = stored ? { commit: stored.commit ?? null, uncommittedFiles: stored.files.length } : null;
  const journal = readJournal(repo);
  const totals = Object.fromEntries(
    ACTIONS.map((action) => [action, journal.filter((entry) => entry.action === action).length]),
  );
  const paused = isPaused(repo);

  const text = [
    `mode       ${config.mode}${run ? `, in the declared run "${oneLine(run.task)}"` : ""}`,
    `verifiers  ${config.verifiers.map(({ name }) => name).join(", ") || 'none ("truegreen init" finds them)'}${paused ? " (paused)" : ""}`,
    `baseline   ${baseline ? `${baseline.commit?.slice(0, 12) ?? "no commit"} with ${plural(baseline.uncommittedFiles, "uncommitted file")}` : "HEAD (no session has pinned one)"}`,
    `changed    ${plural(change.paths.length, "file")}, ${plural(open.length, "open finding")}`,
    `so far     ${ACTIONS.map((action) => `${totals[action]} ${action}`).join(", ")}`,
    ...section(
      `Last receipt${isStale ? " (the tree has changed since)" : ""}`,
      saved ? receiptLines(saved.receipt) : [],
    ),
    ...section("Open", open.map(findingText)),
    ...section("Failing since an agent's change", redLines(reds)),
    ...section("Refused, and yours to allow", refused.map(findingText)),
    ...section("Let through, not approved", letThrough.map(findingLine)),
    ...section("Approved", approved.map(findingText)),
    ...section("Rules that the change touches", itemLines(ruleChanges, 200)),
    ...(rules.lines.length > 0 ? ["", ...rules.lines] : []),
    ...(open.length + refused.length > 0 ? ["", 'To allow a finding: "truegreen approve ID".'] : []),
  ].join("\n");
  const json = {
    mode: config.mode,
    paused,
    run: run?.task ?? null,
    baseline,
    changed: change.paths,
    open,
    waiting: refused,
    letThrough,
    approved,
    reds,
    rules: rules.nodes,
    ruleChanges: ruleItems(findings),
    receipt: saved ? { ...saved.receipt, isStale } : null,
    totals,
  };
  return { exitCode: 0, text, json };
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", `${title}:`, ...lines] : [];
}

function redLines(reds: readonly { title: string; file?: string; verifier: string }[]): string[] {
  const lines = reds.map(({ title, file, verifier }) => `  ${oneLine(file ?? verifier, 200)}  "${oneLine(title, 80)}"`);
  const rest = lines.length - MAX_REDS_SHOWN;
  return rest > 0 ? [...lines.slice(0, MAX_REDS_SHOWN), `  and ${rest} more`] : lines;
}
