import type { Command } from "commander";
import { isBlocking } from "../../core/finding.ts";
import { oneLine, plural } from "../../core/text.ts";
import { judgeWorktree } from "../../gates/worktree.ts";
import { waitingFindings } from "../../hooks/approval.ts";
import { baselineStore } from "../../repo/baseline/record.ts";
import { requireRepo } from "../../repo/locate.ts";
import { findingText } from "../../report/findings-text.ts";
import { declaredRun } from "../../state/declared-run.ts";
import { type JournalAction, readJournal } from "../../state/journal.ts";
import { isPaused } from "../../state/pause.ts";
import { type Outcome, withAction } from "../outcome.ts";

const ACTIONS: readonly JournalAction[] = ["refused", "reported", "asked", "approved"];

export function addStatus(program: Command): void {
  withAction(program.command("status").description("show the baseline, what is open and what waits for you"), status);
}

async function status(): Promise<Outcome> {
  const repo = requireRepo();
  const run = declaredRun(repo);
  const { change, config, findings } = await judgeWorktree(repo, { mode: run && "strict" });
  const open = findings.filter(isBlocking);
  const waiting = (await waitingFindings(repo)).filter(({ id }) => !open.some((finding) => finding.id === id));
  const approved = findings.filter(({ waiver }) => waiver);
  const stored = baselineStore(repo).read();
  const baseline = stored ? { commit: stored.commit ?? null, uncommittedFiles: stored.files.length } : null;
  const journal = readJournal(repo);
  const totals = Object.fromEntries(
    ACTIONS.map((action) => [action, journal.filter((entry) => entry.action === action).length]),
  );
  const paused = isPaused(repo);

  const section = (title: string, list: typeof open): string[] =>
    list.length > 0 ? ["", `${title}:`, ...list.map(findingText)] : [];
  const text = [
    `mode       ${config.mode}${run ? `, in the declared run "${oneLine(run.task)}"` : ""}`,
    `verifiers  ${config.verifiers.map(({ name }) => name).join(", ") || 'none ("truegreen init" finds them)'}${paused ? " (paused)" : ""}`,
    `baseline   ${baseline ? `${baseline.commit?.slice(0, 12) ?? "no commit"} with ${plural(baseline.uncommittedFiles, "uncommitted file")}` : "HEAD (no session has pinned one)"}`,
    `changed    ${plural(change.paths.length, "file")}, ${plural(open.length, "open finding")}`,
    `so far     ${ACTIONS.map((action) => `${totals[action]} ${action}`).join(", ")}`,
    ...section("Open", open),
    ...section("Asked of you, not yet in the tree", waiting),
    ...section("Let through", approved),
  ].join("\n");
  const json = {
    mode: config.mode,
    paused,
    run: run?.task ?? null,
    baseline,
    changed: change.paths,
    open,
    waiting,
    approved,
    totals,
  };
  return { exitCode: 0, text, json };
}
