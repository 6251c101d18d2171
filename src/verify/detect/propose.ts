import { parseConfig } from "../../core/config/load.ts";
import { type Verifier, verifierOf } from "../../core/config/verifiers.ts";
import { oneLine } from "../../core/text.ts";
import type { Repo } from "../../repo/locate.ts";
import { workingTree } from "../../repo/trees.ts";
import { kindOf } from "../../runners/invocations.ts";
import { narrowCommand } from "../../runners/narrowing/narrow.ts";
import { inputsOf } from "../affected/scope.ts";
import { mayDefineTests } from "../affected/titles.ts";
import { runVerifier, type VerifierRun } from "../run/run-verifier.ts";
import { failuresOf } from "../triage/failures.ts";
import { findVerifiers, type VerifierEntry } from "./find.ts";

export interface Proposal {
  readonly entry: VerifierEntry;
  /** These are there only when it was timed. */
  readonly durationMs?: number;
  readonly isGreen?: boolean;
  /** What the user should know of it, as a clause. */
  readonly note?: string;
}

interface ProposalOptions {
  readonly time: boolean;
  /** A verifier that takes longer than this is too slow to run in full at every Stop. */
  readonly slowSeconds?: number;
  readonly onStart?: (name: string) => void;
}

const SLOW_SECONDS = 60;
const SLOW_TIMEOUT_SECONDS = 3600;

/** The verifiers for `init` to write. Timing runs each once, and gives up on one as soon as it has proved slow. */
export async function proposeVerifiers(repo: Repo, options: ProposalOptions): Promise<Proposal[]> {
  const { time, slowSeconds = SLOW_SECONDS, onStart } = options;
  const proposals: Proposal[] = [];
  for (const entry of findVerifiers(repo)) {
    if (time) onStart?.(entry.name);
    const verifier = verifierOf(entry.run, { ...entry, timeoutSeconds: slowSeconds });
    const run = time ? await runVerifier(verifier, { root: repo.root, config: parseConfig("{}") }) : undefined;
    proposals.push(run ? await judged(repo, entry, verifier, run) : { entry });
  }
  return proposals;
}

async function judged(repo: Repo, entry: VerifierEntry, verifier: Verifier, run: VerifierRun): Promise<Proposal> {
  const { durationMs, isGreen } = run;
  if (run.timedOut) {
    const atStop = (await canNarrow(repo, verifier)) ? "related" : "never";
    const atStopText =
      atStop === "related"
        ? "Stop runs only the related tests"
        : 'Stop leaves it out (give it "runFiles" to run related tests)';
    const note = `slower than ${verifier.timeoutSeconds} s, so ${atStopText}; "truegreen gate" runs it in full`;
    return { entry: { ...entry, atStop, timeoutSeconds: SLOW_TIMEOUT_SECONDS }, durationMs, note };
  }
  const failures = failuresOf(run, verifier, repo.root);
  const [first] = failures;
  const note =
    first?.source === "run" ? `it fails now: ${oneLine(first.message, 100)}` : first && `${failures.length} red now`;
  return { entry, durationMs, isGreen, note };
}

async function canNarrow(repo: Repo, verifier: Verifier): Promise<boolean> {
  const tree = workingTree(repo);
  const tests = tree.list().filter(mayDefineTests).filter(inputsOf(verifier, tree));
  const narrowed = tests.slice(0, 50).map((file) => narrowCommand(verifier, repo.root, { files: [file] }));
  return kindOf(verifier) === "test" && (await Promise.all(narrowed)).some(Boolean);
}
