import type { DeclaredRun } from "../../state/declared-run.ts";
import type { Entry, Round, RunState, Step } from "./ledger.ts";
import { type Attempt, attemptsIn } from "./ledger-hypotheses.ts";

/** What the report, PROGRESS.md and the lines after a restart all draw on. */
export interface RunSummary {
  readonly run: DeclaredRun;
  readonly state: RunState;
  readonly steps: readonly Step[];
  readonly rounds: readonly Round[];
  /** The last round over the whole tree. Once the run has ended, Stop's last. */
  readonly lastRound: Round | undefined;
  readonly attempts: readonly Attempt[];
  readonly secondsPerState: Readonly<Partial<Record<RunState, number>>>;
}

export function summarizeRun(run: DeclaredRun, entries: readonly Entry[]): RunSummary {
  const rounds = entries.filter((entry): entry is Round => entry.kind === "round");
  const isMeasuredEnd = run.end !== undefined && run.end.state !== "ENDED_BY_PERSON";
  const secondsPerState: Partial<Record<RunState, number>> = {};
  let [state, since]: [RunState, number] = ["BASELINE", Date.parse(run.startedAt)];
  const leave = (time: string): void => {
    const until = Math.max(since, Date.parse(time));
    secondsPerState[state] = (secondsPerState[state] ?? 0) + (until - since) / 1000;
    since = until;
  };
  for (const entry of entries) {
    leave(entry.time);
    state = stateOf(entry);
  }
  leave(run.end?.time ?? new Date().toISOString());
  return {
    run,
    state,
    steps: entries.filter((entry): entry is Step => entry.kind === "step"),
    rounds,
    lastRound: rounds.findLast(({ isWhole, source }) => (isMeasuredEnd ? source === "stop" : isWhole)),
    attempts: attemptsIn(entries, run.baseline),
    secondsPerState,
  };
}

function stateOf(entry: Entry): RunState {
  if (entry.kind === "step") return entry.state;
  if (entry.source !== "verify") return "GATE";
  return entry.isWhole ? "OUTER_VERIFY" : "INNER_VERIFY";
}
