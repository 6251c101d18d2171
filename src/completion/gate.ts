import type { Mode } from "../core/config/schema.ts";
import { UserError } from "../core/errors.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import { judgeWorktree } from "../gates/worktree.ts";
import type { Repo } from "../repo/locate.ts";
import { declaredRun } from "../state/declared-run.ts";
import { readStopState } from "../state/stop-state.ts";
import { hasContract } from "../workflow/contract/check.ts";
import { verifiersOf } from "../workflow/ledger/declared-run-targets.ts";
import { assess } from "./assess.ts";
import type { Assessment, VerifyContext } from "./assessment.ts";
import { standingReds } from "./own-reds.ts";
import type { ProbeChoice } from "./probing.ts";
import { unverifiedCode } from "./stop-plan.ts";

export interface CommandOptions {
  /** A revision to judge from, instead of the baseline. */
  readonly base?: string;
  readonly approve?: ApprovalLookup;
  readonly mode?: Mode;
  readonly onProgress?: (step: string) => void;
}

const NO_VERIFIER =
  'No verifier is configured, so nothing can be called green. Run "truegreen init", or list them under "verifiers" in truegreen.json.';

/** The aggregate gate over every verifier, in full and afresh. */
export async function runGate(
  context: VerifyContext,
  terms: { contractFile?: string; prd?: string } & ProbeChoice,
): Promise<Assessment> {
  const { repo, config, change, run } = context;
  const verifiers = verifiersOf(run, config);
  if (verifiers.length === 0 && !hasContract({ config, run, file: terms.contractFile }))
    throw new UserError(NO_VERIFIER);
  const jobs = verifiers.map((verifier) => ({ verifier }));
  const unverified = unverifiedCode(verifiers, config, change, change.paths);
  const { contractFile, prd, mutation, pointPatch } = terms;
  const measured = await assess(context, { jobs, unverified, isAggregate: true, contractFile, prd });
  const assessment =
    mutation || pointPatch
      ? await (await import("./probing.ts")).withProbes(context, measured, verifiers, terms)
      : measured;

  const loop = readStopState(repo).loops.findLast((entry) => entry.loop.rounds.length > 0)?.loop;
  const red = assessment.reds.map(({ key }) => key);
  const last = loop?.rounds.at(-1);
  const isStalled = loop?.stall && last?.tree === assessment.tree && red.some((key) => last.keys.includes(key));
  return isStalled ? { ...assessment, state: "STOPPED_NO_PROGRESS" } : assessment;
}

/** What a command knows. It has no prompt, so the task's reds are those that Stop last held the agent to. */
export async function contextOfCommand(repo: Repo, { onProgress, ...options }: CommandOptions): Promise<VerifyContext> {
  const run = declaredRun(repo);
  const mode = options.mode ?? (run && "strict");
  const { change, config, findings, approvedBy } = await judgeWorktree(repo, { ...options, mode });
  const state = readStopState(repo);
  const loop = state.loops.at(-1)?.loop;
  const held = loop && !loop.logged ? (loop.rounds.at(-1)?.keys ?? []) : [];
  const ownReds = standingReds(state, approvedBy);
  return {
    repo,
    config,
    change,
    findings,
    approvedBy,
    claims: {
      prompt: "",
      attemptedPaths: [],
      attemptedTests: [],
      ownReds: options.base ? [] : [...Object.keys(ownReds), ...held],
    },
    run,
    cacheOwner: "commands",
    deadline: Number.POSITIVE_INFINITY,
    onProgress,
  };
}
