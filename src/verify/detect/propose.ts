import { parseConfig } from "../../core/config/load.ts";
import { type Verifier, verifierOf } from "../../core/config/verifiers.ts";
import { isTestPath, mayDefineTests } from "../../core/file-roles.ts";
import { oneLine } from "../../core/text.ts";
import type { Repo } from "../../repo/locate.ts";
import { NoSafeCopy } from "../../repo/scratch/facts.ts";
import { workingTree } from "../../repo/trees.ts";
import { invocationsOf, kindOf } from "../../runners/invocations.ts";
import { narrowCommand } from "../../runners/narrowing/narrow.ts";
import { perFileCommands } from "../../runners/narrowing/per-file.ts";
import { inputsOf, isProductCode } from "../affected/scope.ts";
import { verifiersForFiles } from "../at-edit/for-files.ts";
import { withVerifierCopy } from "../probes/copy.ts";
import { runVerifier, type VerifierRun } from "../run/run-verifier.ts";
import { failuresOf } from "../triage/failures.ts";
import { whyCannotStart } from "./can-start.ts";
import { type Detection, detectVerifiers, type VerifierEntry } from "./detect.ts";

export interface Proposal {
  readonly entry: VerifierEntry;
  /** These are there only when it was timed. */
  readonly durationMs?: number;
  readonly isGreen?: boolean;
  /** What the user should know of it, as a clause. */
  readonly note?: string;
  /** It is not written to the config. The note says why. */
  readonly isLeftOut?: boolean;
}

interface ProposalOptions {
  readonly time: boolean;
  /** Tests that take longer are narrowed at Stop. The limits of the other checks are in proportion to it. */
  readonly slowSeconds?: number;
  /** A linter that answers for one file within this time runs after each edit. */
  readonly quickMs?: number;
  readonly onStart?: (step: string) => void;
}

const SLOW_SECONDS = 60;
const COPY_MS = 60_000;
const QUICK_MS = 1000;
const SLOW_TIMEOUT_SECONDS = 3600;
const DEFAULTS = parseConfig("{}");

/** The verifiers for `init` to write. Timing runs each once, and gives up on one as soon as it has proved slow. */
export async function proposeVerifiers(repo: Repo, options: ProposalOptions): Promise<Proposal[]> {
  const detected = await detectVerifiers(repo);
  const proposals: Proposal[] = [];
  const buildBudget = { secondsLeft: (options.slowSeconds ?? SLOW_SECONDS) / 2 };
  for (const [at, detection] of detected.entries()) {
    const { entry, note } = detection;
    if (options.time) options.onStart?.(`Timing ${entry.name} (${at + 1} of ${detected.length})`);
    const timed = options.time ? await timeVerifier(repo, detection, options, buildBudget) : { entry };
    proposals.push({ ...timed, note: [note, timed.note].filter(Boolean).join("; ") || undefined });
  }
  return proposals;
}

async function timeVerifier(
  repo: Repo,
  { entry, isOptional }: Detection,
  options: ProposalOptions,
  budget: { secondsLeft: number },
): Promise<Proposal> {
  const { slowSeconds = SLOW_SECONDS, quickMs = QUICK_MS } = options;
  const untimed = verifierOf(entry.run, entry);
  const kind = kindOf(untimed);
  const fault = await whyCannotStart(untimed, repo.root);
  if (fault)
    return isOptional
      ? { entry, isLeftOut: true, note: fault }
      : { entry, isGreen: false, note: `it cannot start: ${fault}` };
  const builds = kind === "build" || startsBuild(repo, untimed);
  const isTest = kind === "test";
  const isNarrowable = isTest && (await canNarrow(repo, untimed));
  // Without its tests Stop verifies nothing, so those that can only run whole may take much longer.
  const share = isTest ? (isNarrowable ? 1 : 4) : builds ? 1 / 4 : 1 / 2;
  const verifier = { ...untimed, timeoutSeconds: slowSeconds * share };
  const inCopy = builds && (isTest || budget.secondsLeft > 0) ? await runInCopy(repo, verifier) : undefined;
  if (!isTest) budget.secondsLeft -= (inCopy?.durationMs ?? 0) / 1000;
  const run =
    inCopy ?? (isTest || !builds ? await runVerifier(verifier, { root: repo.root, config: DEFAULTS }) : undefined);
  if (!run) {
    const note = 'this build was not timed, so only "truegreen gate" runs it';
    return { entry: { ...entry, atStop: "never", timeoutSeconds: SLOW_TIMEOUT_SECONDS }, note };
  }
  const proposal = run.timedOut ? asSlow(entry, verifier, run, isNarrowable) : asTimed(repo, entry, verifier, run);
  if (kind !== "lint" || !(await isQuickOnOneFile(repo, verifier, quickMs))) return proposal;
  const note = [proposal.note, "it also runs on each file that the agent writes"].filter(Boolean).join("; ");
  return { ...proposal, entry: { ...proposal.entry, atEdit: true }, note };
}

