import type { Command } from "commander";
import { loadConfig } from "../../core/config/load.ts";
import { UserError } from "../../core/errors.ts";
import { closest } from "../../core/suggest.ts";
import { oneLine } from "../../core/text.ts";
import { workingTree } from "../../repo/trees.ts";
import { addEntry, RUN_STATES, type RunState, type Step } from "../../workflow/ledger/ledger.ts";
import { runSmoke } from "../../workflow/ledger/ledger-smoke.ts";
import { writeProgress } from "../../workflow/ledger/progress.ts";
import { requireRun } from "../current-run.ts";
import { numberBetween } from "../option-values.ts";
import { type Outcome, withAction } from "../outcome.ts";

const TEXT_OPTIONS = {
  note: "what was done or found, or what the next session needs to know",
  hypothesis: "why the red is red; PLAN_ONE_FIX needs one",
  prediction: "what the next round shows if the hypothesis is right",
  change: "the one change that tests the hypothesis",
  rule: "a business rule that the work relies on",
  evidence: "where the rule comes from",
  simplification: "a deliberate simplification",
  ceiling: "how far the simplification holds",
  revisit: "when to revisit the simplification",
  run: "for SMOKE_ASSERT: the command (default: the config's and the contract's smoke verifiers)",
  expect: "for SMOKE_ASSERT: text that the command must print",
};

type TextOption = keyof typeof TEXT_OPTIONS;
type AddOptions = Partial<Record<TextOption, string>> & { state: string; score?: number };

const COMPANIONS: Partial<Record<TextOption, readonly TextOption[]>> = {
  prediction: ["hypothesis"],
  change: ["hypothesis"],
  rule: ["evidence"],
  evidence: ["rule"],
  simplification: ["ceiling", "revisit"],
  ceiling: ["simplification"],
  revisit: ["simplification"],
};
const [LEAST_SCORE, CLEAN_SCORE] = [6, 8];

export function addLedgerAdd(ledger: Command): void {
  const command = ledger
    .command("add")
    .description("record a step of the run; red counts are never typed, as verify and Stop record their own")
    .requiredOption("--state <state>", RUN_STATES.join(", "));
  for (const [name, description] of Object.entries(TEXT_OPTIONS)) command.option(`--${name} <text>`, description);
  withAction(command.option("--score <points>", "for QUALITY_REVIEW: from 0 to 10", numberBetween(0, 10)), add);
}

async function add(options: AddOptions): Promise<Outcome> {
  const step = stepOf(options);
  const { repo, run } = requireRun({ isOpen: true });
  const request = { command: options.run, expected: options.expect };
  const smoke =
    step.state === "SMOKE_ASSERT" ? await runSmoke(repo, loadConfig(workingTree(repo)), run, request) : undefined;
  addEntry(repo, run, { ...step, smoke });
  writeProgress(repo);
  const { score = CLEAN_SCORE } = step;
  const lines = [
    `Recorded ${step.state}.`,
    ...(smoke ?? []).map(
      ({ command, reason }) => `\`${oneLine(command)}\` ${reason ? `is not green: ${reason}` : "passed"}.`,
    ),
    ...(score < LEAST_SCORE ? [`Under ${LEAST_SCORE}: go back to PLAN_ONE_FIX.`] : []),
    ...(score >= LEAST_SCORE && score < CLEAN_SCORE ? [`Under ${CLEAN_SCORE}: name the risks in your report.`] : []),
  ];
  const holds = score >= LEAST_SCORE && (smoke ?? []).every(({ isGreen }) => isGreen);
  return { exitCode: holds ? 0 : 1, text: lines.join("\n"), json: { ...step, smoke } };
}

function stepOf(options: AddOptions): Omit<Step, "id" | "time"> {
  const state = stateNamed(options.state);
  const has = (name: TextOption): boolean => Boolean(options[name]?.trim());
  for (const [name, companions] of Object.entries(COMPANIONS)) {
    const missing = has(name as TextOption) ? companions.find((companion) => !has(companion)) : undefined;
    if (missing) throw new UserError(`--${name} needs --${missing}: ${TEXT_OPTIONS[missing]}.`);
  }
  if (state === "PLAN_ONE_FIX" && !has("hypothesis"))
    throw new UserError("PLAN_ONE_FIX needs --hypothesis: why the red is red.");
  if (state === "QUALITY_REVIEW" && options.score === undefined)
    throw new UserError("QUALITY_REVIEW needs --score, from 0 to 10.");
  if (state !== "SMOKE_ASSERT" && (has("run") || has("expect")))
    throw new UserError("--run and --expect are for --state SMOKE_ASSERT.");
  const {
    note,
    score,
    hypothesis,
    prediction,
    change,
    rule,
    evidence = "",
    simplification,
    ceiling = "",
    revisit = "",
  } = options;
  return {
    kind: "step",
    state,
    note,
    score,
    fix: hypothesis ? { hypothesis, prediction, change } : undefined,
    rule: rule ? { text: rule, evidence } : undefined,
    simplification: simplification ? { text: simplification, ceiling, revisit } : undefined,
  };
}

function stateNamed(typed: string): RunState {
  const state = RUN_STATES.find((name) => name === typed.toUpperCase().replaceAll("-", "_"));
  if (state) return state;
  const guess = closest(typed, RUN_STATES);
  throw new UserError(
    `"${oneLine(typed, 60)}" is no state. ${guess ? `Did you mean ${guess}?` : `The states are ${RUN_STATES.join(", ")}.`}`,
  );
}
