import type { Command } from "commander";
import { loadConfig } from "../../core/config/load.ts";
import { type Finding, isBlocking, LEVELS, type Level } from "../../core/finding.ts";
import { oneLine, plural } from "../../core/text.ts";
import type { AuditedCommit, HistoryRange } from "../../gates/audit.ts";
import { requireRepo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { columns } from "../../report/columns.ts";
import { findingEvidence } from "../../report/findings-text.ts";
import { count } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";
import { withProgress } from "../progress.ts";

interface AuditOptions extends HistoryRange {
  readonly verbose?: boolean;
}

type KindTotal = { kind: string; commits: number } & Record<Level, number>;

const SHOWN_PER_COMMIT = 3;

export function addAudit(program: Command): void {
  const command = program
    .command("audit")
    .description("replay the repository's history and show what the gates would have flagged")
    .option("-n, --max-count <n>", "how many commits, newest first", count, 100)
    .option("--base <rev>", "leave out the commits that this revision holds")
    .option("--head <rev>", "start from this revision instead of HEAD")
    .option("--verbose", "show every finding, notes too")
    .addHelpText("after", "\nUses today's truegreen.json, so that you can try out levels. Exits 0 whatever it finds.");
  withAction(command, audit);
}

async function audit(options: AuditOptions): Promise<Outcome> {
  const { auditCommit, listCommits } = await import("../../gates/audit.ts");
  const repo = requireRepo();
  const own = loadConfig(workingTree(repo));
  // A project that only observes wants to know what would happen if it did not.
  const config = own.mode === "observe" ? ({ ...own, mode: "standard" } as const) : own;
  const entries = await listCommits(repo, options);
  const audited: AuditedCommit[] = [];
  await withProgress(async (show) => {
    for (const entry of entries) {
      show(`commit ${audited.length + 1} of ${entries.length}`);
      audited.push(await auditCommit(repo, config, entry));
    }
  });
  const flagged = audited.filter(({ findings }) => findings.length > 0);
  const stopped = flagged.filter(({ findings }) => findings.some(isBlocking));
  const unjudged = audited.filter(({ fault }) => fault !== undefined);
  const kinds = totalsByKind(flagged);
  const rows = kinds.map((total) => [total.kind, ...[...LEVELS, "commits" as const].map((key) => String(total[key]))]);
  const text = [
    ...(options.verbose ? flagged : stopped).map((commit) => commitText(commit, options.verbose === true)),
    ...(rows.length > 0 ? [columns([["kind", ...LEVELS, "commits"], ...rows])] : []),
    ...unjudged.map(({ commit, fault = "" }) => `${commit.slice(0, 10)} could not be judged: ${oneLine(fault, 200)}`),
    `truegreen: ${stopped.length} of ${plural(audited.length, "commit")} would have been stopped, and ${flagged.length - stopped.length} more would have had notes.`,
  ];
  const levels = countLevels(flagged.flatMap(({ findings }) => findings));
  const totals = { commits: audited.length, stopped: stopped.length, levels, kinds };
  return { exitCode: 0, text: text.join("\n\n"), json: { totals, commits: flagged, unjudged } };
}

function commitText({ commit, date, subject, findings }: AuditedCommit, isVerbose: boolean): string {
  const due = isVerbose ? findings : findings.filter(isBlocking);
  const shown = isVerbose ? due : due.slice(0, SHOWN_PER_COMMIT);
  return [
    `${commit.slice(0, 10)} ${date} ${oneLine(subject, 100)}`,
    ...shown.flatMap((finding) => [
      `  ${finding.level} ${finding.kind}: it ${oneLine(finding.message, 300)}`,
      ...findingEvidence(finding).map((line) => `  ${line}`),
    ]),
    ...(shown.length < due.length ? [`  and ${due.length - shown.length} more (--verbose shows them)`] : []),
  ].join("\n");
}

function totalsByKind(commits: readonly AuditedCommit[]): KindTotal[] {
  const all = commits.flatMap(({ findings }) => findings);
  return [...new Set(all.map(({ kind }) => kind))]
    .map((kind) => ({
      kind,
      ...countLevels(all.filter((finding) => finding.kind === kind)),
      commits: commits.filter(({ findings }) => findings.some((finding) => finding.kind === kind)).length,
    }))
    .sort((one, other) => other.commits - one.commits || one.kind.localeCompare(other.kind));
}

function countLevels(findings: readonly Finding[]): Record<Level, number> {
  const counts = { refuse: 0, ask: 0, note: 0 };
  for (const { level } of findings) counts[level]++;
  return counts;
}