/** A build that is stopped halfway leaves its output broken, so it is timed in a scratch copy. */
async function runInCopy(repo: Repo, verifier: Verifier): Promise<VerifierRun | undefined> {
  try {
    const setting = { repo, config: DEFAULTS, verifiers: [verifier] };
    return await withVerifierCopy(setting, { deadline: Date.now() + COPY_MS }, (copy) =>
      runVerifier(copy.adapt(verifier), { root: copy.root, config: DEFAULTS }),
    );
  } catch (error) {
    if (error instanceof NoSafeCopy) return undefined;
    throw error;
  }
}

function startsBuild(repo: Repo, verifier: Verifier): boolean {
  const trails = invocationsOf(verifier, repo.root).flatMap(({ command }) => command.trail);
  return trails.some(({ name }) => /^build\b/.test(name));
}

function asTimed(repo: Repo, entry: VerifierEntry, verifier: Verifier, run: VerifierRun): Proposal {
  const failures = failuresOf(run, verifier, repo.root);
  const [first] = failures;
  const note =
    first?.source === "run" ? `it fails now: ${oneLine(first.message, 100)}` : first && `${failures.length} red now`;
  const isLong = run.durationMs > SLOW_SECONDS * 1000;
  const timed = isLong ? { ...entry, timeoutSeconds: SLOW_TIMEOUT_SECONDS } : entry;
  return { entry: timed, durationMs: run.durationMs, isGreen: run.isGreen, note };
}

function asSlow(entry: VerifierEntry, verifier: Verifier, run: VerifierRun, isNarrowable: boolean): Proposal {
  const isTest = kindOf(verifier) === "test";
  const atStop = isNarrowable ? "related" : "never";
  const consequence = isNarrowable
    ? "Stop runs only the related tests"
    : `Stop leaves it out${isTest ? ' (give it "runFiles" to run related tests)' : ""}`;
  const note = `slower than ${verifier.timeoutSeconds} s, so ${consequence}; "truegreen gate" runs it in full`;
  return { entry: { ...entry, atStop, timeoutSeconds: SLOW_TIMEOUT_SECONDS }, durationMs: run.durationMs, note };
}

async function canNarrow(repo: Repo, verifier: Verifier): Promise<boolean> {
  const tree = workingTree(repo);
  for (const file of tree.list().filter(mayDefineTests).filter(inputsOf(verifier, tree)).slice(0, 200)) {
    if (await narrowCommand(verifier, repo.root, { files: [file] })) return true;
  }
  return false;
}

async function isQuickOnOneFile(repo: Repo, verifier: Verifier, quickMs: number): Promise<boolean> {
  const sources = workingTree(repo)
    .list()
    .filter((path) => isProductCode(path) && !isTestPath(path));
  const file = (await perFileCommands(verifier, repo.root, sources))?.[0]?.files[0];
  if (!file) return false;
  const options = { root: repo.root, config: DEFAULTS, deadline: Date.now() + quickMs };
  const commands = (await verifiersForFiles(verifier, repo.root, [file])) ?? [];
  const runs = await Promise.all(commands.map((command) => runVerifier(command, options)));
  return runs.every((run) => !run.timedOut && !run.hasUnnamedFailure);
}
