import { isAgentCaller } from "../core/caller.ts";
import type { Mode } from "../core/config/schema.ts";
import { UserError } from "../core/errors.ts";
import type { Finding } from "../core/finding.ts";
import type { ApprovalLookup } from "../core/policy.ts";
import { judgeWorktree } from "../gates/worktree.ts";
import type { Repo } from "../repo/locate.ts";
import { personsApprovals } from "../state/approvals.ts";
import { declaredRun } from "../state/declared-run.ts";
import { agentReds } from "../state/known-reds.ts";
import { readLoops } from "../state/stop-state.ts";
import { hasContract } from "../workflow/contract/check.ts";
import { verifiersOf } from "../workflow/ledger/declared-run-targets.ts";
import { assess } from "./assess.ts";
import type { Assessment, VerifyContext } from "./assessment.ts";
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

/** The aggregate gate over every verifier, in full. */
export async function runGate(
  context: VerifyContext,
  terms: { contractFile?: string; prd?: string } & ProbeChoice,
): Promise<Assessment> {
  const { repo, config, change, findings, run } = context;
  const verifiers = verifiersOf(run, config);
  if (verifiers.length === 0 && !hasContract({ config, run, file: terms.contractFile }))
    throw new UserError(NO_VERIFIER);
  const jobs = verifiers.map((verifier) => ({ verifier }));
  const unverified = verifiers.length > 0 ? unverifiedCode(verifiers, context, change.paths) : [];
  const { contractFile, prd, mutation, pointPatch } = terms;
  const deferred = config.mode === "standard" ? findings.filter(isForReplay) : [];
  const aggregate = { facts: { deferred }, contractFile, prd };
  const measured = await assess(context, { jobs, unverified, aggregate, countsOldReds: !run });
  const assessment =
    mutation || pointPatch
      ? await (await import("./probing.ts")).withProbes(context, measured, verifiers, terms)
      : measured;

  const loop = readLoops(repo).findLast((entry) => entry.loop.rounds.length > 0)?.loop;
  const red = assessment.reds.map(({ key }) => key);
  const last = loop?.rounds.at(-1);
  const isStalled = loop?.stall && last?.tree === assessment.tree && red.some((key) => last.keys.includes(key));
  return isStalled ? { ...assessment, state: "STOPPED_NO_PROGRESS" } : assessment;
}

/** Whether running the test's old form can decide the finding, in place of a person. */
function isForReplay({ loss, waiver, isLevelFixed }: Finding): boolean {
  return loss !== undefined && !waiver && !isLevelFixed;
}

/** What a command knows. It has no prompt, so the task's reds are those that Stop last held the agent to. */
export async function contextOfCommand(repo: Repo, { onProgress, ...options }: CommandOptions): Promise<VerifyContext> {
  const run = declaredRun(repo);
  const mode = options.mode ?? (run && "strict");
  const { change, config, findings, approvedBy } = await judgeWorktree(repo, { ...options, mode });
  const loop = readLoops(repo).at(-1)?.loop;
  const held = loop && !loop.logged ? (loop.rounds.at(-1)?.keys ?? []) : [];
  const requested = new Set(personsApprovals(repo).map(({ finding }) => finding.id));
  const withRequests = (finding: Finding): Finding =>
    requested.has(finding.id) && !finding.waiver
      ? { ...finding, level: "note", ruling: "requested", waiver: "as you asked" }
      : finding;
  return {
    repo,
    config,
    change,
    findings: findings.map(withRequests),
    approvedBy,
    scope: {
      prompt: "",
      attemptedPaths: [],
      attemptedTests: [],
      leftReds: options.base ? [] : [...agentReds(repo).map(({ key }) => key), ...held],
    },
    run,
    cacheOwner: "commands",
    // Stop measures a declared run itself, so the agent's commands need not run the suite twice on one green tree.
    turn: run && isAgentCaller() ? { stamp: String(Date.now()), startedAt: Date.parse(run.startedAt) } : undefined,
    deadline: Number.POSITIVE_INFINITY,
    onProgress,
  };
}
