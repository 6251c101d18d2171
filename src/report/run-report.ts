import { markdownCode, markdownText } from "../core/markdown.ts";
import { plural } from "../core/text.ts";
import type { Approval } from "../state/approvals.ts";
import type { DeclaredRun, Ending } from "../state/declared-run.ts";
import { type Round, RUN_STATES, type RunState, type Step } from "../workflow/ledger/ledger.ts";
import type { RunSummary } from "../workflow/ledger/ledger-summary.ts";

export interface RunReport {
  readonly task: string;
  readonly state: Ending | "UNDER_WAY";
  readonly step: RunState;
  readonly startedAt: string;
  readonly endedAt?: string;
  readonly verifiers: readonly string[];
  readonly targets: readonly string[];
  readonly contract?: string;
  readonly prd?: string;
  readonly before: DeclaredRun["baseline"];
  readonly after?: DeclaredRun["baseline"] & { readonly measuredBy: Round["source"] };
  readonly rounds: number;
  readonly secondsPerState: RunSummary["secondsPerState"];
  readonly hypotheses: RunSummary["attempts"];
  readonly smoke: NonNullable<Step["smoke"]>;
  readonly score?: number;
  readonly rules: readonly NonNullable<Step["rule"]>[];
  readonly simplifications: readonly NonNullable<Step["simplification"]>[];
  readonly notes: readonly string[];
  readonly approvals: readonly (Approval["finding"] & { readonly channel: string })[];
  readonly quarantined: readonly string[];
}

const WIDTH = 400;

/** What a run did. Only an ended run has a completion state, because only Stop or a person can give one. */
export function runReport(
  { run, state, steps, rounds, lastRound, attempts, secondsPerState }: RunSummary,
  approvals: readonly Approval[],
): RunReport {
  const isDuringRun = ({ time }: Approval): boolean => time >= run.startedAt && (!run.end || time <= run.end.time);
  return {
    task: run.task,
    state: run.end?.state ?? "UNDER_WAY",
    step: state,
    startedAt: run.startedAt,
    endedAt: run.end?.time,
    verifiers: run.commands,
    targets: run.targets,
    contract: run.contract?.path,
    prd: run.prd?.path,
    before: run.baseline,
    after: lastRound && { redCount: lastRound.redCount, reds: lastRound.reds, measuredBy: lastRound.source },
    rounds: rounds.length,
    secondsPerState,
    hypotheses: attempts,
    smoke: steps.findLast(({ smoke }) => smoke)?.smoke ?? [],
    score: steps.findLast(({ score }) => score !== undefined)?.score,
    rules: steps.flatMap(({ rule }) => rule ?? []),
    simplifications: steps.flatMap(({ simplification }) => simplification ?? []),
    notes: steps.flatMap(({ state, note }) => (note && ["QUALITY_REVIEW", "REPORT"].includes(state) ? note : [])),
    approvals: approvals.filter(isDuringRun).map(({ finding, channel }) => ({ ...finding, channel })),
    quarantined: [...new Set(rounds.flatMap(({ quarantined }) => quarantined ?? []))],
  };
}

/** The report as Markdown for a pull request. */
export function runReportMarkdown(report: RunReport): string {
  const { before, after, secondsPerState } = report;
  const text = (value = ""): string => markdownText(value, WIDTH);
  const codes = (values: readonly (string | undefined)[]): string =>
    values.flatMap((value) => (value ? markdownCode(value, WIDTH) : [])).join(", ");
  const facts = {
    State: report.state === "UNDER_WAY" ? `**not finished**, at ${report.step}` : `**${report.state}**`,
    "Before → after": `${before.redCount} red → ${after ? `${after.redCount} red after ${plural(report.rounds, "round")}` : "not measured"}`,
    Verifiers: codes(report.verifiers),
    Targets: codes(report.targets),
    Contract: codes([report.contract]),
    PRD: codes([report.prd]),
    Smoke: report.smoke
      .map(({ command, isGreen }) => `${codes([command])} ${isGreen ? "passed" : "failed"}`)
      .join(", "),
    "Quality, as the agent scored it": report.score === undefined ? "" : `${report.score} of 10`,
    Approvals: report.approvals.length === 0 ? "none" : "",
    Quarantined: report.quarantined.length === 0 ? "none" : "",
  };
  const times = RUN_STATES.flatMap((state) =>
    secondsPerState[state] === undefined ? [] : [[state, duration(secondsPerState[state])]],
  );
  return [
    `## ${text(report.task)}`,
    list(Object.entries(facts).flatMap(([name, value]) => (value ? `${name}: ${value}` : []))),
    ...section("Still red", list((after?.reds ?? []).map((red) => text(red)))),
    ...section(
      "Approvals",
      table(
        ["Finding", "Where", "Approved"],
        report.approvals.map((one) => [one.message, one.path, one.channel]),
      ),
    ),
    ...section("Quarantined as flaky", list(report.quarantined.map((test) => text(test)))),
    ...section(
      "Fixes",
      table(
        ["Hypothesis", "Change", "Outcome"],
        report.hypotheses.map((one) => [one.hypothesis, one.change, one.outcome]),
      ),
    ),
    ...section(
      "Business rules",
      table(
        ["Rule", "Evidence"],
        report.rules.map((one) => [one.text, one.evidence]),
      ),
    ),
    ...section(
      "Deliberate simplifications",
      table(
        ["Simplification", "Ceiling", "Revisit when"],
        report.simplifications.map((one) => [one.text, one.ceiling, one.revisit]),
      ),
    ),
    ...section("Notes", list(report.notes.map((note) => text(note)))),
    ...section("Time per state", table(["State", "Time"], times)),
  ].join("\n\n");
}

function section(title: string, body: string): string[] {
  return body ? [`### ${title}`, body] : [];
}

function list(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join("\n");
}

function table(head: readonly string[], rows: readonly (readonly (string | undefined)[])[]): string {
  if (rows.length === 0) return "";
  const escaped = rows.map((row) => row.map((cell = "") => markdownText(cell, WIDTH)));
  return [head, head.map(() => "---"), ...escaped].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function duration(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}
