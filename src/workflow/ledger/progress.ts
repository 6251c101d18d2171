import { markdownText } from "../../core/markdown.ts";
import { oneLine, plural } from "../../core/text.ts";
import { writeAtomic } from "../../repo/files.ts";
import type { Repo } from "../../repo/locate.ts";
import { WORK_FOLDER, workPath } from "../../repo/state.ts";
import { declaredRun, latestRun } from "../../state/declared-run.ts";
import { readLedger } from "./ledger.ts";
import { type RunSummary, summarizeRun } from "./ledger-summary.ts";

const FILE = "PROGRESS.md";
const RECENT_STEPS = 30;

/** A few lines that put an agent back to work after a restart or compaction. Undefined outside a run. */
export function resumeBrief(repo: Repo): string | undefined {
  const run = declaredRun(repo);
  if (!run) return undefined;
  return [
    `truegreen: a declared run is under way, and Stop holds you to it: "${oneLine(run.task, 300)}"`,
    ...standingLines(summarizeRun(run, readLedger(repo, run))),
    `Go on with the red-green skill. ${WORK_FOLDER}/${FILE} has the steps so far.`,
  ].join("\n");
}

/** Rewrites PROGRESS.md from the ledger. Nothing reads it back, so editing it changes nothing. */
export function writeProgress(repo: Repo): void {
  const run = latestRun(repo);
  if (!run) return;
  const summary = summarizeRun(run, readLedger(repo, run));
  const steps = summary.steps.slice(-RECENT_STEPS).map(({ time, state, note, fix, rule, simplification }) => {
    const said = [fix?.hypothesis, rule?.text, simplification?.text, note].filter(Boolean).join("; ");
    return `- ${time.slice(0, 19)}Z ${state}${said && `: ${markdownText(said, 400)}`}`;
  });
  const lines = [
    `# ${markdownText(run.task, 300)}`,
    "",
    "truegreen rewrites this file from the run's ledger.",
    "",
    ...standingLines(summary).map((line) => `- ${markdownText(line, 1000)}`),
    ...(steps.length > 0 ? ["", "## Steps", "", ...steps] : []),
  ];
  writeAtomic(workPath(repo, FILE), `${lines.join("\n")}\n`);
}

function standingLines({ run, state, steps, rounds, lastRound, attempts }: RunSummary): string[] {
  const quoted = (texts: readonly string[]): string =>
    [...texts.slice(0, 3).map((text) => `"${oneLine(text, 100)}"`), ...(texts.length > 3 ? ["…"] : [])].join(", ");
  const { redCount, reds } = lastRound ?? run.baseline;
  const failed = attempts.filter(({ outcome }) => outcome === "failed").map(({ hypothesis }) => hypothesis);
  const note = steps.findLast((step) => step.note)?.note;
  return [
    `State: ${run.end?.state ?? state}. ${run.baseline.redCount} red → ${redCount} red after ${plural(rounds.length, "round")}.`,
    reds.length > 0 && `Still red: ${quoted(reds)}`,
    run.commands.length > 0 && `Verifiers: ${quoted(run.commands)}`,
    run.targets.length > 0 && `Targets: ${quoted(run.targets)}`,
    run.contract && `Contract: ${oneLine(run.contract.path)}${run.prd ? `, from ${oneLine(run.prd.path)}` : ""}`,
    failed.length > 0 && `Hypotheses that failed: ${quoted(failed.toReversed())}`,
    note && `Last note: ${oneLine(note, 400)}`,
  ].filter((line): line is string => Boolean(line));
}
